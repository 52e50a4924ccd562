// Lowers generic arguments to attributes: integers, packs and witnesses.

#include "ModuleEmitter.h"

using namespace shader::frontend;

mlir::Attribute ModuleEmitter::getInteger(int64_t value) {
  return ir::getCompileTimeInteger(context, value);
}

mlir::Attribute ModuleEmitter::apply(StringRef name,
                                     ArrayRef<mlir::Attribute> operands) {
  return ir::ApplyAttr::get(context, builder.getStringAttr(name),
                            builder.getArrayAttr(operands));
}

ir::ParamAttr ModuleEmitter::getExpansionIndex() {
  return ir::ParamAttr::get(context, builder.getStringAttr("each"));
}

ir::ParamAttr ModuleEmitter::getOpenedWitness(StringRef openedName,
                                              DeclType *interface) {
  return ir::ParamAttr::get(
      context, builder.getStringAttr(openedName + "." + interface->str()));
}

mlir::Attribute ModuleEmitter::lower(Val *val) {
  if (!val) {
    reportUnsupported("a conformance that depends on where it is used");
    return builder.getUnitAttr();
  }
  if (val->hasOpenedType || isOutlining)
    return buildValue(val);
  if (mlir::Attribute known = values.lookup(val))
    return known;
  mlir::Attribute lowered = buildValue(val);
  return values[val] = lowered;
}

mlir::Attribute ModuleEmitter::buildValue(Val *val) {
  if (auto *witness = dyn_cast<Witness>(val))
    return buildWitness(witness);
  if (auto *integer = dyn_cast<IntVal>(val))
    return buildInteger(integer);
  if (holdsIntegers(val))
    return buildPack(val, val->operands);
  return mlir::TypeAttr::get(lowerArgumentType(val));
}

mlir::Attribute ModuleEmitter::getCount(Val *pack) {
  if (isa<Pack>(pack) && llvm::none_of(pack->operands, isPack))
    return getInteger(std::ssize(pack->operands));
  return apply("count", lower(pack));
}

mlir::Attribute ModuleEmitter::selectFromPack(Query query,
                                              mlir::Attribute pack) {
  mlir::Attribute last = ir::addIntegers(apply("count", pack), getInteger(-1));
  if (query == Query::First || query == Query::Last)
    return apply("each", {pack, query == Query::First ? getInteger(0) : last});
  return apply("slice",
               {pack, getInteger(query == Query::TrimFirst ? 1 : 0), last});
}

/// Builds `shape`, a pack or an element of one, from other `parts`: its own
/// operands, or their witnesses.
mlir::Attribute ModuleEmitter::buildPack(Val *shape, ArrayRef<Val *> parts) {
  if (isa<Expansion, ParamType>(shape)) {
    Val *pack = isa<Expansion>(shape)
                    ? cast<Expansion>(shape)->getPacks().front()
                    : shape;
    return apply("expand", {getExpansionIndex().getName(), getCount(pack),
                            lower(parts[0])});
  }
  if (isa<EachType, EachInt>(shape))
    return apply("each", {lower(parts[0]), getExpansionIndex()});
  if (!isa<Pack>(shape))
    return selectFromPack(static_cast<Query>(shape->number), lower(parts[0]));

  auto elements =
      llvm::map_to_vector(parts, [&](Val *part) { return lower(part); });
  if (llvm::none_of(shape->operands, isPack))
    return builder.getArrayAttr(elements);
  for (auto [element, operand] : llvm::zip_equal(elements, shape->operands)) {
    if (isPack(operand))
      continue;
    if (auto type = dyn_cast<mlir::TypeAttr>(element))
      element =
          mlir::TypeAttr::get(ir::PackType::get(context, type.getValue()));
    else
      element = builder.getArrayAttr(element);
  }
  return apply("concat", elements);
}

mlir::Attribute ModuleEmitter::buildOperation(OperatorInt *val) {
  auto operands = llvm::map_to_vector(
      val->operands, [&](Val *operand) { return lower(operand); });
  auto isTrue = [&](mlir::Attribute operand) {
    return apply("ne", {operand, getInteger(0)});
  };
  switch (val->getOperator()) {
  case Operator::LogicalNot:
    return apply("eq", {operands[0], getInteger(0)});
  case Operator::BitNot:
    return apply("xor", {operands[0], getInteger(-1)});
  case Operator::LogicalAnd:
    return apply("and", {isTrue(operands[0]), isTrue(operands[1])});
  case Operator::LogicalOr:
    return apply("or", {isTrue(operands[0]), isTrue(operands[1])});
  default:
    StringRef prefix = val->getSignedness() == Signedness::Unsigned ? "u" : "";
    StringRef name =
        shader::getIntegerOperatorName(*getIntegerOperator(val->getOperator()));
    return apply((prefix + name).str(), operands);
  }
}

