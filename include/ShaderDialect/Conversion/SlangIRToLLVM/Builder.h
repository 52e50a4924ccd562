// Builds LLVM ops on the values of a subgroup. A scalar is the same in every
// lane, and a vector has an element for each lane. Where the hardware runs the
// lanes, as a GPU does, there is one lane and every value is a scalar.

#ifndef SHADERDIALECT_CONVERSION_SLANGIRTOLLVM_BUILDER_H
#define SHADERDIALECT_CONVERSION_SLANGIRTOLLVM_BUILDER_H

#include "ShaderDialect/Conversion/SlangIRToLLVM/Waves.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

namespace mlir::slangir::to_llvm {

/// The scalars of a slangir value in order, with a matrix's rows first.
using Leaves = SmallVector<Value, 4>;

inline bool isVector(Value value) { return isa<VectorType>(value.getType()); }

/// A vector of integers in which lane `i` holds `first + i * stride`.
struct Progression {
  Value first;
  int64_t stride = 0;
  /// Whether the stride is 1 and `first` is a multiple of the number of lanes,
  /// so that no lane wraps.
  bool isExact = false;
};

class Builder : public ImplicitLocOpBuilder {
public:
  Builder(Location loc, unsigned lanes)
      : ImplicitLocOpBuilder(loc, loc.getContext()), lanes(lanes) {}

  const unsigned lanes;

  /// Starts the body of `function`, after a block for constants and variables.
  void startFunction(LLVM::LLVMFuncOp function);

  Type getPointerType(unsigned space = 0);
  /// The type that holds a `scalar` for each lane.
  Type widen(Type scalar) const;
  /// `scalar`, widened if `shape` is a vector.
  Type getTypeLike(Type scalar, Value shape) const;

  Value getConstant(TypedAttr value);
  Value getInteger(Type type, int64_t value);
  Value getInt32(int64_t value) { return getInteger(getI32Type(), value); }
  Value getInt64(int64_t value) { return getInteger(getI64Type(), value); }
  Value getBoolean(bool value) { return getInteger(getI1Type(), value); }
  Value getZero(Type type);
  /// `stride` times each lane's number.
  Value getLaneNumbers(Type type, int64_t stride = 1);

  /// A vector with the scalar `value` in each lane. A vector stays as it is.
  Value broadcast(Value value);
  /// Broadcasts all of `values` if one is a vector.
  void unify(MutableArrayRef<Value> values);
  Value getLane(Value value, Value lane);
  /// A mask as an integer with a bit for each lane.
  Value getBits(Value mask);
  Value any(Value mask);
  Value getFirstLane(Value mask);

  template <typename Op, typename... Values>
  Value apply(Values... operands) {
    Value all[] = {operands...};
    unify(all);
    return std::apply([&](auto... each) { return Op::create(*this, each...); },
                      std::to_array(all));
  }
  /// These three keep track of progressions.
  Value add(Value lhs, Value rhs);
  Value subtract(Value lhs, Value rhs);
  Value multiply(Value lhs, Value rhs);
  Value compare(LLVM::ICmpPredicate predicate, Value lhs, Value rhs);
  Value compare(LLVM::FCmpPredicate predicate, Value lhs, Value rhs);
  Value isEqual(Value lhs, Value rhs);
  Value isNonzero(Value integer);
  Value select(Value condition, Value lhs, Value rhs);
  Value invert(Value value);
  /// `lhs && rhs`, where null is true. Unlike `and`, it ignores poison in the
  /// lanes that `lhs` excludes.
  Value both(Value lhs, Value rhs);
  /// Truncates or extends an integer.
  Value resize(Value value, unsigned width, bool isSigned = false);
  Value reinterpret(Value value, Type scalar);
  /// The address `bytes` on from `pointer`.
  Value advance(Value pointer, Value bytes);
  Value advance(Value pointer, int64_t bytes);
  /// Calls an intrinsic of LLVM's. A null `result` is `void`.
  Value callIntrinsic(const Twine &name, Type result, ValueRange operands = {});

  /// The value that changes nothing when it is combined with another.
  Value getIdentity(Reduction kind, Type scalar);
  Value combine(Reduction kind, Value lhs, Value rhs);
  /// Combines all the lanes of `vector`, in pairs.
  Value reduce(Reduction kind, Value vector);

  /// The progression of a vector, if known; a scalar has the stride 0.
  std::optional<Progression> getProgression(Value value) const;
  Value createProgression(Progression progression);

  /// Stack memory that lasts as long as the function runs.
  Value allocate(uint64_t bytes, unsigned alignment);
  Value allocate(Type type);

  Block *addBlock(TypeRange arguments = {});
  void branch(Block *to, ValueRange arguments = {});
  void branch(Value condition, Block *ifTrue, Block *ifFalse);
  void branchRarely(Value condition, Block *ifTrue, Block *ifFalse);
  /// A null condition is true. Returns what the body that ran returned.
  Leaves choose(Value condition, function_ref<Leaves()> ifTrue,
                function_ref<Leaves()> ifFalse);
  void when(Value condition, function_ref<void()> body, bool isRare = false);
  /// Counts from `begin` up to `end`, which is greater.
  void count(Value begin, Value end, function_ref<void(Value)> body);
  /// Runs `body` for each lane of `mask`, in order.
  void forEachLane(Value mask, function_ref<void(Value)> body);
  void forEachBit(Value bits, function_ref<void(Value)> body);

private:
  Value createInPrologue(function_ref<Value()> create);

  Block *prologue = nullptr;
  DenseMap<Attribute, Value> constants;
  DenseMap<Value, Progression> progressions;
};

} // namespace mlir::slangir::to_llvm

#endif // SHADERDIALECT_CONVERSION_SLANGIRTOLLVM_BUILDER_H
