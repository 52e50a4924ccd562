// Computes products of halves on tensor cores. Intrinsics.td defines blocks and
// tiles. A warp's 32 vectors are two rows of tiles, which are its two *steps*.

#include "TensorProducts.h"

#include "../Editing.h"
#include "ShaderDialect/Dialect/Constants.h"

using namespace mlir;
using namespace mlir::slangir;

static constexpr int64_t lanes = 32, quad = WaveBuilder::quadSize;
static constexpr int64_t blockSide = Fragments::columns, tileSide = 16;
static constexpr int64_t blockCells = 8, tileCells = 32, warpSteps = 2;
/// The registers that a thread may spend on sums that wait for the epilogue.
static constexpr int64_t mostKeptSums = 128;
/// A loop would keep the factors in registers through all of its turns.
static constexpr int64_t mostUnrolledTurns = 4;

static int64_t countTiles(size_t numbers) {
  return countChunks(numbers, tileSide);
}

static Value toWord(ProductBuilder &b, Value pair) {
  return BitcastOp::create(b, b.thread.getType(), pair);
}

namespace {
/// The left operand of `waveMatrixMultiplyAdd` has the blocks of a tile by
/// columns. By rows, they are two right operands, in neighbouring registers.
enum class BlockOrder : uint8_t { ByColumns, ByRows };
} // namespace

/// The cell of a tile that this lane names in `loadTile`.
static Index getLaneCell(ProductBuilder &b, BlockOrder order, bool transposes) {
  if (transposes == (order == BlockOrder::ByRows))
    return b.modulo(b.thread, lanes);
  Index block = b.divide(b.thread, blockCells);
  Index across = b.multiply(b.modulo(block, 2), 2);
  Index swapped = b.add(across, b.modulo(b.divide(block, 2), 2));
  Index first = b.multiply(swapped, blockCells);
  return b.add(first, b.modulo(b.thread, blockCells));
}

static ValueList loadTile(ProductBuilder &b, Index cell, bool transposes) {
  Value blocks = b.call(transposes ? Intrinsic::waveLoadTransposedBlocks
                                   : Intrinsic::waveLoadBlocks,
                        VecType::get(b.thread.getType(), 4), b.getCell(cell));
  return llvm::map_to_vector(
      llvm::seq(4), [&](int block) { return b.getComponent(blocks, block); });
}

/// Adds `lhs` times the transpose of the upper or lower `half` of `rhs`.
static Value multiplyAdd(ProductBuilder &b, ArrayRef<Value> lhs,
                         ArrayRef<Value> rhs, int64_t half, Value sums) {
  return b.call(
      Intrinsic::waveMatrixMultiplyAdd, sums.getType(),
      {b.makeVector(lhs), b.makeVector(rhs.slice(2 * half, 2)), sums});
}

/// For each step, the tiles of the warp's `scalars`.
static std::array<SmallVector<ValueList>, warpSteps>
getTiles(ProductBuilder &b, Fragments &fragments, ValueRange scalars,
         Operation *user) {
  std::array<SmallVector<ValueList>, warpSteps> tiles;
  Value zero = createZero(b, b.getLoc(), VecType::get(b.getF16Type(), 2));
  for (int64_t block : llvm::seq(2 * countTiles(scalars.size()))) {
    Fragment fragment(quad, zero);
    if (block * blockSide < std::ssize(scalars))
      fragment = fragments.get(
          scalars.drop_front(block * blockSide).take_front(blockSide), user);
    for (auto [row, pair] : llvm::enumerate(fragment)) {
      tiles[row / 2].resize(block / 2 + 1);
      tiles[row / 2].back().push_back(toWord(b, pair));
    }
  }
  return tiles;
}

//===----------------------------------------------------------------------===//
// Products
//===----------------------------------------------------------------------===//

