// How a loop spends its memory on a tape and on snapshots.

#include "Schedule.h"

#include "llvm/ADT/bit.h"
#include "llvm/Support/MathExtras.h"

#include <algorithm>

namespace mlir::slangir::autodiff {

/// A longer window saves little more replay, and strains the cache.
static constexpr uint64_t longestWindow = 256;
/// With these, replay is n log n up to 2^15 windows.
static constexpr uint64_t mostSnapshots = 16;
/// A loop seldom overruns its `[MaxIters]`, so it spares fewer bytes for that.
static constexpr uint64_t mostSnapshotsWithHint = 8;

/// A GPU's first cache has about this much for each thread that it runs. A tape
/// is written and read again for every window, and a snapshot only once, so a
/// byte of tape beyond that costs as much as several of snapshots.
static constexpr uint64_t cachedBytes = 512, uncachedPrice = 4;

/// The cheapest schedule with a snapshot for each window, which replays the
/// loop once, if one fits.
static std::optional<Schedule>
snapshotEveryWindow(const LoopDemand &demand, uint64_t bound, uint64_t budget) {
  std::optional<Schedule> best;
  uint64_t leastCost = std::numeric_limits<uint64_t>::max();
  for (uint64_t window = 1; window <= bound; ++window) {
    uint64_t tapeBytes = window * demand.iterationBytes;
    if (tapeBytes > budget || tapeBytes >= leastCost)
      break;
    uint64_t snapshots = llvm::divideCeil(bound, window) - 1;
    uint64_t bytes =
        llvm::SaturatingMultiplyAdd(snapshots, demand.stateBytes, tapeBytes);
    uint64_t uncached = tapeBytes - std::min(tapeBytes, cachedBytes);
    uint64_t cost =
        llvm::SaturatingMultiplyAdd(uncached, uncachedPrice - 1, bytes);
    if (bytes <= budget && cost < leastCost) {
      leastCost = cost;
      best = {Schedule::Kind::EveryWindow, window, snapshots};
    }
  }
  return best;
}

Schedule chooseSchedule(const LoopDemand &demand, uint64_t budget) {
  uint64_t iterationBytes = std::max<uint64_t>(demand.iterationBytes, 1);
  uint64_t stateBytes = demand.stateBytes;
  auto fits = [&](std::optional<uint64_t> iterations) {
    return iterations &&
           *iterations <= std::max<uint64_t>(budget / iterationBytes, 1);
  };
  if (demand.bound && fits(demand.bound))
    return {Schedule::Kind::Whole, std::max<uint64_t>(*demand.bound, 1)};
  if (demand.bound && stateBytes > 0 && !fits(demand.hint))
    if (auto schedule = snapshotEveryWindow(demand, *demand.bound, budget))
      return *schedule;

  uint64_t window = demand.hint.value_or(1);
  uint64_t slots = fits(demand.hint) ? mostSnapshotsWithHint : mostSnapshots;
  if (!fits(demand.hint)) {
    uint64_t forSnapshots = std::min(budget / 2, slots * stateBytes);
    window = llvm::bit_floor(std::clamp<uint64_t>(
        (budget - forSnapshots) / iterationBytes, 1, longestWindow));
  }
  if (stateBytes == 0)
    return {Schedule::Kind::EveryWindow, window};
  uint64_t left = budget - std::min(budget, window * iterationBytes);
  if (demand.bound)
    slots = std::min<uint64_t>(
        slots, llvm::Log2_64_Ceil(llvm::divideCeil(*demand.bound, window)) + 1);
  return {Schedule::Kind::Binary, window, std::min(slots, left / stateBytes)};
}

} // namespace mlir::slangir::autodiff
