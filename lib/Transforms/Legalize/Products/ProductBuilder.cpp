// Builds what the products on tensor cores and the others have in common.

#include "ProductBuilder.h"

#include "../Editing.h"
#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/ResourceOps.h"
#include "ShaderDialect/Transforms/Optimize/Accumulation.h"

using namespace mlir;
using namespace mlir::slangir;

bool slangir::takesHalves(Operation *op) {
  return op->getOperand(1).getType().isF16();
}

//===----------------------------------------------------------------------===//
// The pool
//===----------------------------------------------------------------------===//

void ProductBuilder::addWeights(MatrixProductOp user, Value ref,
                                bool isSpeculated) {
  Weights::Use use = ref == user.getBias() ? Weights::Use::Bias
                     : takesHalves(user)   ? Weights::Use::Tiles
                                           : Weights::Use::Floats;
  bool isRounded = user.getRounded() && !takesHalves(user);
  // An input is skipped together with the row of the copy that it multiplies.
  bool isTransposed = user.getSkipsZeros();
  MatrixPlace place = MatrixPlace::of(ref);
  auto known = llvm::find_if(allWeights, [&](const Weights &weights) {
    return weights.use == use && weights.isRounded == isRounded &&
           (weights.place == place.transpose() ||
            (weights.place == place && !isTransposed));
  });
  if (known == allWeights.end()) {
    MatrixPlace copied = isTransposed ? place.transpose() : place;
    allWeights.push_back({copied,
                          copied.build(*this).getDefiningOp<MatrixRefOp>(), use,
                          isRounded});
    known = std::prev(allWeights.end());
  }
  known->isSpeculated &= isSpeculated;
  views[{user, ref}] = {&*known, isTransposed || known->place != place};
}

SmallVector<Weights *>
ProductBuilder::allocate(int64_t cells, int64_t leastStage, int64_t mostStage,
                         function_ref<int64_t(Weights &)> measure) {
  SmallVector<Weights *> copied;
  for (Weights &weights : allWeights) {
    int64_t end = stageStart + measure(weights);
    if (end + leastStage > cells)
      continue;
    weights.start = std::exchange(stageStart, end);
    copied.push_back(&weights);
  }
  stageCells = std::min(mostStage, cells - stageStart);
  if (int64_t size = stageStart + stageCells)
    pool = addMemory("groupMatrices", ArrayType::get(getCellType(), size));
  return copied;
}

Value ProductBuilder::getComponent(Value vector, int64_t index) {
  if (auto parts = vector.getDefiningOp<ConstructOp>())
    return parts.getOperand(index);
  return ExtractOp::create(*this, vector, PathStep(index));
}

Value ProductBuilder::makeVector(ValueRange components) {
  return ConstructOp::create(
      *this, VecType::get(components.front().getType(), std::ssize(components)),
      components);
}

//===----------------------------------------------------------------------===//
// Matrices in buffers
//===----------------------------------------------------------------------===//

static Index toIndex(Value value) {
  std::optional<int64_t> constant = getConstantInteger(value);
  return constant ? Index(*constant) : Index(value);
}

Value ProductBuilder::getIndex(MatrixRefOp matrix, Index row, Index column) {
  Index down = multiply(row, toIndex(matrix.getRowStep()));
  Index start = add(toIndex(matrix.getFirst()), down);
  return toValue(add(start, multiply(column, toIndex(matrix.getColumnStep()))));
}

Value ProductBuilder::isWithin(MatrixRefOp matrix, Index row, Index column) {
  Value hasRow = isLess(row, matrix.getRows());
  return both(hasRow, isLess(column, matrix.getColumns()));
}

Value ProductBuilder::loadWeight(Weights &weights, Index row, Index column,
                                 bool mayPad, bool isInPlace) {
  MatrixRefOp matrix = weights.matrix;
  Value index = getIndex(matrix, row, column);
  Value exists = mayPad ? isWithin(matrix, row, column) : nullptr;
  if (weights.isSpeculated && !isInPlace) {
    bool countsBytes =
        matrix.getBuffer().getType().getKind() == BufferKind::ByteAddress;
    Value length = BufferLengthOp::create(*this, matrix.getBuffer()).getCount();
    exists = both(exists, isLess(divide(index, countsBytes ? 4 : 1), length));
  }
  auto load = [&]() -> ValueList {
    Value weight = LoadOp::create(
        *this, BufferRefOp::create(*this, RefType::get(matrix.getNumberType()),
                                   matrix.getBuffer(), index));
    if (weights.isRounded)
      weight = convert(*this, getLoc(), weight, getF16Type());
    return {convert(*this, getLoc(), weight, getF32Type())};
  };
  return choose(exists, load, [&]() -> ValueList {
    return {createZero(*this, getLoc(), getF32Type())};
  })[0];
}

void ProductBuilder::addToMatrix(Value ref, Index row, Index column,
                                 Value sum) {
  auto matrix = ref.getDefiningOp<MatrixRefOp>();
  // Nothing is added where no thread came, so the buffer need not be there.
  Value matters = isNonzero(*this, sum);
  when(both(matters, isWithin(matrix, row, column)), [&] {
    Type type = matrix.getNumberType();
    Value place =
        BufferRefOp::create(*this, RefType::get(type), matrix.getBuffer(),
                            getIndex(matrix, row, column));
    AtomicOp::create(*this, type, AtomicKind::Add, place,
                     convert(*this, getLoc(), sum, type))
        ->setAttr(ownPlaceAttrName, getUnitAttr());
  });
}

//===----------------------------------------------------------------------===//
// Control
//===----------------------------------------------------------------------===//

void ProductBuilder::repeat(int64_t end, bool unrolls,
                            function_ref<void(Index)> visit) {
  if (!unrolls && end > 1)
    return count(0, end, 1, visit);
  for (int64_t index : llvm::seq(end))
    visit(index);
}