/// Two neighbours in a row of `weights`, or of their transpose, as a word.
static Value loadPair(ProductBuilder &b, Weights &weights, Index row,
                      Index column, bool transposes) {
  bool mayPad = weights.matrix.getRows() % tileSide != 0 ||
                weights.matrix.getColumns() % tileSide != 0;
  ValueList numbers;
  for (Index each : {column, b.add(column, 1)})
    numbers.push_back(transposes ? b.loadWeight(weights, each, row, mayPad)
                                 : b.loadWeight(weights, row, each, mayPad));
  return toWord(b, convert(b, b.getLoc(), b.makeVector(numbers),
                           VecType::get(b.getF16Type(), 2)));
}

/// The sums that lane `pair` of a quad starts from, counting on through blocks.
static Value loadBiasPair(ProductBuilder &b, Weights &bias, Index pair) {
  bool mayPad = bias.matrix.getColumns() % blockSide != 0;
  Index column = b.multiply(pair, 2);
  Value left = b.loadWeight(bias, 0, column, mayPad);
  Value right = b.loadWeight(bias, 0, b.add(column, 1), mayPad);
  return b.makeVector({left, right, left, right});
}

int64_t tensors::measureCopy(Weights &weights) {
  if (weights.use == Weights::Use::Bias)
    return countChunks(weights.matrix.getColumns(), blockSide) * quad;
  return countTiles(weights.matrix.getRows()) *
         countTiles(weights.matrix.getColumns()) * tileCells;
}

void tensors::copy(ProductBuilder &b, Weights &weights) {
  int64_t across = countTiles(weights.matrix.getColumns());
  b.shareOut(measureCopy(weights), [&](Value cell) {
    Value place = b.getCell(b.add(cell, *weights.start));
    if (weights.use == Weights::Use::Bias) {
      StoreOp::create(b, loadBiasPair(b, weights, cell), place);
      return;
    }
    Index strip = b.divide(cell, tileSide);
    Index top = b.multiply(b.divide(strip, 2 * across), tileSide);
    Index row = b.add(top, b.modulo(cell, tileSide));
    Index left = b.multiply(b.modulo(strip, 2 * across), blockSide);
    ValueList words;
    for (int64_t pair : llvm::seq(cellFloats))
      words.push_back(loadPair(b, weights, row, b.add(left, 2 * pair), false));
    Value floats = BitcastOp::create(b, b.getCellType(), b.makeVector(words));
    StoreOp::create(b, floats, place);
  });
}

static ValueList loadWeightTile(ProductBuilder &b, WeightsView view,
                                int64_t down, int64_t across) {
  auto [weights, isTransposed] = view;
  if (weights->start) {
    Index lane = getLaneCell(b, BlockOrder::ByRows, isTransposed);
    if (isTransposed)
      std::swap(down, across);
    int64_t tile = down * countTiles(weights->matrix.getColumns()) + across;
    return loadTile(b, b.add(lane, *weights->start + tile * tileCells),
                    isTransposed);
  }
  Index lane = b.modulo(b.thread, lanes);
  Index row = b.divide(lane, quad),
        column = b.multiply(b.modulo(lane, quad), 2);
  ValueList words;
  for (int64_t block : llvm::seq(4)) {
    Index own = b.add(row, down * tileSide + block / 2 * blockSide);
    words.push_back(
        loadPair(b, *weights, own,
                 b.add(column, across * tileSide + block % 2 * blockSide),
                 isTransposed));
  }
  return words;
}

/// The sums that the results of `block` start from.
static Value loadBias(ProductBuilder &b, MatrixProductOp op, int64_t block) {
  if (!op.getBias() || block * blockSide >= op.getNumResults())
    return createZero(b, b.getLoc(), b.getCellType());
  Weights &bias = *b.getWeights(op.getBias(), op).weights;
  Index pair = b.modulo(b.thread, quad);
  if (!bias.start)
    return loadBiasPair(b, bias, b.add(pair, block * quad));
  return LoadOp::create(b, b.getCell(b.add(pair, *bias.start + block * quad)));
}

