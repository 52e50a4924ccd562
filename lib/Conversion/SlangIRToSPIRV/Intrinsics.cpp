// Converts intrinsics by their rows in Intrinsics.td, and `printf`.

#include "Converter.h"

#include "ShaderDialect/Dialect/Intrinsics.h"

#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::to_spirv;

/// Upstream's ops on integers insist on one type for operands and result, and
/// some of them on a signless one.
static bool upstreamRefuses(StringRef name, IntrinsicOp op) {
  if (name.ends_with("Msb") || name.starts_with("GL.Unpack"))
    return true;
  if (op.getNumResults() == 0 || op.getInputs().empty())
    return false;
  Type result = op.getResult(0).getType();
  Type scalar = getScalarType(result);
  return scalar.isInteger() && !scalar.isInteger(1) &&
         result != op.getInputs().front().getType();
}

static Value getLoadedRef(IntrinsicOp op, unsigned input) {
  auto load = op.getInputs()[input].getDefiningOp<LoadOp>();
  return load ? Value(load.getRef()) : Value();
}

Value Converter::convert(IntrinsicOp op) {
  const IntrinsicInfo &info = op.getInfo();
  SmallVector<Value, 4> inputs = get(op.getInputs());
  StringRef form = info.spirvUnsigned;
  if (!inputs.empty())
    form = ByScalar{info.spirvFloat, info.spirvSigned, info.spirvUnsigned,
                    info.spirvBool}
               .pick(op.getInputs().front().getType());
  Type type = op.getNumResults() ? getType(op.getResult(0)) : Type();
  if (form.empty() || (form.starts_with("@") && !type))
    return refuse(op, "SPIR-V has no '" + info.name + "' for these arguments");
  if (form.consume_front("@"))
    return loadBuiltIn(form, type);

  auto [name, operandList] = form.split(' ');
  if (operandList.empty())
    return upstreamRefuses(name, op) ? b.instruction(name, type, inputs)
                                     : b.op(name, type, inputs);
  SmallVector<Value, 4> leading, trailing;
  SmallVector<int32_t, 1> literals;
  for (StringRef word : llvm::split(operandList, ' ')) {
    char kind = word.front();
    uint32_t number = 0;
    llvm::to_integer(word.ltrim("$&#"), number);
    SmallVector<Value, 4> &operands = literals.empty() ? leading : trailing;
    if (kind == '$')
      operands.push_back(inputs[number]);
    else if (kind == '&' && !getLoadedRef(op, number))
      return refuse(op, "'" + info.name + "' takes a fragment shader's input");
    else if (kind == '&')
      operands.push_back(get(getLoadedRef(op, number)));
    else if (kind == '#')
      operands.push_back(b.unsignedConstant(number));
    else
      literals.push_back(number);
  }
  return literals.empty()
             ? b.op(name, type, leading)
             : b.instruction(name, type, leading, literals, trailing);
}

Value Converter::convert(PrintfOp op) {
  b.print(op.getFormatAttr(), get(op.getValues()));
  return {};
}
