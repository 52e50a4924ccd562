// Converts wave operations to a warp's votes and shuffles.

#include "Kernel.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::to_llvm;

bool to_llvm::needsReconvergence(Operation *module) {
  return containsOp<IntrinsicOp>(module, [](IntrinsicOp op) {
    return op.getInfo().usesWave &&
           op.getInfo().effect != IntrinsicEffect::Pure &&
           !op->hasAttr(anyLanesAttrName);
  });
}

/// The lanes that run `op` together, as bits.
Value PTXConverter::getMembers(Operation *op) {
  return uniformity.isConverged(op)
             ? b.getInt32(-1)
             : b.callIntrinsic("nvvm.activemask", b.getI32Type());
}

/// The hardware need not bring together again the lanes that leave a branch, a
/// loop or a function at different times, so they wait for each other.
void PTXConverter::surround(Operation *op, function_ref<void()> convert) {
  auto call = dyn_cast<CallOp>(op);
  if (!(isa<ConditionalOpInterface>(op) ? reconverges : usesWaves) ||
      hasOuterExit(op) ||
      !uniformity.isDivergent(call ? call.lookupCallee(output.sourceSymbols)
                                   : op))
    return convert();
  Value members = getMembers(op);
  convert();
  b.callIntrinsic("nvvm.bar.warp.sync", nullptr, members);
}

static Value getLowestBit(to_llvm::Builder &b, Value bits) {
  return LLVM::CountTrailingZerosOp::create(b, bits.getType(), bits,
                                            /*is_zero_poison=*/false);
}

Value PTXConverter::shuffle(StringRef mode, Value members, Value value,
                            Value lane) {
  Type type = value.getType();
  unsigned width = type.getIntOrFloatBitWidth();
  auto move = [&](Value bits) {
    Value word = b.callIntrinsic(
        "nvvm.shfl.sync." + mode + ".i32", b.getI32Type(),
        {members, b.resize(bits, 32), lane, b.getInt32(warpSize - 1)});
    return b.resize(word, width);
  };
  Value bits = b.reinterpret(value, b.getIntegerType(width));
  Value moved = move(bits);
  if (width == 64) {
    Value high = move(b.apply<LLVM::LShrOp>(bits, b.getInt64(32)));
    moved =
        b.apply<LLVM::OrOp>(moved, b.apply<LLVM::ShlOp>(high, b.getInt64(32)));
  }
  return b.reinterpret(moved, type);
}

/// A null `lane` is the first one that is active.
Leaves PTXConverter::shuffleAll(StringRef mode, IntrinsicOp op, Value lane) {
  Value members = getMembers(op);
  if (!lane)
    lane = getLowestBit(b, members);
  return llvm::map_to_vector<4>(get(op.getOperand(0)), [&](Value leaf) {
    return shuffle(mode, members, leaf, lane);
  });
}

Leaves PTXConverter::reduceWholeWarp(Reduction kind, Leaves leaves) {
  for (unsigned distance = 1; distance < warpSize; distance *= 2)
    for (Value &leaf : leaves)
      leaf = b.combine(
          kind, leaf,
          shuffle("bfly", b.getInt32(-1), leaf, b.getInt32(distance)));
  return leaves;
}

