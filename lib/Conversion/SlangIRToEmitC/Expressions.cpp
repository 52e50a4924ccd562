// Builds the expressions for constants, operators, aggregates and calls.

#include "Converter.h"

#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/EmitSL/Ops.h"
#include "ShaderDialect/Dialect/Intrinsics.h"
#include "ShaderDialect/Dialect/TargetOps.h"
#include "ShaderDialect/Support/StringLiteral.h"

#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::to_emitc;

static Type getResultType(Operation *op) {
  return op->getNumResults() ? op->getResult(0).getType() : Type();
}

//===----------------------------------------------------------------------===//
// Building blocks. Their types are the source's.
//===----------------------------------------------------------------------===//

Type Converter::getType(Type type) {
  if (!type || type.isInteger(1))
    return type;
  Type &converted = types[type];
  if (!converted)
    converted = b.getType<emitc::OpaqueType>(spelling.getType(type));
  return converted;
}

Type Converter::getPlaceType(Type type) {
  return emitc::LValueType::get(getType(type));
}

Value Converter::literal(Type type, StringRef text) {
  return emitc::LiteralOp::create(b, getType(type), text);
}

Value Converter::call(Type type, StringRef callee, ValueRange arguments) {
  Type result = getType(type);
  auto op = emitc::CallOpaqueOp::create(
      b, result ? TypeRange(result) : TypeRange(), callee, arguments);
  return result ? op.getResult(0) : Value();
}

Value Converter::format(Type type, const Twine &text, ValueRange inputs) {
  return emitsl::FormatOp::create(b, getType(type), text.str(), inputs)
      .getResult();
}

/// `$first, ...` up to the last of `count` inputs.
static std::string listInputs(size_t first, size_t count) {
  return llvm::join(
      llvm::map_range(llvm::seq(first, count),
                      [](size_t index) { return "$" + llvm::utostr(index); }),
      ", ");
}

Value Converter::method(Type type, const Twine &name,
                        ValueRange objectAndArguments) {
  return format(
      type, "$0." + name + "(" + listInputs(1, objectAndArguments.size()) + ")",
      objectAndArguments);
}

Value Converter::cast(Type type, Value input) {
  if (getType(type) == input.getType())
    return input;
  return emitc::CastOp::create(b, getType(type), input);
}

Value Converter::load(Value place) {
  return emitc::LoadOp::create(
      b, llvm::cast<emitc::LValueType>(place.getType()).getValueType(), place);
}

Value Converter::byReference(Value place) {
  Type type = llvm::cast<emitc::LValueType>(place.getType()).getValueType();
  return emitc::AddressOfOp::create(b, emitc::PointerType::get(type), place);
}

Value Converter::construct(Type type, ValueRange elements) {
  if (isHLSL() && isa<ArrayType, StructType>(type))
    return format(type, "{" + listInputs(0, elements.size()) + "}", elements);
  return call(type, spelling.getType(type), elements);
}

Value Converter::getIndex(PathStep step) {
  Type type = b.getIntegerType(32, /*isSigned=*/true);
  std::optional<int64_t> known =
      step.isDynamic() ? getConstantInteger(step.value) : step.index;
  if (known && *known >= 0 && *known <= INT32_MAX)
    return literal(type, llvm::itostr(*known));
  Value index = get(step.value);
  return step.value.getType().isInteger(32) ? index : cast(type, index);
}

Value Converter::getPart(Value base, Type type, PathRef path) {
  bool isPlace = isa<emitc::LValueType>(base.getType());
  for (PathStep step : path) {
    Type element = getElementTypeAt(type, step.index);
    Type result = isPlace ? getPlaceType(element) : getType(element);
    // A constant index that is out of range would not compile.
    if (!step.isDynamic() &&
        step.index >= getElementCount(type).value_or(INT32_MAX))
      step.index = 0;
    if (auto record = dyn_cast<StructType>(type))
      base = emitsl::MemberOp::create(
          b, result, base, spelling.getFieldName(record, step.index));
    else if (isa<VecType>(type) && !step.isDynamic())
      base = emitsl::MemberOp::create(b, result, base,
                                      StringRef("xyzw").substr(step.index, 1));
    else
      base = emitsl::IndexOp::create(b, result, base, getIndex(step));
    type = element;
  }
  return base;
}

