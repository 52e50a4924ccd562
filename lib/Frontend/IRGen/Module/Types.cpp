// Lowers types and signatures.

#include "ModuleEmitter.h"

#include "ShaderDialect/Support/Limits.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace shader::frontend;

mlir::Type ModuleEmitter::getScalarType(ScalarKind kind) {
  switch (kind) {
  case ScalarKind::Bool:
    return builder.getI1Type();
  case ScalarKind::Half:
    return builder.getF16Type();
  case ScalarKind::Float:
    return builder.getF32Type();
  case ScalarKind::Double:
    return builder.getF64Type();
  default:
    return builder.getIntegerType(getBitWidth(kind), isSigned(kind));
  }
}

mlir::Type ModuleEmitter::lowerType(Val *type) {
  if (type->hasOpenedType)
    return buildType(type);
  if (mlir::Type known = types.lookup(type))
    return known;
  mlir::Type lowered = buildType(type);
  return isOutlining ? lowered : types[type] = lowered;
}

/// Whether values of `type` are those of another type in the IR.
static bool hasUnderlyingType(Type *type) {
  return getEnumDecl(type) || getBuiltin(type) == Builtin::String ||
         (getStructDecl(type) &&
          llvm::is_contained(
              {"underlying", "handle"},
              getWord(type->decl->findAttribute("__intrinsic_type"))));
}

/// `is` and dynamic dispatch must tell an enum from its tag, so a generic
/// argument keeps its name in a struct around the underlying type.
mlir::Type ModuleEmitter::lowerArgumentType(Val *argument) {
  Type *type = stripModifiers(argument);
  mlir::Type lowered = lowerType(type);
  if (auto *array = dyn_cast<ArrayType>(type))
    return ir::ArrayType::get(context, lowerArgumentType(array->getElement()),
                              cast<ir::ArrayType>(lowered).getSizeAttr());
  if (isa<Pack>(type) && isa<ir::PackType>(lowered))
    return ir::PackType::get(
        context, llvm::map_to_vector(type->operands, [&](Val *element) {
          return lowerArgumentType(element);
        }));
  if (!hasUnderlyingType(type))
    return lowered;
  auto arguments = llvm::map_to_vector(
      type->operands, [&](Val *operand) { return lower(operand); });
  return builder.getType<ir::StructType>(
      getTypeName(type->decl), builder.getArrayAttr(arguments),
      ir::FieldAttr::get(builder.getStringAttr("value"), lowered),
      ir::StructDecorationsAttr::get(context, {.kind = ir::StructKind::Enum}));
}

mlir::Type ModuleEmitter::lowerParam(Val *type, Direction direction) {
  mlir::Type lowered = lowerType(type);
  return isByReference(direction) ? ir::RefType::get(lowered) : lowered;
}

mlir::Type ModuleEmitter::buildType(Val *type) {
  if (isExistential(type)) {
    auto lowerOne = [&](DeclType *interface) {
      return lowerInterface(interface);
    };
    return ir::ExistentialType::get(
        context, llvm::map_to_vector(getInterfaces(type), lowerOne));
  }
  switch (type->kind) {
  case ValKind::DeclType:
    return buildDeclType(cast<DeclType>(type));
  case ValKind::ParamType:
    return ir::ParamType::get(context, getParamName(type->decl));
  case ValKind::AssociatedType: {
    Witness *witness =
        getRequirementWitness(checker, cast<AssociatedType>(type)->getRef());
    return ir::AssociatedType::get(context, lower(witness),
                                   useRequirement(type->decl));
  }
  case ValKind::OpenedType:
    if (mlir::StringAttr name = openedNames.lookup(type))
      return ir::ParamType::get(context, name);
    reportUnsupported("this use of the dynamic type of an interface value");
    return builder.getI1Type();
  case ValKind::FuncType: {
    auto *function = cast<FuncType>(type);
    auto inputs = llvm::map_to_vector(function->getParams(), [&](Val *param) {
      return lowerParam(param, getDirection(param));
    });
    Type *result = stripModifiers(function->getResult());
    return isVoid(result) ? builder.getFunctionType(inputs, {})
                          : builder.getFunctionType(inputs, lowerType(result));
  }
  case ValKind::ModifiedType:
    return lowerType(stripModifiers(type));
  case ValKind::Pack:
    if (llvm::none_of(type->operands, isPack))
      return ir::PackType::get(
          context, llvm::map_to_vector(type->operands, [&](Val *part) {
            return lowerType(part);
          }));
    [[fallthrough]];
  case ValKind::Expansion:
  case ValKind::PackSlice:
  case ValKind::EachType:
  case ValKind::PackElementType:
    return ir::ComputedType::get(context, buildPack(type, type->operands));
  default:
    // An error, which has been reported.
    return builder.getI1Type();
  }
}