ValueList tensors::lowerProduct(ProductBuilder &b, Fragments &fragments,
                                MatrixProductOp op) {
  b.setInsertionPoint(op);
  auto inputs = getTiles(b, fragments, op.getInputs(), op);
  WeightsView view = b.getWeights(op.getMatrix(), op);
  ValueList scalars;
  for (int64_t down : llvm::seq(countTiles(op.getNumResults()))) {
    std::array<std::array<Value, warpSteps>, 2> sums;
    for (int64_t half : {0, 1})
      sums[half].fill(loadBias(b, op, 2 * down + half));
    for (int64_t across : llvm::seq(countTiles(op.getInputs().size()))) {
      ValueList tile = loadWeightTile(b, view, down, across);
      for (int64_t half : {0, 1})
        for (auto [sum, tiles] : llvm::zip(sums[half], inputs))
          sum = multiplyAdd(b, tiles[across], tile, half, sum);
    }
    for (ArrayRef<Value> steps : sums) {
      if (scalars.size() >= op.getNumResults())
        break;
      Fragment fragment;
      for (Value sum : steps)
        for (int64_t first : {0, 2})
          fragment.push_back(b.makeVector(
              {b.getComponent(sum, first), b.getComponent(sum, first + 1)}));
      fragments.define(
          op.getResults().drop_front(scalars.size()).take_front(blockSide),
          fragment);
      llvm::append_range(scalars, fragments.toScalars(fragment));
    }
  }
  scalars.truncate(op.getNumResults());
  return scalars;
}

//===----------------------------------------------------------------------===//
// Outer products
//===----------------------------------------------------------------------===//

int64_t tensors::measureFactors(AddOuterProductOp op) {
  return (countTiles(op.getRows().size()) +
          countTiles(op.getColumns().size())) *
         warpSteps * tileCells / lanes;
}

namespace {
/// The warps take turns to put their steps on the stage. Each then sums one
/// *patch* of the tiles of the matrix, over one *slice* of those steps.
class TensorOuterProduct {
public:
  TensorOuterProduct(ProductBuilder &b, Fragments &fragments,
                     AddOuterProductOp op);
  void lower();

private:
  /// Rows, and then columns.
  struct Side {
    int64_t tiles, patches = 1, inPatch = 1;
  };

  void choosePatches(int64_t warps);
  int64_t countPatches() const { return rows.patches * columns.patches; }
  Index getSlice() { return b.divide(b.thread, lanes * countPatches()); }
  Index getFirstTile(const Side &side);
  void putOnStage(Index turn, ArrayRef<Value> words);
  SmallVector<ValueList> loadTiles(const Side &side, int64_t first);
  void addSteps(ArrayRef<Value> sums);
  void flush(ArrayRef<Value> sums);

  ProductBuilder &b;
  Fragments &fragments;
  AddOuterProductOp op;
  Value matrix, bias;
  Fragment masks;
  Side rows, columns;
  int64_t stepCells, warpsInTurn, slices;
};
} // namespace

TensorOuterProduct::TensorOuterProduct(ProductBuilder &b, Fragments &fragments,
                                       AddOuterProductOp op)
    : b(b), fragments(fragments), op(op), rows{countTiles(op.getRows().size())},
      columns{countTiles(op.getColumns().size())},
      stepCells((rows.tiles + columns.tiles) * tileCells) {
  int64_t warps = b.threads / lanes;
  warpsInTurn = std::min(warps, b.stageCells / (warpSteps * stepCells));
  while (warps % warpsInTurn != 0)
    --warpsInTurn;
  choosePatches(warps);
  slices = std::gcd(warpSteps * warpsInTurn, warps / countPatches());
  b.goToPrologue();
  matrix = cloneInvariant(b, op.getMatrix());
  if (op.getBias())
    bias = cloneInvariant(b, op.getBias());
}

