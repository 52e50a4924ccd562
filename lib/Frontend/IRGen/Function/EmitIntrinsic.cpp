// Emits the op that a function marked `__intrinsic_op(name)` stands for. Its
// operands are `this`, then the parameters; `name` is a row of Intrinsics.td, a
// texture op, `ray_` and a row of RayOperations.def, or one of the names below.

#include "FunctionEmitter.h"

#include "ShaderDialect/Dialect/AutodiffOps.h"
#include "ShaderDialect/Dialect/RayOps.h"
#include "ShaderDialect/Dialect/ResourceOps.h"
#include "ShaderDialect/Dialect/TargetOps.h"
#include "ShaderDialect/Dialect/TextureOps.h"

using namespace shader::frontend;

static std::optional<Operator> getBinaryOperator(StringRef name) {
  return llvm::StringSwitch<std::optional<Operator>>(name)
      .Case("add", Operator::Add)
      .Case("sub", Operator::Subtract)
      .Case("mul", Operator::Multiply)
      .Case("div", Operator::Divide)
      .Case("rem", Operator::Remainder)
      .Case("and", Operator::BitAnd)
      .Case("or", Operator::BitOr)
      .Case("xor", Operator::BitXor)
      .Case("shl", Operator::ShiftLeft)
      .Case("shr", Operator::ShiftRight)
      .Case("eq", Operator::Equal)
      .Case("ne", Operator::NotEqual)
      .Case("lt", Operator::Less)
      .Case("le", Operator::LessEqual)
      .Case("gt", Operator::Greater)
      .Case("ge", Operator::GreaterEqual)
      .Default(std::nullopt);
}

/// A string's value is its hash, the one that `getStringHash` gives the host.
mlir::Value FunctionEmitter::emitString(StringRef text) {
  uint32_t hash = 0;
  for (char c : text)
    hash = hash * 65599 + static_cast<signed char>(c);
  Value value = createInteger(module.getScalarType(ScalarKind::UInt32), hash);
  strings[value] = text;
  if (!text.empty())
    module.hashedStrings.set(
        text, builder.getI32IntegerAttr(static_cast<int32_t>(hash)));
  return value;
}

/// Emits one whose first operand is a string. False if `name` is none of these.
bool FunctionEmitter::emitTextIntrinsic(StringRef name,
                                        ArrayRef<Value> operands) {
  if (!llvm::is_contained({"printf", "abort", "prelude", "extension"}, name))
    return false;
  StringRef text = strings.lookup(operands[0]);
  auto getArguments = [&] {
    return isa<ir::PackType>(operands[1].getType()) ? getElements(operands[1])
                                                    : Values{operands[1]};
  };
  if (!strings.contains(operands[0]))
    module.reportUnsupported(operands.size() > 1
                                 ? "a format that is not a string literal"
                                 : "a text that is not a string literal");
  else if (name == "printf")
    create<ir::PrintfOp>(text, getArguments());
  else if (name == "abort")
    create<ir::AbortOp>(text, getArguments());
  else if (name == "prelude")
    create<ir::PreludeOp>(text, mlir::ValueRange());
  else
    emitExtension(text);
  return true;
}

/// A matrix's type has no majorness, so this puts `value` in a struct whose
/// field has the one that `source` was declared with, if any.
mlir::Value FunctionEmitter::keepMajorness(Value value, Expr *source) {
  while (auto *element = dyn_cast<ElementExpr>(source))
    source = element->base;
  VarDeclBase *variable = nullptr;
  if (auto *field = dyn_cast<FieldExpr>(source))
    variable = field->field;
  else if (auto *named = dyn_cast<DeclRefExpr>(source))
    variable = dyn_cast<VarDeclBase>(named->ref.decl);
  ir::Majorness majorness =
      variable ? module.getDecorations(variable).getLayout().getMajorness()
               : ir::Majorness::Default;
  if (majorness == ir::Majorness::Default)
    return value;

  auto field = ir::FieldAttr::get(
      builder.getStringAttr("value"), value.getType(),
      {.layout = {.majorness = majorness}, .derivativeMember = "value"});
  return construct(
      ir::StructType::get(
          builder.getStringAttr(stringifyMajorness(majorness) + "_major"),
          field),
      value);
}