//===----------------------------------------------------------------------===//
// Values of the source
//===----------------------------------------------------------------------===//

Value Converter::get(Value value) {
  if (const Variable *variable = variables->get(value))
    return load(getPlace(variable));
  if (Value parameter = locals.lookup(value))
    return parameter;
  if (Attribute constant = getConstant(value))
    return literal(value.getType(),
                   spelling.getConstantExpression(constant, value.getType()));
  return compute(value.getDefiningOp());
}

SmallVector<Value, 4> Converter::get(ValueRange values) {
  return llvm::map_to_vector<4>(values,
                                [&](Value value) { return get(value); });
}

SmallVector<Value, 4> Converter::getPresent(ArrayRef<Value> values) {
  return get(llvm::filter_to_vector(values, std::identity()));
}

Value Converter::getInitializer(Value value) {
  if (Attribute constant = getConstant(value))
    return literal(value.getType(),
                   spelling.getConstant(constant, value.getType()));
  return get(value);
}

/// For an operator that spreads a scalar itself: `v * 2.0`. Null otherwise.
Value Converter::getScalarIfSplat(Value value) {
  auto type = dyn_cast<VecType>(value.getType());
  if (!type || variables->get(value))
    return {};
  if (auto splat = value.getDefiningOp<SplatOp>())
    return get(splat.getInput());
  Attribute constant = getConstant(value);
  auto elements = dyn_cast_if_present<ArrayAttr>(constant);
  if (!constant || (elements && !llvm::all_equal(elements)))
    return {};
  Type scalar = type.getElementType();
  return literal(scalar, spelling.getConstant(
                             getConstantElement(constant, type, 0), scalar));
}

static Predicate invert(Predicate predicate) {
  using enum Predicate;
  static constexpr Predicate opposites[] = {NotEqual, Equal,     GreaterEqual,
                                            Greater,  LessEqual, Less};
  return opposites[llvm::to_underlying(predicate)];
}

Value Converter::getCondition(Value value, bool negated) {
  if (!negated)
    return get(value);
  if (!variables->get(value)) {
    if (auto inverse = value.getDefiningOp<NotOp>())
      return get(inverse.getInput());
    // With a NaN, `!(a < b)` is not `a >= b`.
    if (auto compare = value.getDefiningOp<CompareOp>())
      if (!isFloatShaped(compare.getLhs().getType()) ||
          compare.getPredicate() <= Predicate::NotEqual)
        return computeComparison(compare, invert(compare.getPredicate()));
  }
  return emitc::LogicalNotOp::create(b, b.getI1Type(), get(value));
}

//===----------------------------------------------------------------------===//
// Operators
//===----------------------------------------------------------------------===//

Value Converter::computeLogic(Operation *op) {
  Type type = getResultType(op);
  bool isScalar = !isAggregate(type);
  if (auto inverse = dyn_cast<NotOp>(op)) {
    if (isScalar)
      return getCondition(inverse.getInput(), /*negated=*/true);
    return format(type, isHLSL() ? "(!$0)" : "not($0)",
                  get(inverse.getInput()));
  }
  SmallVector<Value, 4> operands = get(op->getOperands());
  if (isa<XorOp>(op)) {
    if (!isScalar && !isHLSL())
      return call(type, "notEqual", operands);
    return emitc::CmpOp::create(b, getType(type), emitc::CmpPredicate::ne,
                                operands[0], operands[1]);
  }
  // HLSL 2021 keeps `&&` and `||` for scalars.
  if (!isScalar)
    return format(type, isa<AndOp>(op) ? "($0 & $1)" : "($0 | $1)", operands);
  if (isa<AndOp>(op))
    return emitc::LogicalAndOp::create(b, b.getI1Type(), operands[0],
                                       operands[1]);
  return emitc::LogicalOrOp::create(b, b.getI1Type(), operands[0], operands[1]);
}

