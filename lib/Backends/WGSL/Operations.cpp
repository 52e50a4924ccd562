// The ops that WGSL spells in a way of its own, apart from atomics and those on
// textures.

#include "WGSL.h"

#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/EmitSL/Ops.h"
#include "ShaderDialect/Dialect/Precision.h"

#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::to_emitc;

/// These operators do not broadcast a scalar, and a shift's amount is unsigned.
Value WGSL::computeBits(Operation *op) {
  Type source = op->getResult(0).getType(), type = b.convertType(source);
  Value lhs = converter.get(op->getOperand(0));
  Value rhs = converter.get(op->getOperand(1));
  if (isa<AndOp>(op))
    return emitc::BitwiseAndOp::create(b, type, lhs, rhs);
  if (isa<OrOp>(op))
    return emitc::BitwiseOrOp::create(b, type, lhs, rhs);
  if (isa<XorOp>(op))
    return emitc::BitwiseXorOp::create(b, type, lhs, rhs);
  // A literal without a suffix converts by itself.
  if (!getConstantInteger(op->getOperand(1)))
    rhs = b.cast(
        withScalarType(source, b.getIntegerType(32, /*isSigned=*/false)), rhs);
  if (isa<ShlOp>(op))
    return emitc::BitwiseLeftShiftOp::create(b, type, lhs, rhs);
  return emitc::BitwiseRightShiftOp::create(b, type, lhs, rhs);
}

Value WGSL::computeIntrinsic(IntrinsicOp op) {
  const IntrinsicInfo &info = op.getInfo();
  if (info.isMatrixProduct())
    return converter.multiplyInReverse(op);
  if (info.usesWave)
    waivedRules.insert("subgroup_uniformity");
  if (readsWrittenTexels && ordersResources(info.id))
    b.call(Type(), "textureBarrier", {});
  return converter.computeCommon(op);
}

Value WGSL::compute(Operation *op) {
  // Slang lets a shader take derivatives wherever it likes.
  if (needsNeighbours(op))
    waivedRules.insert("derivative_uniformity");
  if (isPrecise(op) && !std::exchange(metPrecise, true))
    converter.report(op, "WGSL has no 'precise' arithmetic");
  if (isTextureOp(op))
    return computeTexture(op);
  return TypeSwitch<Operation *, Value>(op)
      .Case<AndOp, OrOp, XorOp, ShlOp, ShrOp>([&](auto bits) {
        return getScalarType(bits.getType()).isInteger(1)
                   ? converter.computeCommon(op)
                   : computeBits(op);
      })
      .Case([&](SelectOp select) {
        if (!isAggregate(select.getCondition().getType()))
          return converter.computeCommon(op);
        SmallVector<Value, 4> operands = converter.get(op->getOperands());
        return choose(select.getType(), operands[0], operands[1], operands[2]);
      })
      .Case([&](BitcastOp bitcast) {
        if (!reinterpretsFloat(bitcast))
          return converter.computeCommon(op);
        Type type = bitcast.getType();
        return b.call(type, ("bitcast<" + spelling.getType(type) + ">").str(),
                      converter.get(bitcast.getInput()));
      })
      .Case<LoadOp, StoreOp>([&](auto access) {
        return isInCell(access.getRef()) ? computeCellAccess(op)
                                         : converter.computeCommon(op);
      })
      .Case([&](BufferLengthOp length) {
        if (converter.isUsed(length.getStride()))
          converter.report(op, "WGSL cannot ask a buffer for its stride");
        if (Value count = length.getCount(); converter.hasVariable(count))
          converter.setOutput(count,
                              b.format(count.getType(), "arrayLength(&$0)",
                                       converter.get(length.getBuffer())));
        return Value();
      })
      .Case([&](IntrinsicOp intrinsic) { return computeIntrinsic(intrinsic); })
      .Case([&](AtomicOp atomic) { return computeAtomic(atomic); })
      .Default([&](Operation *) { return converter.computeCommon(op); });
}

bool WGSL::repeatsOperand(OpOperand &operand) const {
  Operation *op = operand.getOwner();
  // A loop evaluates these again and again.
  if (auto atomic = dyn_cast<AtomicOp>(op))
    return atomic.getKind() == AtomicKind::CompareExchange;
  if (!isTextureOp(op))
    return Language::repeatsOperand(operand);
  // The layer is split off the coordinate, which is the first vector.
  auto operands = op->getOpOperands();
  return cast<TextureType>(op->getOperand(0).getType()).getArrayed() &&
         &operand == llvm::find_if(operands, [](OpOperand &other) {
           return isa<VecType>(other.get().getType());
         });
}
