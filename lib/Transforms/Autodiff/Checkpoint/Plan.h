// Chooses which of a frame's values to store, and which to compute again.
//
// The reverse sweep needs some values. Each is either stored, at a price by its
// size, or recomputed, at its op's price, which makes the op's operands needed
// in turn. In a graph with an edge for each price, the cheapest choice is a
// minimum cut.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_CHECKPOINT_PLAN_H
#define SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_CHECKPOINT_PLAN_H

#include "Costs.h"
#include "Frame.h"

namespace mlir::slangir::autodiff {

/// The price of storing four bytes, in scalar instructions.
enum class StorePrice : uint16_t {
  /// A register that stays occupied until the reverse sweep.
  Register = 16,
  /// A store and a load of an array in local memory.
  Tape = 64,
  /// The tape does not fit, so nearly any recomputation that shrinks it pays.
  Scarce = 4096,
};

struct Plan {
  Slice recomputed;
  SmallVector<Value> stored;
  int64_t cost;

  uint64_t getStoredBytes() const;
};

/// Whether a variable can hold a `type`.
bool isStorable(Type type);

Plan makePlan(Context &context, Hazards &hazards, Costs &costs,
              const Frame &frame, StorePrice price);

} // namespace mlir::slangir::autodiff

#endif // SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_CHECKPOINT_PLAN_H