Value Converter::computeOperator(Operation *op) {
  Type source = getResultType(op), type = getType(source);
  if (getScalarType(source).isInteger(1) && isa<NotOp, AndOp, OrOp, XorOp>(op))
    return computeLogic(op);
  if (isa<NegOp>(op))
    return emitc::UnaryMinusOp::create(b, type, get(op->getOperand(0)));
  if (isa<NotOp>(op))
    return emitc::BitwiseNotOp::create(b, type, get(op->getOperand(0)));
  if (isa<MulOp>(op) && isa<MatrixType>(source) && !isHLSL())
    return call(source, "matrixCompMult", get(op->getOperands()));

  Value rhs = getScalarIfSplat(op->getOperand(1));
  Value lhs = rhs || isa<ShlOp, ShrOp>(op)
                  ? Value()
                  : getScalarIfSplat(op->getOperand(0));
  lhs = lhs ? lhs : get(op->getOperand(0));
  rhs = rhs ? rhs : get(op->getOperand(1));
  auto as = [&]<typename Op>(std::type_identity<Op>) {
    return [&](Operation *) { return Op::create(b, type, lhs, rhs); };
  };
  using std::type_identity;
  return TypeSwitch<Operation *, Value>(op)
      .Case<AddOp>(as(type_identity<emitc::AddOp>()))
      .Case<SubOp>(as(type_identity<emitc::SubOp>()))
      .Case<MulOp>(as(type_identity<emitc::MulOp>()))
      .Case<DivOp>(as(type_identity<emitc::DivOp>()))
      .Case<RemOp>(as(type_identity<emitc::RemOp>()))
      .Case<AndOp>(as(type_identity<emitc::BitwiseAndOp>()))
      .Case<OrOp>(as(type_identity<emitc::BitwiseOrOp>()))
      .Case<XorOp>(as(type_identity<emitc::BitwiseXorOp>()))
      .Case<ShlOp>(as(type_identity<emitc::BitwiseLeftShiftOp>()))
      .Default(as(type_identity<emitc::BitwiseRightShiftOp>()));
}

Value Converter::computeComparison(CompareOp op, Predicate predicate) {
  // In the order of `Predicate`, which `emitc::CmpPredicate` shares.
  static constexpr StringLiteral functions[] = {
      "equal",         "notEqual",    "lessThan",
      "lessThanEqual", "greaterThan", "greaterThanEqual"};
  SmallVector<Value, 4> operands = get(op->getOperands());
  if (isAggregate(op.getType()) && !isHLSL())
    return call(op.getType(), functions[llvm::to_underlying(predicate)],
                operands);
  return emitc::CmpOp::create(b, getType(op.getType()),
                              static_cast<emitc::CmpPredicate>(predicate),
                              operands[0], operands[1]);
}

Value Converter::choose(Type type, Value condition, Value ifTrue,
                        Value ifFalse) {
  if (type.isInteger(1)) {
    // With one side constant, it is `&&` or `||`.
    std::optional<int64_t> onTrue = getConstantInteger(ifTrue);
    std::optional<int64_t> known =
        onTrue ? onTrue : getConstantInteger(ifFalse);
    if (known) {
      Value lhs = getCondition(condition, onTrue.has_value() != (*known != 0));
      Value rhs = get(onTrue ? ifFalse : ifTrue);
      if (*known)
        return emitc::LogicalOrOp::create(b, b.getI1Type(), lhs, rhs);
      return emitc::LogicalAndOp::create(b, b.getI1Type(), lhs, rhs);
    }
  }
  SmallVector<Value, 4> operands = get({condition, ifTrue, ifFalse});
  return emitc::ConditionalOp::create(b, getType(type), operands[0],
                                      operands[1], operands[2]);
}

Value Converter::compute(SelectOp op) {
  if (!isAggregate(op.getCondition().getType()))
    return choose(op.getType(), op.getCondition(), op.getTrueValue(),
                  op.getFalseValue());
  if (isHLSL())
    return call(op.getType(), "select", get(op->getOperands()));
  return call(op.getType(), "mix",
              get({op.getFalseValue(), op.getTrueValue(), op.getCondition()}));
}

