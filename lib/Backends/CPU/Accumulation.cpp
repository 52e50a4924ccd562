// Gathers the sums that nothing reads in a cache of the thread's own. An atomic
// addition of floats is a slow loop on a CPU, and the cores would fight over
// each cache line of a shared gradient.
//
// The cache is direct-mapped. A line is added to memory when another takes its
// place, and when the kernel returns.

#include "Kernel.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::to_llvm;

static constexpr int64_t lineFloats = 16, lineBytes = 4 * lineFloats;
static constexpr int64_t cachedLines = 2048;
/// The address of each line in memory, or zero, comes after all the sums.
static constexpr int64_t tagsOffset = cachedLines * lineBytes;
static constexpr int64_t tagBytes = 8;

static Value getSlot(to_llvm::Builder &b, Value address) {
  return b.apply<LLVM::URemOp>(
      b.apply<LLVM::UDivOp>(address, b.getInt64(lineBytes)),
      b.getInt64(cachedLines));
}

static Value getTag(to_llvm::Builder &b, Value cache, Value slot) {
  return b.advance(b.advance(cache, tagsOffset),
                   b.multiply(slot, b.getInt64(tagBytes)));
}

/// Builds `evict(cache, slot, newTag)`, which leaves the slot's sums zero.
uint64_t CPUConverter::defineCache() {
  Type pointer = b.getPointerType(), word = b.getI64Type(),
       real = b.getF32Type();
  evict = output.addFunction("evict", nullptr, {pointer, word, word});
  evict.setNoInline(true);
  b.startFunction(evict);
  Value cache = evict.getArgument(0), slot = evict.getArgument(1);
  Value sums = b.advance(cache, b.multiply(slot, b.getInt64(lineBytes)));
  Value tag = getTag(b, cache, slot), line = LLVM::LoadOp::create(b, word, tag);
  Value zeros = b.getZero(VectorType::get(lineFloats, real));
  b.when(b.isNonzero(line), [&] {
    // The rest of a line may lie outside the buffer.
    Value isUsed =
        b.compare(LLVM::FCmpPredicate::une,
                  LLVM::LoadOp::create(b, zeros.getType(), sums), zeros);
    b.forEachBit(
        LLVM::BitcastOp::create(b, b.getIntegerType(lineFloats), isUsed),
        [&](Value index) {
          Value offset = b.multiply(b.resize(index, 64), b.getInt64(4));
          LLVM::AtomicRMWOp::create(
              b, LLVM::AtomicBinOp::fadd,
              LLVM::IntToPtrOp::create(b, pointer, b.add(line, offset)),
              LLVM::LoadOp::create(b, real, b.advance(sums, offset)),
              LLVM::AtomicOrdering::monotonic);
        });
  });
  LLVM::StoreOp::create(b, zeros, sums);
  LLVM::StoreOp::create(b, evict.getArgument(2), tag);
  // An atomic waits for its line, so a scatter asks for that well ahead.
  LLVM::Prefetch::create(
      b, LLVM::IntToPtrOp::create(b, pointer, evict.getArgument(2)),
      /*rw=*/1, /*hint=*/2, /*cache=*/1);
  LLVM::ReturnOp::create(b, ValueRange());
  return tagsOffset + cachedLines * tagBytes;
}

Value CPUConverter::getCache() {
  return b.advance(ambient[WorkgroupMemory], static_cast<int64_t>(cacheOffset));
}

void CPUConverter::clearCache() {
  LLVM::MemsetOp::create(b, b.advance(getCache(), tagsOffset),
                         b.getZero(b.getI8Type()),
                         b.getInt64(cachedLines * tagBytes),
                         /*isVolatile=*/false);
}

void CPUConverter::flushCache() {
  b.count(b.getInt64(0), b.getInt64(cachedLines), [&](Value slot) {
    Value line =
        LLVM::LoadOp::create(b, b.getI64Type(), getTag(b, getCache(), slot));
    b.when(b.isNonzero(line), [&] {
      LLVM::CallOp::create(b, evict,
                           ValueRange{getCache(), slot, b.getInt64(0)});
    });
  });
}

/// Makes room for `address` in the cache, and returns where its sum is.
Value CPUConverter::findInCache(Value address) {
  Value cache = getCache(), slot = getSlot(b, address);
  Value line = b.apply<LLVM::AndOp>(address, b.getInt64(-lineBytes));
  Value held = LLVM::LoadOp::create(b, b.getI64Type(), getTag(b, cache, slot));
  b.when(
      b.invert(b.isEqual(held, line)),
      [&] { LLVM::CallOp::create(b, evict, ValueRange{cache, slot, line}); },
      /*isRare=*/true);
  return b.advance(cache,
                   b.apply<LLVM::URemOp>(address, b.getInt64(tagsOffset)));
}

bool CPUConverter::accumulate(const Place &place, Value addresses, Value active,
                              Value addend) {
  auto toInteger = [&](Value pointer) {
    return LLVM::PtrToIntOp::create(b, b.getI64Type(), pointer);
  };
  auto addTo = [&](Value sums, Value value) {
    Value earlier = LLVM::LoadOp::create(b, value.getType(), sums, 4);
    LLVM::StoreOp::create(b, b.apply<LLVM::FAddOp>(earlier, value), sums, 4);
  };
  auto addEach = [&] {
    auto addLane = [&](Value lane) {
      addTo(findInCache(toInteger(b.getLane(addresses, lane))),
            b.getLane(addend, lane));
    };
    if (isVector(addresses))
      b.forEachLane(active, addLane);
    else
      b.when(active, [&] { addLane(nullptr); });
    return Leaves();
  };
  if (place.laneStride != 4 || place.laneOffsets || isVector(place.base) ||
      b.lanes > lineFloats) {
    addEach();
    return true;
  }
  // Neighbours span two lines at most, which are side by side in the cache too,
  // except at its end.
  Value first = toInteger(b.getLane(addresses, b.getInt32(0)));
  Value fits =
      b.both(b.compare(LLVM::ICmpPredicate::ne, getSlot(b, first),
                       b.getInt64(cachedLines - 1)),
             b.compare(LLVM::ICmpPredicate::uge, first, b.getInt64(lineBytes)));
  b.choose(
      fits,
      [&] {
        findInCache(b.add(first, b.getInt64(4 * (b.lanes - 1))));
        addTo(findInCache(first),
              b.select(active, addend, b.getZero(b.getF32Type())));
        return Leaves();
      },
      addEach);
  return true;
}
