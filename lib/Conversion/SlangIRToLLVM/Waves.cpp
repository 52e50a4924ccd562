// Sorts the wave operations into families, and combines the values of lanes.

#include "ShaderDialect/Conversion/SlangIRToLLVM/Builder.h"
#include "ShaderDialect/Dialect/Constants.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::slangir;
using to_llvm::Reduction;
using LaneBuilder = to_llvm::Builder;

std::optional<Reduction> to_llvm::getReduction(IntrinsicOp op) {
  bool isSigned = op.getNumOperands() == 1 &&
                  getScalarType(op.getOperand(0).getType()).isSignedInteger();
  switch (op.getIntrinsic()) {
  case Intrinsic::WaveActiveSum:
  case Intrinsic::WavePrefixSum:
    return Reduction::Sum;
  case Intrinsic::WaveActiveProduct:
  case Intrinsic::WavePrefixProduct:
    return Reduction::Product;
  case Intrinsic::WaveActiveMin:
    return isSigned ? Reduction::SignedMin : Reduction::Min;
  case Intrinsic::WaveActiveMax:
    return isSigned ? Reduction::SignedMax : Reduction::Max;
  case Intrinsic::WaveActiveBitAnd:
    return Reduction::And;
  case Intrinsic::WaveActiveBitOr:
    return Reduction::Or;
  case Intrinsic::WaveActiveBitXor:
    return Reduction::Xor;
  default:
    return std::nullopt;
  }
}

bool to_llvm::isPrefix(IntrinsicOp op) {
  return op.getIntrinsic() == Intrinsic::WavePrefixSum ||
         op.getIntrinsic() == Intrinsic::WavePrefixProduct;
}

unsigned to_llvm::getExchangeDistance(IntrinsicOp op) {
  switch (op.getIntrinsic()) {
  case Intrinsic::QuadReadAcrossX:
    return 1;
  case Intrinsic::QuadReadAcrossY:
    return 2;
  case Intrinsic::QuadReadAcrossDiagonal:
    return 3;
  case Intrinsic::WaveReadLaneAt: {
    auto source = op.getOperand(1).getDefiningOp<XorOp>();
    auto lane = source ? source.getLhs().getDefiningOp<IntrinsicOp>() : nullptr;
    bool isOwn = lane && lane.getIntrinsic() == Intrinsic::WaveGetLaneIndex;
    return isOwn ? getConstantInteger(source.getRhs()).value_or(0) : 0;
  }
  default:
    return 0;
  }
}

bool to_llvm::hasWaveOps(Operation *root) {
  return containsOp<IntrinsicOp>(
      root, [](IntrinsicOp op) { return op.getInfo().usesWave; });
}

bool to_llvm::isGroupSync(Operation *op) {
  auto intrinsic = dyn_cast<IntrinsicOp>(op);
  return intrinsic &&
         llvm::is_contained({Intrinsic::GroupMemoryBarrierWithGroupSync,
                             Intrinsic::DeviceMemoryBarrierWithGroupSync,
                             Intrinsic::AllMemoryBarrierWithGroupSync},
                            intrinsic.getIntrinsic());
}

Value LaneBuilder::getIdentity(Reduction kind, Type scalar) {
  if (kind == Reduction::Sum)
    return getZero(scalar);
  if (kind == Reduction::Product)
    return getConstant(getOneAttr(scalar));
  // The minimum and the maximum of floats ignore a NaN.
  if (auto real = dyn_cast<FloatType>(scalar))
    return getConstant(
        getFloatAttr(real, APFloat::getQNaN(real.getFloatSemantics())));
  unsigned width = scalar.getIntOrFloatBitWidth();
  if (kind == Reduction::SignedMin || kind == Reduction::SignedMax)
    return getConstant(
        getIntegerAttr(scalar, kind == Reduction::SignedMin
                                   ? APInt::getSignedMaxValue(width)
                                   : APInt::getSignedMinValue(width)));
  return getInteger(scalar,
                    kind == Reduction::Min || kind == Reduction::And ? -1 : 0);
}

Value LaneBuilder::combine(Reduction kind, Value lhs, Value rhs) {
  bool isFloat = isa<FloatType>(getElementTypeOrSelf(lhs));
  switch (kind) {
  case Reduction::Sum:
    return isFloat ? apply<LLVM::FAddOp>(lhs, rhs)
                   : apply<LLVM::AddOp>(lhs, rhs);
  case Reduction::Product:
    return isFloat ? apply<LLVM::FMulOp>(lhs, rhs)
                   : apply<LLVM::MulOp>(lhs, rhs);
  case Reduction::SignedMin:
    return apply<LLVM::SMinOp>(lhs, rhs);
  case Reduction::SignedMax:
    return apply<LLVM::SMaxOp>(lhs, rhs);
  case Reduction::Min:
    return isFloat ? apply<LLVM::MinNumOp>(lhs, rhs)
                   : apply<LLVM::UMinOp>(lhs, rhs);
  case Reduction::Max:
    return isFloat ? apply<LLVM::MaxNumOp>(lhs, rhs)
                   : apply<LLVM::UMaxOp>(lhs, rhs);
  case Reduction::And:
    return apply<LLVM::AndOp>(lhs, rhs);
  case Reduction::Or:
    return apply<LLVM::OrOp>(lhs, rhs);
  case Reduction::Xor:
    return apply<LLVM::XOrOp>(lhs, rhs);
  }
  llvm_unreachable("unknown reduction");
}

Value LaneBuilder::reduce(Reduction kind, Value vector) {
  for (auto half = static_cast<int32_t>(lanes / 2); half != 0; half /= 2) {
    auto getHalf = [&](int32_t first) {
      return LLVM::ShuffleVectorOp::create(
          *this, vector, vector,
          llvm::to_vector(llvm::seq(first, first + half)));
    };
    Value low = getHalf(0);
    vector = combine(kind, low, getHalf(half));
  }
  return getLane(vector, getInt32(0));
}