Value Converter::compute(BitcastOp op) {
  Type type = op.getType();
  Type from = getScalarType(op.getInput().getType()), to = getScalarType(type);
  if (from == to || (!isa<FloatType>(from) && !isa<FloatType>(to)))
    return cast(type, get(op.getInput()));
  if (to.isF64())
    return isHLSL() ? format(type, "asdouble($0.x, $1.y)",
                             get({op.getInput(), op.getInput()}))
                    : call(type, "packDouble2x32", get(op.getInput()));
  if (from.isF64() && !isHLSL())
    return call(type, "unpackDouble2x32", get(op.getInput()));
  if (from.isF64()) {
    Value halves = getOutput(op);
    return call(Type(), "asuint",
                {get(op.getInput()),
                 byReference(getPart(halves, type, PathStep(0))),
                 byReference(getPart(halves, type, PathStep(1)))});
  }

  auto spell = [](Type scalar) -> std::string {
    std::string name = isa<FloatType>(scalar)     ? "float"
                       : scalar.isSignedInteger() ? "int"
                                                  : "uint";
    return scalar.isF16() || scalar.isInteger(16) ? name + "16" : name;
  };
  std::string result = spell(to);
  if (isHLSL())
    return call(type, "as" + result, get(op.getInput()));
  result.front() = llvm::toUpper(result.front());
  return call(type, spell(from) + "BitsTo" + result, get(op.getInput()));
}

//===----------------------------------------------------------------------===//
// Aggregates
//===----------------------------------------------------------------------===//

Value Converter::compute(ConstructOp op) {
  return construct(op.getType(),
                   llvm::map_to_vector(op.getElements(), [&](Value element) {
                     return getInitializer(element);
                   }));
}

Value Converter::compute(SplatOp op) {
  if (isa<VecType>(op.getType()))
    return cast(op.getType(), get(op.getInput()));
  if (isa<MatrixType>(op.getType()))
    return refuse(op, "a matrix is filled by rows; run "
                      "slangir-expand-operations first");
  return construct(
      op.getType(),
      get(SmallVector<Value>(*getElementCount(op.getType()), op.getInput())));
}

Value Converter::compute(SwizzleOp op) {
  std::string letters;
  for (int64_t component : op.getComponents())
    letters += "xyzw"[component];
  return emitsl::MemberOp::create(b, getType(op.getType()), get(op.getInput()),
                                  letters);
}

//===----------------------------------------------------------------------===//
// Calls
//===----------------------------------------------------------------------===//

/// Builds each input anew wherever `text` names it, so that each value has one
/// use.
static std::string renumberInputs(StringRef text, ValueRange inputs,
                                  SmallVectorImpl<Value> &used) {
  std::string result;
  for (auto [before, input] : emitsl::FormatOp::split(text)) {
    result += before;
    if (!input)
      break;
    result += "$" + llvm::utostr(used.size());
    used.push_back(inputs[*input]);
  }
  return result;
}

Value Converter::compute(IntrinsicOp op) {
  const IntrinsicInfo &info = op.getInfo();
  StringRef form = isHLSL() ? info.hlsl : info.glsl;
  Type type = getResultType(op);
  if (form.empty())
    return refuse(op, Twine(isHLSL() ? "HLSL" : "GLSL") + " has no '" +
                          info.name + "'");
  spelling.requireExtension(info.glslExtension);
  if (info.glslExtension.contains("subgroup") && type &&
      getScalarType(type).isIntOrFloat()) {
    Type scalar = getScalarType(type);
    unsigned width = scalar.getIntOrFloatBitWidth();
    if (width != 1 && width != 32 && !scalar.isF64())
      spelling.requireExtension(
          b.getStringAttr(Twine("GL_EXT_shader_subgroup_extended_types_") +
                          (scalar.isF16() ? "float" : "int") + Twine(width)));
  }
  if (form.consume_front("="))
    return format(type, form, {});
  if (!form.contains('('))
    return call(type, form, get(op.getInputs()));
  // As an op, a product gets only the parentheses that it needs.
  if (form == "($1 * $0)") {
    SmallVector<Value, 4> factors = get({op.getOperand(1), op.getOperand(0)});
    return emitc::MulOp::create(b, getType(type), factors[0], factors[1]);
  }

  Value result;
  for (StringRef statement : llvm::split(form, "; ")) {
    std::string text = statement.str();
    if (size_t at = text.find("$T"); at != std::string::npos && type)
      text.replace(at, 2, spelling.getType(type));
    SmallVector<Value> used;
    text = renumberInputs(text, op.getInputs(), used);
    result = format(type, text, get(used));
  }
  return result;
}

