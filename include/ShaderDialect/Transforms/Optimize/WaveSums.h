// Builds the ways in which a subgroup sums floats across its lanes.

#ifndef SHADERDIALECT_TRANSFORMS_OPTIMIZE_WAVESUMS_H
#define SHADERDIALECT_TRANSFORMS_OPTIMIZE_WAVESUMS_H

#include "ShaderDialect/Dialect/Ops.h"

namespace mlir::slangir {

using ValueList = SmallVector<Value>;

class WaveBuilder : public ImplicitLocOpBuilder {
public:
  static constexpr unsigned quadSize = 4;

  /// Transposed sums span `groupSize` neighbouring lanes.
  WaveBuilder(Location loc, Operation *before, unsigned groupSize)
      : ImplicitLocOpBuilder(loc, before), groupSize(groupSize),
        zero(getUnsigned(0)) {}

  Value getUnsigned(int64_t value);
  Value getBoolean(bool value);
  Value call(Intrinsic::ID intrinsic, Type type, ValueRange inputs = {});
  /// A null condition is true.
  Value both(Value lhs, Value rhs);
  ValueList choose(Value condition, function_ref<ValueList()> ifTrue,
                   function_ref<ValueList()> ifFalse);
  void when(Value condition, function_ref<void()> body);

  /// Null if there are no `keys`.
  Value areAllEqual(ArrayRef<Value> keys);
  /// Whether every lane of this one's group is active.
  Value isWhole();
  /// The lane's number within its group.
  Value getLaneInGroup();
  Value getLaneInQuad();

  /// The sum of each of `values` over the active lanes, and then whether this
  /// lane is the one to add them.
  ValueList sumAll(ArrayRef<Value> values);
  /// The same over each run of neighbouring lanes that have equal `keys`.
  ValueList sumRuns(ArrayRef<Value> keys, ArrayRef<Value> values);

  // The rest needs `isWhole`, and a power of two of values.

  /// Gives lane `i` the group's sum of `values[i]`, in one exchange for each
  /// value, where separate sums would take five. A null value is zero.
  Value sumTransposed(ArrayRef<Value> values);
  /// Arranges `factors` for any number of calls of `sumProducts`.
  ValueList spreadFactors(ArrayRef<Value> factors);
  /// The `sumTransposed` of `scale` times each factor, in a third of the
  /// exchanges. Over many scales, this is a matrix product.
  Value sumProducts(Value scale, ArrayRef<Value> spread);
  /// The `value` of lane `source` of this lane's quad.
  Value readInQuad(Value value, size_t source);
  /// Gives lane `i` of a quad, at `j`, what its lane `j` has at `i`.
  ValueList transposeQuads(ArrayRef<Value> values);

private:
  Value getShared(Value &known, function_ref<Value()> build);
  Value getLane();
  Value lacksLaneBit(unsigned bit);
  Value readInWhole(Value value, Value source);
  Value exchange(Value value, unsigned distance);
  Value sumRepeats(Value sum, unsigned period);
  Value getBallotWord(Value condition);

  unsigned groupSize;
  /// The first value that is built.
  Value zero;
  Value laneIndex;
  /// The lane to exchange with, at each distance.
  std::array<Value, 32> partners;
};

} // namespace mlir::slangir

#endif // SHADERDIALECT_TRANSFORMS_OPTIMIZE_WAVESUMS_H
