// Builds the calls of functions and intrinsics, and the code that the source
// gives in the target's language.

#include "ShaderDialect/Conversion/SlangIRToEmitC/Converter.h"
#include "ShaderDialect/Dialect/EmitSL/Ops.h"
#include "ShaderDialect/Dialect/TargetOps.h"

#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::to_emitc;

static Type getResultType(Operation *op) {
  return op->getNumResults() ? op->getResult(0).getType() : Type();
}

/// Gives each mention of an input in `text` a number of its own, and lists the
/// inputs in `used`. Each is then built anew, so that a value has only one use.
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
  const IntrinsicSpelling *row = language->findSpelling(info.id);
  if (!row)
    return refuse(op, language->traits.name + " has no '" + info.name + "'");
  spelling.requireExtension(row->extension);
  if (row->text.empty() || (info.arity > 0 && isFunctionName(row->text)))
    return b.call(type, row->text.empty() ? info.name : row->text,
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
  return b.format(getResultType(op), renumbered,
                  llvm::map_to_vector(used, [&](Value value) {
                    return isa<RefType>(value.getType()) ? getPlace(value)
                                                         : get(value);
                  }));
}

Value Converter::compute(TargetCodeOp op) {
  if (op.getText().starts_with(".") &&
      isFunctionName(op.getText().drop_front()))
    return computeCode(op, ("$0" + op.getText() + "($*1)").str(),
                       /*parenthesize=*/false);
  if (isFunctionName(op.getText()))
    return computeCode(op, (op.getText() + "($*0)").str(),
                       /*parenthesize=*/false);
  return computeCode(op, op.getText(), /*parenthesize=*/true);
}

Value Converter::compute(PreludeOp op) {
  if (op.getExtension()) {
    spelling.requireExtension(op.getText());
    return {};
  }
  FailureOr<std::string> text = op.getInputs().empty()
                                    ? op.getText().str()
                                    : expandPlaceholders(op, op.getText());
  if (failed(text))
    return refuse(op, "this prelude has a '$' that names no input");
  if (preludes.insert(*text).second)
    spelling.declareDirective(*text);
  return {};
}

Value Converter::compute(CallOp op) {
  auto arguments = llvm::map_to_vector(op.getArguments(), [&](Value value) {
    return isa<RefType>(value.getType()) ? b.byReference(getPlace(value))
                                         : get(value);
  });
  Type type = b.convertType(getResultType(op));
  auto converted =
      emitc::CallOp::create(b, functionNames[op.getCalleeAttr().getAttr()],
                            type ? TypeRange(type) : TypeRange(), arguments);
  return type ? converted.getResult(0) : Value();
}
