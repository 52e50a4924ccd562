// How a loop spends its memory on a tape and on snapshots.
//
// The iterations are cut into windows, and the tape holds one window. The
// primal leaves the last one in it. For each earlier window, the reverse sweep
// refills the tape by replaying the loop from a snapshot of its state at the
// start of a window.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_CHECKPOINT_SCHEDULE_H
#define SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_CHECKPOINT_SCHEDULE_H

#include <cstdint>
#include <optional>

namespace mlir::slangir::autodiff {

struct LoopDemand {
  /// The bytes that one iteration puts on the tape.
  uint64_t iterationBytes;
  /// The bytes of one snapshot.
  uint64_t stateBytes;
  /// The most iterations, where that is proven.
  std::optional<uint64_t> bound;
  /// The most iterations that `[MaxIters]` allows.
  std::optional<uint64_t> hint;
};

struct Schedule {
  enum class Kind : uint8_t {
    /// The tape holds every iteration.
    Whole,
    /// The loop cannot be replayed; past the tape, its gradients are NaN.
    Capped,
    /// Each window but the last has a snapshot, or the loop has no state.
    EveryWindow,
    /// The snapshot of window w goes in slot k, where k is the number of
    /// trailing zero bits of w. The slots then always hold the windows that
    /// result from clearing the low bits of the current one, so reversing n
    /// windows replays n log n of them. All larger k share the last slot; once
    /// that is overwritten, a replay starts from the loop's initial values.
    Binary,
  };

  Kind kind;
  /// The iterations that the tape holds.
  uint64_t window;
  uint64_t snapshots = 0;

  bool replays() const {
    return kind == Kind::EveryWindow || kind == Kind::Binary;
  }
};

/// The schedule of a loop that can be replayed: the fastest within `budget`
/// bytes, or else the smallest.
Schedule chooseSchedule(const LoopDemand &demand, uint64_t budget);

} // namespace mlir::slangir::autodiff

#endif // SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_CHECKPOINT_SCHEDULE_H