/// Returns null if `name` is none of these.
mlir::Value FunctionEmitter::emitValueIntrinsic(StringRef name, mlir::Type type,
                                                ArrayRef<Value> operands) {
  if (std::optional<Operator> binary = getBinaryOperator(name))
    return emitBinary(*binary, operands[0], operands[1]);
  if (name == "neg")
    return create<ir::NegOp>(operands[0]);
  if (name == "not")
    return create<ir::NotOp>(operands[0]);
  if (name == "select")
    return create<ir::SelectOp>(operands[0], operands[1], operands[2]);
  if (name == "cast" || name == "string_hash")
    return convertIfNeeded(operands[0], type);
  if (name == "bitcast" || name == "reinterpret")
    return operands[0].getType() == type
               ? operands[0]
               : create<ir::BitcastOp>(type, operands[0],
                                       name == "reinterpret");
  if (name == "identity")
    return retype(operands[0], type);
  if (name == "splat")
    return create<ir::SplatOp>(type, operands[0]);
  if (name == "construct")
    return construct(type, operands);
  if (name == "zero")
    return createZero(type);
  if (name == "detach")
    return create<ir::DetachOp>(operands[0]);
  if (name == "non_uniform")
    return create<ir::NonUniformOp>(operands[0]);
  if (name == "buffer_count" || name == "buffer_stride")
    return create<ir::BufferLengthOp>(operands[0])
        .getResult(name == "buffer_count" ? 0 : 1);
  if (name == "create_existential")
    return create<ir::CreateExistentialOp>(type, operands[0], operands[1]);
  return {};
}

/// The operands begin with a reference, or with a buffer and an index.
mlir::Value FunctionEmitter::emitMemoryIntrinsic(StringRef name,
                                                 mlir::Type type,
                                                 ArrayRef<Value> operands) {
  Value place = operands.consume_front();
  if (isa<ir::BufferType>(place.getType())) {
    Value index = operands.empty() ? Value() : operands.consume_front();
    place = create<ir::BufferRefOp>(
        ir::RefType::get(operands.empty() ? type : operands.back().getType()),
        place, index);
  }
  if (name == "buffer_ref")
    return place;
  if (name == "buffer_store") {
    store(operands[0], place);
    return {};
  }
  ir::AtomicKind kind =
      *ir::symbolizeAtomicKind(name.drop_front(StringRef("atomic_").size()));
  return create<ir::AtomicOp>(kind, place, operands);
}

/// A texture op's results are the function's, then those for its `out`
/// parameters. An intrinsic takes references as they are.
mlir::Value FunctionEmitter::emitTableIntrinsic(StringRef name, mlir::Type type,
                                                ArrayRef<Value> operands) {
  SmallVector<mlir::Type> types(type ? 1 : 0, type);
  Values inputs, outputs;
  std::optional<ir::Intrinsic::ID> intrinsic = ir::lookupIntrinsic(name);
  for (Value operand : operands) {
    auto place = intrinsic ? nullptr : dyn_cast<ir::RefType>(operand.getType());
    (place ? outputs : inputs).push_back(operand);
    if (place)
      types.push_back(place.getValueType());
  }
  mlir::Operation *result = nullptr;
  if (intrinsic)
    result = create<ir::IntrinsicOp>(types, *intrinsic, inputs);
  else if (StringRef row = name; !row.consume_front("ray_"))
    result = ir::createTextureOp(builder, getLoc(), name, types, inputs);
  else if (std::optional<ir::RayOperation> ray = ir::lookupRayOperation(row))
    result = create<ir::RayOp>(types, *ray, inputs);
  if (!result)
    return reportUnsupported("the intrinsic '" + name + "'",
                             type ? type : builder.getI1Type());
  for (auto [value, place] :
       llvm::zip(result->getResults().drop_front(type ? 1 : 0), outputs))
    store(value, place);
  return type ? result->getResult(0) : Value();
}

mlir::Value FunctionEmitter::emitIntrinsic(DeclRef callee, Values operands,
                                           bool givesPlace) {
  auto *decl = cast<FunctionDecl>(callee.decl);
  StringRef name = getIntrinsicName(decl);
  Val *result = callee.args.empty() ? decl->resultType
                                    : module.resolve(decl->resultType, callee);
  mlir::Type type =
      isVoid(decl->resultType) ? mlir::Type() : module.lowerType(result);
  if (!decl->getModule()->isCore && !decl->has(Modifier::Synthesized))
    return emitUserIntrinsic(decl, module.lowerType(result), operands);
  // A handle that an accessor takes by reference is only read.
  if (!operands.empty() && isa<ir::RefType>(operands[0].getType()) &&
      ir::isResource(cast<ir::RefType>(operands[0].getType()).getValueType()))
    operands[0] = load(operands[0]);
  if (name == "create_existential" || name == "bitcast" ||
      name == "reinterpret" || name == "buffer_ref")
    module.noteExternalType(result);

  if (emitTextIntrinsic(name, operands))
    return {};
  if (name == "discard") {
    create<ir::DiscardOp>();
    return {};
  }
  if (name.starts_with("atomic_") || name == "buffer_ref" ||
      name == "buffer_store") {
    Value value = emitMemoryIntrinsic(name, type, operands);
    return value && !givesPlace ? load(value) : value;
  }
  if (Value value = emitValueIntrinsic(name, type, operands))
    return value;
  return emitTableIntrinsic(name, givesPlace ? ir::RefType::get(type) : type,
                            operands);
}
