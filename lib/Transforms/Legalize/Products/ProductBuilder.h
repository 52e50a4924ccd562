// Builds the code for an entry point's products.
//
// One pool of groupshared memory, in *cells* of 16 bytes, holds a copy of each
// matrix that fits. After those comes the *stage*, through which the threads
// show each other the factors of an outer product.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_PRODUCTS_PRODUCTBUILDER_H
#define SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_PRODUCTS_PRODUCTBUILDER_H

#include "../Workgroups/WorkgroupBuilder.h"
#include "Terms.h"

#include <deque>

namespace mlir::slangir {

inline constexpr int64_t cellBytes = 16, cellFloats = 4;

inline int64_t countChunks(size_t numbers, int64_t chunk) {
  return static_cast<int64_t>(llvm::divideCeil(numbers, chunk));
}

/// Whether the product or outer product `op` is for tensor cores.
bool takesHalves(Operation *op);

/// A matrix that products read.
struct Weights {
  /// Each has its own layout of the copy. The last two are for tensor cores.
  enum class Use : uint8_t { Floats, Tiles, Bias };

  MatrixPlace place;
  /// In the prologue.
  MatrixRefOp matrix;
  Use use = Use::Floats;
  bool isRounded = false;
  /// Whether a load needs a test of its index, since the source might not have
  /// made it.
  bool isSpeculated = true;
  /// The first cell of its copy, if there is one.
  std::optional<int64_t> start;
};

/// The matrix of a product, which may be the transpose of `weights`.
struct WeightsView {
  Weights *weights = nullptr;
  bool isTransposed = false;
};

class ProductBuilder : public WorkgroupBuilder {
public:
  using WorkgroupBuilder::WorkgroupBuilder;

  /// Registers the matrix `ref` for `user`. Call this before `allocate`.
  void addWeights(MatrixProductOp user, Value ref, bool isSpeculated);
  /// Of `cells`, the stage gets `leastStage`, the copies what they need, and
  /// the stage the rest up to `mostStage`. Returns the matrices to copy.
  SmallVector<Weights *> allocate(int64_t cells, int64_t leastStage,
                                  int64_t mostStage,
                                  function_ref<int64_t(Weights &)> measure);
  WeightsView getWeights(Value ref, Operation *user) const {
    return views.at({user, ref});
  }

  Value getCell(Index cell) { return getPart(pool, cell); }
  Value getWord(Index cell, Index word) { return getPart(pool, {cell, word}); }
  Type getCellType() { return VecType::get(getF32Type(), cellFloats); }
  Value getComponent(Value vector, int64_t index);
  Value makeVector(ValueRange components);

  /// A weight as an `f32`. With `mayPad`, it is zero outside the matrix.
  /// `isInPlace` says that the source made the load here too.
  Value loadWeight(Weights &weights, Index row, Index column, bool mayPad,
                   bool isInPlace = false);
  /// Adds `sum` to the matrix `ref`, unless the place is outside it.
  void addToMatrix(Value ref, Index row, Index column, Value sum);
  /// Builds `visit` for each number below `end`, in a loop unless `unrolls`.
  void repeat(int64_t end, bool unrolls, function_ref<void(Index)> visit);

  int64_t stageStart = 0, stageCells = 0;
  /// A thread's registers for sums that wait for the epilogue.
  int64_t keptSums = 0;

private:
  Value getIndex(MatrixRefOp matrix, Index row, Index column);
  Value isWithin(MatrixRefOp matrix, Index row, Index column);

  GlobalOp pool;
  std::deque<Weights> allWeights;
  DenseMap<std::pair<Operation *, Value>, WeightsView> views;
};

} // namespace mlir::slangir

#endif // SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_PRODUCTS_PRODUCTBUILDER_H