Value Converter::compute(TargetCodeOp op) {
  SmallVector<emitsl::FormatOp::Piece> pieces =
      emitsl::FormatOp::split(op.getText());
  for (auto [before, input] : pieces)
    if (input >= op.getInputs().size() || before.contains('$'))
      return refuse(op, "the target code '" + op.getText() +
                            "' has a '$' that names no argument");
  SmallVector<Value> used;
  std::string text = op.getText().trim().rtrim(';').str();
  bool isName = !text.empty() && llvm::all_of(text, [](char c) {
    return llvm::isAlnum(c) || c == '_' || c == ':';
  });
  if (isName) {
    used = op.getInputs();
    text += "(" + listInputs(0, used.size()) + ")";
  } else {
    text = "(" + renumberInputs(text, op.getInputs(), used) + ")";
  }
  return format(
      getResultType(op), text, llvm::map_to_vector(used, [&](Value value) {
        return isa<RefType>(value.getType()) ? getPlace(value) : get(value);
      }));
}

Value Converter::compute(CallOp op) {
  auto arguments = llvm::map_to_vector(op.getArguments(), [&](Value value) {
    return isa<RefType>(value.getType()) ? byReference(getPlace(value))
                                         : get(value);
  });
  Type type = getType(getResultType(op));
  auto converted =
      emitc::CallOp::create(b, functionNames[op.getCalleeAttr().getAttr()],
                            type ? TypeRange(type) : TypeRange(), arguments);
  return type ? converted.getResult(0) : Value();
}

Value Converter::compute(PrintfOp op) {
  spelling.requireExtension("GL_EXT_debug_printf");
  SmallVector<Value> arguments{
      emitc::LiteralOp::create(b, b.getType<emitc::OpaqueType>("string"),
                               shader::getStringLiteral(op.getFormat()))};
  arguments.append(get(op.getValues()));
  return call(Type(), isHLSL() ? "printf" : "debugPrintfEXT", arguments);
}

Value Converter::compute(NonUniformOp op) {
  spelling.requireExtension("GL_EXT_nonuniform_qualifier");
  return call(op.getType(),
              isHLSL() ? "NonUniformResourceIndex" : "nonuniformEXT",
              get(op.getInput()));
}

Value Converter::compute(Operation *op) {
  return TypeSwitch<Operation *, Value>(op)
      .Case<AddOp, SubOp, MulOp, DivOp, RemOp, NegOp, NotOp, AndOp, OrOp, XorOp,
            ShlOp, ShrOp>([&](Operation *) { return computeOperator(op); })
      .Case([&](ExtractOp extract) {
        Value aggregate = extract.getAggregate();
        return getPart(get(aggregate), aggregate.getType(), extract.getPath());
      })
      .Case([&](CompareOp compare) {
        return computeComparison(compare, compare.getPredicate());
      })
      .Case([&](CastOp conversion) {
        return cast(conversion.getType(), get(conversion.getInput()));
      })
      .Case<LoadOp, IntrinsicOp, ConstructOp, SplatOp, SwizzleOp, SelectOp,
            BitcastOp, CallOp, TargetCodeOp, PrintfOp, NonUniformOp>(
          [&](auto typed) { return compute(typed); })
      .Case([&](AtomicOp atomic) {
        if (!isHLSL())
          return computeGLSLAtomic(atomic);
        convertHLSLAtomic(atomic);
        return Value();
      })
      .Default([&](Operation *) {
        return isHLSL() ? computeHLSLTexture(op) : computeGLSLTexture(op);
      });
}
