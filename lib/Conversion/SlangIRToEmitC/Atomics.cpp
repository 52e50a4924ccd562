// The names and the operands of atomic operations.

#include "ShaderDialect/Conversion/SlangIRToEmitC/Converter.h"
#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/EmitSL/Ops.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::to_emitc;

StringRef to_emitc::getAtomicName(AtomicKind kind) {
  // In the order of `AtomicKind`.
  static constexpr StringLiteral names[] = {
      "Add", "Exchange", "Exchange", "CompareExchange",
      "Add", "Add",      "Min",      "Max",
      "And", "Or",       "Xor"};
  return names[llvm::to_underlying(kind)];
}

SmallVector<Value, 4> Converter::getAtomicInputs(AtomicOp op) {
  Type type = op.getType();
  if (op.getKind() == AtomicKind::Load)
    return {b.literal(type, spelling.getConstant(getZeroConstant(type), type))};
  SmallVector<Value, 4> inputs = get(op.getInputs());
  if (op.getKind() == AtomicKind::Sub)
    inputs[0] = emitc::UnaryMinusOp::create(b, b.convertType(type), inputs[0]);
  return inputs;
}