mlir::Type ModuleEmitter::buildPointer(Val *pointee, ir::LayoutRule layout) {
  llvm::SaveAndRestore outlining(isOutlining, true);
  return ir::getPointerTo(ir::AddressSpace::Device, lowerType(pointee), layout);
}

mlir::Type ModuleEmitter::buildDeclType(DeclType *type) {
  ensureSignature(checker, type->decl);
  if (std::optional<ScalarKind> kind = getScalarKind(type))
    return getScalarType(*kind);
  if (auto *enumeration = dyn_cast<EnumDecl>(type->decl))
    return lowerType(resolve(enumeration->tagType, type->getRef()));

  if (auto *decl = dyn_cast<StructDecl>(type->decl); decl && decl->isContext)
    return getContextType(type->getRef().with(decl->parent));

  ArrayRef<Val *> args = type->operands;
  switch (getBuiltin(type)) {
  case Builtin::Vector:
    // A vector of vectors is a matrix, whose elements are its rows.
    if (auto *row = dyn_cast<VectorType>(args[0]))
      return ir::MatrixType::get(context, lowerType(row->getElement()),
                                 lower(args[1]), lower(row->getCount()));
    return ir::VecType::get(context, lowerType(args[0]), lower(args[1]));
  case Builtin::Matrix:
    return ir::MatrixType::get(context, lowerType(args[0]), lower(args[1]),
                               lower(args[2]));
  case Builtin::Array:
    return ir::ArrayType::get(context, lowerType(args[0]),
                              cast<ArrayType>(type)->isUnsized()
                                  ? mlir::Attribute()
                                  : lower(args[1]));
  case Builtin::Ptr:
    return buildPointer(args[0], getLayoutRule(args.back()));
  case Builtin::String:
    // A string is known by its hash.
    return getScalarType(ScalarKind::UInt32);
  case Builtin::ConstantBuffer:
    return buildBuffer(type, ir::BufferKind::Constant, ir::Access::Read);
  case Builtin::ParameterBlock:
    return buildBuffer(type, ir::BufferKind::ParameterBlock, ir::Access::Read);
  default:
    if (type->decl->findAttribute("__intrinsic_type"))
      return buildIntrinsicType(type);
    Type *linked = getLinkedType(type);
    return linked ? lowerType(linked) : buildStruct(type);
  }
}

ArrayRef<VarDecl *> ModuleEmitter::getStoredFields(StructDecl *decl) {
  if (auto known = storedFields.find(decl); known != storedFields.end())
    return known->second;
  SmallVector<VarDecl *> fields = getFields(checker, decl);
  return storedFields[decl] = ast.save(fields);
}

unsigned ModuleEmitter::getFieldIndex(VarDecl *field) {
  if (!fieldIndices.contains(field))
    for (auto [index, sibling] :
         llvm::enumerate(getStoredFields(cast<StructDecl>(field->parent))))
      fieldIndices[sibling] = index;
  return fieldIndices.lookup(field);
}

/// The variable that `cbuffer` declared with the struct `decl`, or null.
static Decl *getBlockVariable(Decl *decl) {
  auto *container = dyn_cast<ContainerDecl>(decl->parent);
  if (!container || !decl->name.empty())
    return nullptr;
  ArrayRef<Decl *> rest(llvm::find(container->members, decl),
                        container->members.end());
  return rest.size() > 1 && rest[1]->has(Modifier::Transparent) ? rest[1]
                                                                : nullptr;
}

mlir::StringAttr ModuleEmitter::getTypeName(Decl *decl) {
  mlir::StringAttr &name = names[decl];
  if (!name) {
    Decl *block = getBlockVariable(decl);
    name = claimName(takenTypeNames, getQualifiedName(block ? block : decl));
  }
  return name;
}