/// A small patch takes few registers, and a square one few loads.
void TensorOuterProduct::choosePatches(int64_t warps) {
  auto getCost = [&](int64_t down) {
    int64_t height = countChunks(rows.tiles, down);
    int64_t width = countChunks(columns.tiles, warps / down);
    return std::tuple(height * width, height + width, height, width);
  };
  std::tie(std::ignore, std::ignore, rows.inPatch, columns.inPatch) =
      std::ranges::min(
          llvm::map_to_vector(llvm::seq_inclusive<int64_t>(1, warps), getCost));
  for (Side *side : {&rows, &columns})
    side->patches = countChunks(side->tiles, side->inPatch);
}

Index TensorOuterProduct::getFirstTile(const Side &side) {
  Index patch =
      b.divide(b.thread, lanes * (&side == &rows ? columns.patches : 1));
  return b.multiply(b.modulo(patch, side.patches), side.inPatch);
}

void TensorOuterProduct::putOnStage(Index turn, ArrayRef<Value> words) {
  Value hasTurn = b.isEqual(b.divide(b.thread, lanes * warpsInTurn), turn);
  b.when(hasTurn, [&] {
    Index warp = b.modulo(b.divide(b.thread, lanes), warpsInTurn);
    Index start = b.multiply(warp, warpSteps * stepCells);
    start = b.add(start, b.divide(b.modulo(b.thread, lanes), quad));
    Index inCell = b.modulo(b.thread, quad);
    // A block holds one row of each quad, and so has the mask of that thread.
    int64_t stepBlocks = stepCells / blockCells;
    for (int64_t row : llvm::seq(quad)) {
      auto store = [&](Value zero) {
        int64_t first = row / 2 * stepBlocks;
        for (int64_t block = first + row % 2; block < first + stepBlocks;
             block += 2) {
          Value word =
              zero ? zero : BitcastOp::create(b, b.getF32Type(), words[block]);
          Index cell = b.add(start, b.stageStart + block * blockCells);
          StoreOp::create(b, word, b.getWord(cell, inCell));
        }
        return ValueList();
      };
      b.choose(
          masks.empty() ? nullptr : b.getComponent(masks[row], 0),
          [&] { return store(nullptr); },
          [&] { return store(createZero(b, b.getLoc(), b.getF32Type())); });
    }
  });
}

/// The patch's tiles of one side, transposed, from the cell `first` on.
SmallVector<ValueList> TensorOuterProduct::loadTiles(const Side &side,
                                                     int64_t first) {
  Index start = b.multiply(getSlice(), stepCells);
  start = b.add(start, getLaneCell(b,
                                   &side == &rows ? BlockOrder::ByColumns
                                                  : BlockOrder::ByRows,
                                   /*transposes=*/true));
  Index tile = getFirstTile(side);
  Index own = b.add(start, b.multiply(tile, tileCells));
  SmallVector<ValueList> tiles;
  for (int64_t index : llvm::seq(side.inPatch)) {
    Index cell = b.add(own, first + index * tileCells);
    // The last patch may pass the end, where its sums are not used.
    if ((side.patches - 1) * side.inPatch + index >= side.tiles)
      cell = Value(SelectOp::create(b, b.isLess(tile, side.tiles - index),
                                    b.toValue(cell), b.getUnsigned(first)));
    tiles.push_back(loadTile(b, cell, /*transposes=*/true));
  }
  return tiles;
}

