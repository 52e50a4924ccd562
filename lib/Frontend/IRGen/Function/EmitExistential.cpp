// Wraps and opens values of interface type, and tests types.

#include "FunctionEmitter.h"

using namespace shader::frontend;

/// Gives `openedType` a new name, which the ops from here on use for it.
mlir::Value FunctionEmitter::open(Value existential, Val *openedType) {
  Decl *variable = openedType->decl;
  std::string name =
      ((variable ? variable->name : "opened") + "." + llvm::Twine(openings++))
          .str();
  module.openedNames[openedType] = builder.getStringAttr(name);
  SmallVector<mlir::Attribute> witnesses;
  for (DeclType *interface :
       getInterfaces(cast<OpenedType>(openedType)->getExistential()))
    witnesses.push_back(module.getOpenedWitness(name, interface));
  Value contents =
      create<ir::OpenExistentialOp>(module.lowerType(openedType), existential,
                                    builder.getArrayAttr(witnesses));
  if (needsAnnotations)
    annotateResolved(cast<Type>(openedType));
  return contents;
}

/// The contents of `existential`. A change to them is wrapped and written back.
Place FunctionEmitter::openPlace(const Place &existential, Val *openedType) {
  Value whole = load(existential);
  Value contents = open(whole, openedType);
  Value copy = createVar(contents.getType());
  store(contents, copy);
  mlir::ArrayAttr witnesses =
      contents.getDefiningOp<ir::OpenExistentialOp>().getWitnesses();
  auto write = [=, this](Value value) {
    store(value, copy);
    store(create<ir::MakeExistentialOp>(whole.getType(), value, witnesses),
          existential);
  };
  return {[=, this] { return load(copy); }, write};
}

void FunctionEmitter::bindOpenedType(VarDeclBase *variable) {
  if (!variable->openedType)
    return;
  Val *type = resolve(variable->openedType);

  Place existential = locals.lookup(variable);
  Place contents = isConstant(variable) ? open(load(existential), type)
                                        : openPlace(existential, type);
  openedPlaces[type] = std::move(contents);
}

Place FunctionEmitter::emitOpenPlace(OpenExpr *expr, Use use) {
  Val *type = resolve(expr->type);
  if (auto bound = openedPlaces.find(type); bound != openedPlaces.end())
    return bound->second;
  if (use == Use::Read)
    return open(emitValue(expr->operand), type);
  return openPlace(emitPlace(expr->operand, Use::Modify), type);
}

mlir::Value FunctionEmitter::emitToExistential(Value value, Type *type,
                                               Type *existential,
                                               ArrayRef<Witness *> witnesses) {
  auto target = cast<ir::ExistentialType>(lowerType(existential));
  if (value.getType() == target)
    return value;
  // Whoever differentiates the existential needs every type that it may hold.
  if (module.isDifferentiableInterface(resolve(existential)))
    annotateResolved(resolve(type));
  auto proofs = llvm::map_to_vector(
      witnesses, [&](Witness *witness) { return lower(witness); });
  return create<ir::MakeExistentialOp>(target, value,
                                       builder.getArrayAttr(proofs));
}

mlir::Value FunctionEmitter::emitTypeTest(TypeTestExpr *expr) {
  Value operand = expr->operand ? emitValue(expr->operand) : Value();
  Type *source = resolve(expr->source), *target = resolve(expr->target);
  if (operand && isExistential(source) && !expr->witness) {
    // Checked types number their openings from zero.
    source = module.ast.get<OpenedType>(nullptr, source, -1);
    operand = open(operand, source);
  }

  mlir::Attribute test =
      expr->witness ? module.apply("is_present", lower(expr->witness))
                    : module.apply("same_type", {module.lower(source),
                                                 module.lower(target)});
  Value holds = emitCompileTime(test, builder.getI1Type());
  if (!expr->isCast)
    return holds;

  // The checker lets only `is` test for an interface.
  auto emitSome = [&] {
    return createOptional(expr->type,
                          retype(operand, module.lowerType(target)));
  };
  return emitChoice(holds, emitSome,
                    [&] { return createZero(lowerType(expr->type)); });
}