static bool isPointedTo(const Decl *param, const Val *type) {
  if (isa<PointerType>(type) && type->operands[0]->decl == param)
    return true;
  return type->isDependent && llvm::any_of(type->operands, [&](Val *part) {
           return isPointedTo(param, part);
         });
}

ir::StructType
ModuleEmitter::buildOutline(DeclType *type, ArrayRef<ir::FieldAttr> fields,
                            ir::StructDecorationsAttr decorations) {
  auto *decl = cast<StructDecl>(type->decl);
  if (getBlockVariable(decl))
    decorations = ir::StructDecorationsAttr::get(
        context, {.kind = ir::StructKind::CBuffer});

  SmallVector<mlir::Attribute> arguments;
  for (auto [param, argument] :
       llvm::zip(getAllParams(checker, decl), type->operands)) {
    // `struct Node { List<Node> children; }` must not mention itself.
    auto pointsTo = [&](VarDecl *field) {
      return isPointedTo(param, field->type);
    };
    if (llvm::any_of(getStoredFields(decl), pointsTo))
      arguments.push_back(mlir::TypeAttr::get(buildPointer(argument)));
    else if (param->isValue && isa<Pack>(argument) &&
             argument->operands.empty())
      arguments.push_back(builder.getArrayAttr({}));
    else
      arguments.push_back(lower(argument));
  }
  return ir::StructType::get(context, getTypeName(decl),
                             builder.getArrayAttr(arguments), fields,
                             decorations);
}

/// A field whose derivative is in the field of the same name.
static ir::FieldAttr getDifferentiableField(StringRef name, mlir::Type type) {
  return ir::FieldAttr::get(mlir::StringAttr::get(type.getContext(), name),
                            type, {.derivativeMember = name});
}

mlir::Type ModuleEmitter::buildStruct(DeclType *type) {
  auto *decl = cast<StructDecl>(type->decl);
  if (isOutlining)
    return buildOutline(type, {}, nullptr);
  if (diags.hasErrors() || openStructs.size() > limits::nesting ||
      !openStructs.insert(type).second) {
    if (!diags.hasErrors())
      diags.report(decl->loc, diag::typeContainsItself, decl->name);
    return builder.getI1Type();
  }

  SmallVector<ir::FieldAttr> fields;
  for (VarDecl *field : getStoredFields(decl))
    fields.push_back(
        ir::FieldAttr::get(context, builder.getStringAttr(field->name),
                           lowerType(resolve(field->type, type->getRef())),
                           getDecorations(field)));
  if (auto *tuple = dyn_cast<TupleType>(type))
    fields.push_back(
        getDifferentiableField("elements", lowerType(tuple->getElements())));
  mlir::Type result = buildOutline(type, fields, getStructDecorations(decl));
  openStructs.erase(type);
  return result;
}

ir::StructType ModuleEmitter::getOutcomeType(Val *result, Val *error) {
  auto field = [&](StringRef name, mlir::Type type) {
    return ir::FieldAttr::get(builder.getStringAttr(name), type);
  };
  return ir::StructType::get(
      builder.getStringAttr("Outcome"),
      {getDifferentiableField("value", lowerType(result)),
       field("error", lowerType(error)), field("failed", builder.getI1Type())});
}

mlir::FunctionType ModuleEmitter::lowerSignature(DeclRef ref, Form form) {
  ensureSignature(checker, ref.decl);
  auto given = [&](Val *type) {
    return ref.args.empty() ? type : resolve(type, ref);
  };
  if (auto *variable = dyn_cast<VarDecl>(ref.decl))
    return builder.getFunctionType({}, lowerType(given(variable->type)));

  auto *function = cast<FunctionDecl>(ref.decl);
  SmallVector<mlir::Type> inputs;
  if (function->isInstanceMember())
    inputs.push_back(lowerParam(given(getThisType(checker, function)),
                                function->getThisDirection()));
  for (ParamDecl *param : function->params)
    inputs.push_back(lowerParam(given(param->type), param->getDirection()));

  Val *result = given(function->resultType);
  if (isRefAccessor(function))
    return builder.getFunctionType(inputs, buildPointer(result));
  if (function->errorType)
    return builder.getFunctionType(
        inputs, getOutcomeType(result, given(function->errorType)));
  if (isVoid(function->resultType) && form != Form::ReturnsUnit)
    return builder.getFunctionType(inputs, {});
  return builder.getFunctionType(inputs, lowerType(result));
}
