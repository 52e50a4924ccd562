// Builds the calls of functions, methods, constructors and intrinsics, and the
// code that the source gives in the target's language.

#include "Converter.h"
#include "Spelling/Intrinsics.h"

#include "ShaderDialect/Dialect/EmitSL/Ops.h"
#include "ShaderDialect/Dialect/TargetOps.h"
#include "ShaderDialect/Support/StringLiteral.h"

#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::to_emitc;

static Type getResultType(Operation *op) {
  return op->getNumResults() ? op->getResult(0).getType() : Type();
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

Value Converter::construct(Type type, ValueRange elements) {
  if (isHLSL() && isa<ArrayType, StructType>(type))
    return format(type, "{" + listInputs(0, elements.size()) + "}", elements);
  return call(type, spelling.getType(type), elements);
}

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

static bool isFunctionName(StringRef text) {
  return llvm::all_of(
      text, [](char c) { return llvm::isAlnum(c) || c == '_' || c == ':'; });
}

Value Converter::compute(IntrinsicOp op) {
  const IntrinsicInfo &info = op.getInfo();
  Type type = getResultType(op);
  if (!isHLSL() && info.isMatrixProduct()) {
    SmallVector<Value, 4> factors = get({op.getOperand(1), op.getOperand(0)});
    return emitc::MulOp::create(b, getType(type), factors[0], factors[1]);
  }
  const IntrinsicSpelling *row = findSpelling(target, info.id);
  if (!row)
    return refuse(op, Twine(isHLSL() ? "HLSL" : "GLSL") + " has no '" +
                          info.name + "'");
  spelling.requireExtension(row->extension);
  if (info.usesWave && !op.getInputs().empty() &&
      getScalarType(op.getOperand(0).getType()).isIntOrFloat()) {
    Type scalar = getScalarType(op.getOperand(0).getType());
    unsigned width = scalar.getIntOrFloatBitWidth();
    if (width != 1 && width != 32 && !scalar.isF64())
      spelling.requireExtension(
          b.getStringAttr(Twine("GL_EXT_shader_subgroup_extended_types_") +
                          (scalar.isF16() ? "float" : "int") + Twine(width)));
  }
  if (row->text.empty() || (info.arity > 0 && isFunctionName(row->text)))
    return call(type, row->text.empty() ? info.name : row->text,
                get(op.getInputs()));
  Value result;
  for (StringRef statement : llvm::split(row->text, "; "))
    result = computeCode(op, statement, /*parenthesize=*/false);
  return result;
}

/// Replaces the placeholders other than `$0`, `$1` and so on.
FailureOr<std::string> Converter::expandPlaceholders(Operation *op,
                                                     StringRef text) {
  std::string result;
  for (size_t at = text.find('$'); at != StringRef::npos; at = text.find('$')) {
    result += text.take_front(at);
    text = text.drop_front(at + 1);
    if (op->getNumResults() && text.consume_front("TR")) {
      result += spelling.getType(getResultType(op));
      continue;
    }
    StringRef kind = text.take_front(text.find_first_not_of("TSN*") == 1);
    text = text.drop_front(kind.size());
    unsigned index = 0;
    if (text.consumeInteger(10, index) ||
        index >= op->getNumOperands() + (kind == "*"))
      return failure();
    if (kind.empty() || kind == "*") {
      result +=
          listInputs(index, kind.empty() ? index + 1 : op->getNumOperands());
      continue;
    }
    Type type = stripReference(op->getOperand(index).getType());
    if (kind == "N")
      result += llvm::utostr(getElementCount(type).value_or(1));
    else
      result += spelling.getType(kind == "S" ? getScalarType(type) : type);
  }
  return result + text.str();
}

/// `code` is written as in `__intrinsic_asm`.
Value Converter::computeCode(Operation *op, StringRef code, bool parenthesize) {
  FailureOr<std::string> text = expandPlaceholders(op, code.trim().rtrim(';'));
  if (failed(text))
    return refuse(op, "the target code '" + code +
                          "' has a '$' that names no argument");
  SmallVector<Value> used;
  std::string renumbered = renumberInputs(
      parenthesize ? "(" + *text + ")" : *text, op->getOperands(), used);
  return format(getResultType(op), renumbered,
                llvm::map_to_vector(used, [&](Value value) {
                  return isa<RefType>(value.getType()) ? getPlace(value)
                                                       : get(value);
                }));
}

Value Converter::compute(TargetCodeOp op) {
  if (isFunctionName(op.getText()))
    return computeCode(op, (op.getText() + "($*0)").str(),
                       /*parenthesize=*/false);
  return computeCode(op, op.getText(), /*parenthesize=*/true);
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
  if (isHLSL())
    return refuse(op, "HLSL has no 'printf'");
  spelling.requireExtension("GL_EXT_debug_printf");
  SmallVector<Value> arguments{
      emitc::LiteralOp::create(b, b.getType<emitc::OpaqueType>("string"),
                               shader::getStringLiteral(op.getFormat()))};
  arguments.append(get(op.getValues()));
  return call(Type(), "debugPrintfEXT", arguments);
}

Value Converter::compute(NonUniformOp op) {
  spelling.requireExtension("GL_EXT_nonuniform_qualifier");
  return call(op.getType(),
              isHLSL() ? "NonUniformResourceIndex" : "nonuniformEXT",
              get(op.getInput()));
}