/// Each row of the patch has two sums for each tile, and then that of the bias.
void TensorOuterProduct::addSteps(ArrayRef<Value> sums) {
  Value one =
      createSplatConstant(b, b.getLoc(), VecType::get(b.getF16Type(), 2), 1);
  ValueList ones(4, toWord(b, one));
  for (int64_t step = 0; step < warpSteps * warpsInTurn; step += slices) {
    int64_t first = b.stageStart + step * stepCells;
    SmallVector<ValueList> rights =
        loadTiles(columns, first + rows.tiles * tileCells);
    const Value *sum = sums.begin();
    for (ValueList &left : loadTiles(rows, first)) {
      for (ValueList &right : rights)
        for (int64_t half : {0, 1}) {
          Value earlier = LoadOp::create(b, *sum);
          StoreOp::create(b, multiplyAdd(b, left, right, half, earlier),
                          *sum++);
        }
      if (!bias)
        continue;
      // Every column has the same sums, so two registers can go.
      Value all = multiplyAdd(b, left, ones, 0, LoadOp::create(b, *sum));
      Value zero = createZero(b, b.getLoc(), b.getF32Type());
      Value kept = b.makeVector(
          {b.getComponent(all, 0), zero, b.getComponent(all, 2), zero});
      StoreOp::create(b, kept, *sum++);
    }
  }
}

void TensorOuterProduct::flush(ArrayRef<Value> sums) {
  Index lane = b.modulo(b.thread, lanes);
  Index top = b.multiply(getFirstTile(rows), tileSide);
  top = b.add(top, b.divide(lane, quad));
  Index left = b.multiply(getFirstTile(columns), tileSide);
  left = b.add(left, b.multiply(b.modulo(lane, quad), 2));
  const Value *variable = sums.begin();
  for (int64_t down : llvm::seq(rows.inPatch)) {
    auto getRow = [&](int64_t component) {
      return b.add(top, down * tileSide + component / 2 * blockSide);
    };
    for (int64_t block : llvm::seq(2 * columns.inPatch)) {
      Value sum = LoadOp::create(b, *variable++);
      for (int64_t index : llvm::seq(cellFloats)) {
        Index row = getRow(index);
        Index column = b.add(left, block * blockSide + index % 2);
        b.addToMatrix(matrix, row, column, b.getComponent(sum, index));
      }
    }
    if (!bias)
      continue;
    Value sum = LoadOp::create(b, *variable++);
    b.when(b.isEqual(left, 0), [&] {
      for (int64_t index : {0, 2}) {
        Index row = getRow(index);
        b.addToMatrix(bias, 0, row, b.getComponent(sum, index));
      }
    });
  }
}

void TensorOuterProduct::lower() {
  b.setInsertionPoint(op);
  auto lefts = getTiles(b, fragments, op.getRows(), op);
  auto rights = getTiles(b, fragments, op.getColumns(), op);
  if (op.getMask())
    masks = fragments.get(ValueList(blockSide, op.getMask()), op);
  ValueList words;
  for (int64_t step : llvm::seq(warpSteps))
    for (ValueList &tile : llvm::concat<ValueList>(lefts[step], rights[step]))
      words.append(tile);

  auto inWorkingWarps = [&](function_ref<void()> body) {
    bool allWork = countPatches() * slices * lanes == b.threads;
    b.when(allWork ? nullptr : b.isLess(getSlice(), slices), body);
  };
  int64_t count = rows.inPatch * (2 * columns.inPatch + (bias ? 1 : 0));
  bool keepsSums = (b.repeats() || getEnclosingLoop(op)) &&
                   b.keptSums + count * cellFloats <= mostKeptSums;
  if (keepsSums) {
    b.keptSums += count * cellFloats;
    b.goToPrologue();
  }
  ValueList sums;
  while (std::ssize(sums) < count)
    sums.push_back(b.createVariable(b.getCellType()));
  b.setInsertionPoint(op);
  int64_t turns = b.threads / lanes / warpsInTurn;
  b.repeat(turns, turns <= mostUnrolledTurns, [&](Index turn) {
    b.synchronize();
    putOnStage(turn, words);
    b.synchronize();
    inWorkingWarps([&] { addSteps(sums); });
  });
  if (keepsSums)
    b.goToEpilogue();
  inWorkingWarps([&] { flush(sums); });
}

void tensors::lowerOuterProduct(ProductBuilder &b, Fragments &fragments,
                                AddOuterProductOp op) {
  TensorOuterProduct(b, fragments, op).lower();
}
