// Converts the wave operations, barriers, clocks and `printf` of a CPU.

#include "Kernel.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::to_llvm;

void CPUConverter::convertPrintf(PrintfOp op) {
  Type pointer = b.getPointerType();
  Leaves values = get(op.getValues());
  b.forEachLane(mask, [&](Value lane) {
    SmallVector<Value> operands = {
        loadFromHeader(pointer, offsetof(shader::LaunchHeader, print)),
        loadFromHeader(pointer, offsetof(shader::LaunchHeader, printContext)),
        getString(op.getFormat())};
    for (Value value : values)
      operands.push_back(b.getLane(value, lane));
    LLVM::CallOp::create(
        b,
        LLVM::LLVMFunctionType::get(b.getI32Type(), {pointer, pointer}, true),
        operands);
  });
}

/// Gives each lane the value of another, or `outside` for a negative source.
Value CPUConverter::permute(Value vector,
                            function_ref<int32_t(int32_t)> getSource,
                            Value outside) {
  auto lanes = static_cast<int32_t>(b.lanes);
  SmallVector<int32_t> sources;
  for (int32_t lane : llvm::seq(lanes))
    sources.push_back(getSource(lane) < 0 ? lanes : getSource(lane));
  return LLVM::ShuffleVectorOp::create(
      b, vector, outside ? b.broadcast(outside) : vector, sources);
}

/// LLVM makes one permutation of these moves, where the chip has one.
Value CPUConverter::readLanes(Value value, Value lanes) {
  if (!isVector(value))
    return value;
  value = LLVM::FreezeOp::create(b, value);
  lanes = b.apply<LLVM::AndOp>(b.resize(lanes, 32), b.getInt32(b.lanes - 1));
  if (!isVector(lanes))
    return b.getLane(value, lanes);
  Value result = value;
  for (unsigned lane : llvm::seq(b.lanes))
    result = LLVM::InsertElementOp::create(
        b, result, b.getLane(value, b.getLane(lanes, b.getInt32(lane))),
        b.getInt32(lane));
  return result;
}

/// Converts `op` for one scalar of its operand. Null if it is not such an op.
Value CPUConverter::convertWaveOp(IntrinsicOp op, Value input) {
  if (std::optional<Reduction> kind = getReduction(op)) {
    Value identity = b.getIdentity(*kind, getElementTypeOrSelf(input));
    Value terms = b.broadcast(b.select(mask, input, identity));
    if (!isPrefix(op))
      return b.reduce(*kind, terms);
    auto shift = [&](unsigned distance) {
      return permute(
          terms,
          [&](int32_t lane) { return lane - static_cast<int32_t>(distance); },
          identity);
    };
    terms = shift(1);
    for (unsigned distance = 1; distance < b.lanes; distance *= 2)
      terms = b.combine(*kind, terms, shift(distance));
    return terms;
  }
  if (auto distance = static_cast<int32_t>(getExchangeDistance(op) % b.lanes))
    return isVector(input)
               ? permute(LLVM::FreezeOp::create(b, input),
                         [&](int32_t lane) { return lane ^ distance; })
               : input;
  auto isAlways = [&](Value condition) {
    return b.invert(b.any(b.both(mask, b.invert(condition))));
  };
  switch (op.getIntrinsic()) {
  case Intrinsic::WaveActiveAllEqual:
    return isAlways(b.isEqual(input, b.getLane(input, b.getFirstLane(mask))));
  case Intrinsic::WaveActiveAllTrue:
    return isAlways(input);
  case Intrinsic::WaveActiveAnyTrue:
    return b.any(b.both(mask, input));
  case Intrinsic::WaveReadLaneAt:
    return readLanes(input, getScalar(op.getOperand(1)));
  case Intrinsic::WaveReadLaneFirst:
    return b.getLane(input, b.getFirstLane(mask));
  default:
    return nullptr;
  }
}

Leaves CPUConverter::convertWaveOp(IntrinsicOp op) {
  if (op.getIntrinsic() == Intrinsic::WaveBarrier)
    return {};
  if (op.getIntrinsic() == Intrinsic::WaveIsFirstLane)
    return {b.isEqual(getLaneIndex(), b.getFirstLane(mask))};
  Leaves results;
  if (op.getIntrinsic() == Intrinsic::WaveActiveBallot) {
    Value bits = b.getBits(b.both(mask, getScalar(op.getOperand(0))));
    for (unsigned first : {0, 32, 64, 96})
      results.push_back(
          first < b.lanes
              ? b.resize(b.apply<LLVM::LShrOp>(
                             bits, b.getInteger(bits.getType(), first)),
                         32)
              : b.getInt32(0));
    return results;
  }
  for (Value input : get(op.getOperand(0)))
    results.push_back(convertWaveOp(op, input));
  return results.front() ? results : Converter::convertTargetOp(op);
}

Leaves CPUConverter::convertTargetOp(Operation *op) {
  auto intrinsic = dyn_cast<IntrinsicOp>(op);
  if (!intrinsic)
    return Converter::convertTargetOp(op);

  switch (intrinsic.getIntrinsic()) {
  case Intrinsic::getRealtimeClock:
  case Intrinsic::getWaveClock:
    return splitClock(op, b.callIntrinsic("readcyclecounter", b.getI64Type()));
  case Intrinsic::DeviceMemoryBarrier:
  case Intrinsic::AllMemoryBarrier:
  case Intrinsic::DeviceMemoryBarrierWithGroupSync:
  case Intrinsic::AllMemoryBarrierWithGroupSync:
    LLVM::FenceOp::create(b, LLVM::AtomicOrdering::seq_cst, StringAttr());
    [[fallthrough]];
  case Intrinsic::GroupMemoryBarrier:
  case Intrinsic::GroupMemoryBarrierWithGroupSync:
    if (isGroupSync(op) && getWaveCount() > 1)
      suspend(/*isFinal=*/false);
    return {};
  default:
    return Converter::convertTargetOp(op);
  }
}