/// Merges blocks of lanes in pairs. Every active lane of a block holds the
/// block's total, so its neighbours can read that from any of them.
Leaves PTXConverter::reduceAnyLanes(Reduction kind, Leaves leaves,
                                    Value members, bool isPrefix) {
  SmallVector<std::pair<Value, Value>> slots;
  for (Value leaf : leaves) {
    auto [total, prefix] = slots.emplace_back(b.allocate(leaf.getType()),
                                              b.allocate(leaf.getType()));
    LLVM::StoreOp::create(b, leaf, total);
    LLVM::StoreOp::create(b, b.getIdentity(kind, leaf.getType()), prefix);
  }
  Value lane = getLaneIndex();
  b.count(b.getInt32(0), b.getInt32(llvm::Log2_32(warpSize)), [&](Value step) {
    Value size = b.apply<LLVM::ShlOp>(b.getInt32(1), step);
    Value start = b.apply<LLVM::AndOp>(b.apply<LLVM::XOrOp>(lane, size),
                                       b.subtract(b.getInt32(0), size));
    Value skipped = getLowestBit(b, b.apply<LLVM::LShrOp>(members, start));
    Value exists = b.compare(LLVM::ICmpPredicate::ult, skipped, size);
    Value source = b.select(exists, b.add(start, skipped), lane);
    Value precedes =
        b.both(exists, b.compare(LLVM::ICmpPredicate::ult, start, lane));
    for (auto [leaf, slot] : llvm::zip(leaves, slots)) {
      auto merge = [&](Value into, Value other, Value condition) {
        Value own = LLVM::LoadOp::create(b, other.getType(), into);
        LLVM::StoreOp::create(
            b, b.select(condition, b.combine(kind, own, other), own), into);
      };
      Value other =
          shuffle("idx", members,
                  LLVM::LoadOp::create(b, leaf.getType(), slot.first), source);
      merge(slot.first, other, exists);
      if (isPrefix)
        merge(slot.second, other, precedes);
    }
  });
  for (auto [leaf, slot] : llvm::zip(leaves, slots))
    leaf = LLVM::LoadOp::create(b, leaf.getType(),
                                isPrefix ? slot.second : slot.first);
  return leaves;
}

Leaves PTXConverter::convertWaveOp(IntrinsicOp op) {
  if (std::optional<Reduction> kind = getReduction(op)) {
    Leaves in = get(op.getOperand(0));
    if (!isPrefix(op) && uniformity.isConverged(op))
      return reduceWholeWarp(*kind, in);
    Value members = getMembers(op);
    if (isPrefix(op))
      return reduceAnyLanes(*kind, in, members, /*isPrefix=*/true);
    return b.choose(
        b.compare(LLVM::ICmpPredicate::eq, members, b.getInt32(-1)),
        [&] { return reduceWholeWarp(*kind, in); },
        [&] { return reduceAnyLanes(*kind, in, members, /*isPrefix=*/false); });
  }
  if (unsigned distance = getExchangeDistance(op))
    return shuffleAll("bfly", op, b.getInt32(distance));
  auto vote = [&](StringRef kind, Type type, Value predicate) {
    return b.callIntrinsic("nvvm.vote." + kind + ".sync", type,
                           {getMembers(op), predicate});
  };
  switch (op.getIntrinsic()) {
  case Intrinsic::WaveBarrier:
    b.callIntrinsic("nvvm.bar.warp.sync", nullptr, getMembers(op));
    return {};
  case Intrinsic::WaveIsFirstLane: {
    Value first = getLowestBit(b, getMembers(op));
    return {b.compare(LLVM::ICmpPredicate::eq, getLaneIndex(), first)};
  }
  case Intrinsic::WaveActiveAllEqual: {
    Value first = shuffleAll("idx", op, nullptr).front();
    return {vote("all", b.getI1Type(),
                 b.isEqual(getScalar(op.getOperand(0)), first))};
  }
  case Intrinsic::WaveActiveAllTrue:
  case Intrinsic::WaveActiveAnyTrue:
    return llvm::map_to_vector<4>(get(op.getOperand(0)), [&](Value leaf) {
      return vote(op.getIntrinsic() == Intrinsic::WaveActiveAllTrue ? "all"
                                                                    : "any",
                  b.getI1Type(), leaf);
    });
  case Intrinsic::WaveActiveBallot:
    return {vote("ballot", b.getI32Type(), getScalar(op.getOperand(0))),
            b.getInt32(0), b.getInt32(0), b.getInt32(0)};
  case Intrinsic::WaveReadLaneAt:
    return shuffleAll("idx", op, b.resize(getScalar(op.getOperand(1)), 32));
  case Intrinsic::waveMatrixMultiplyAdd:
    return convertMatrixMultiply(op);
  case Intrinsic::waveMatrixMultiplyAddBFloat16:
  case Intrinsic::waveMatrixMultiplyAddBytes:
    return convertWordMultiply(op);
  case Intrinsic::waveLoadBlocks:
  case Intrinsic::waveLoadTransposedBlocks:
    return convertBlockLoad(op);
  case Intrinsic::WaveReadLaneFirst:
    return shuffleAll("idx", op, nullptr);
  default:
    return Converter::convertTargetOp(op);
  }
}