/// The value of a requirement, a specialization constant or a `static const`.
mlir::Attribute ModuleEmitter::buildNamedInteger(DeclRef ref) {
  if (ref.decl->isRequirement())
    return ir::LookupAttr::get(
        context, lower(getRequirementWitness(checker, ref)),
        useRequirement(ref.decl), builder.getArrayAttr({}));
  auto *variable = cast<VarDecl>(getDefiningDecl(ref.decl));
  if (getStorage(variable) == Storage::SpecializationConstant)
    return getInstance(ref);
  ensureDefinition(checker, variable);
  if (IntVal *value =
          variable->init ? tryFoldInteger(checker, variable->init) : nullptr;
      value && value->decl != variable)
    return lower(resolve(value, ref.with(variable)));
  return ir::ApplyAttr::get(context, getInstance(ref, Form::Initializer),
                            builder.getArrayAttr({}));
}

mlir::Attribute ModuleEmitter::buildInteger(IntVal *val) {
  ArrayRef<Val *> operands = val->operands;
  switch (val->kind) {
  case ValKind::ParamInt:
    return ir::ParamAttr::get(context, getParamName(val->decl));
  case ValKind::DeclInt:
    return buildNamedInteger(cast<DeclInt>(val)->getRef());
  case ValKind::SumInt:
  case ValKind::ProductInt: {
    auto combine = isa<SumInt>(val) ? ir::addIntegers : ir::multiplyIntegers;
    mlir::Attribute result = getInteger(val->number);
    for (Val *operand : operands)
      result = combine(result, lower(operand));
    return result;
  }
  case ValKind::OperatorInt:
    return buildOperation(cast<OperatorInt>(val));
  case ValKind::CastInt:
    return apply("cast", {lower(operands[0]),
                          mlir::TypeAttr::get(getScalarType(
                              static_cast<ScalarKind>(val->number)))});
  case ValKind::SelectInt:
    return apply("select",
                 {lower(operands[0]), lower(operands[1]), lower(operands[2])});
  case ValKind::QueryInt:
    if (auto query = static_cast<Query>(val->number); query == Query::CountOf)
      return getCount(isa<TupleType>(operands[0]) ? operands[0]->operands[0]
                                                  : operands[0]);
    else if (query <= Query::AlignOf)
      return apply(query == Query::SizeOf ? "sizeof" : "alignof",
                   llvm::map_to_vector(
                       operands, [&](Val *operand) { return lower(operand); }));
    [[fallthrough]];
  case ValKind::EachInt:
    return buildPack(val, operands);
  default:
    return getInteger(val->number);
  }
}

mlir::Attribute ModuleEmitter::buildWitness(Witness *witness) {
  Type *subject = witness->getSubject();
  switch (witness->kind) {
  case ValKind::DeclaredWitness:
    if (Type *linked = getLinkedType(subject);
        linked && isa<StructDecl>(witness->decl->parent))
      return lower(findWitness(checker, linked, witness->getInterface()));
    return getInstance(cast<DeclaredWitness>(witness)->getRef());
  case ValKind::ParamWitness:
    return ir::ParamAttr::get(context, getParamName(witness->decl));
  case ValKind::LookupWitness:
    return ir::LookupAttr::get(
        context, lower(cast<LookupWitness>(witness)->getBase()),
        useRequirement(witness->decl), builder.getArrayAttr({}));
  case ValKind::OpenedWitness:
    if (auto opened = dyn_cast<ir::ParamType>(lowerType(subject)))
      return getOpenedWitness(opened.getName(), witness->getInterface());
    return builder.getUnitAttr();
  case ValKind::PackWitness:
  case ValKind::EachWitness:
    return buildPack(subject, witness->getParts());
  case ValKind::DynamicWitness:
    return buildDynamicWitness(witness);
  default:
    return builder.getUnitAttr();
  }
}
