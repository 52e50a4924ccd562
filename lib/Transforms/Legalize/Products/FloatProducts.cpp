// Computes products with a thread's own arithmetic, in *chunks* of four floats.
// A GPU reads a chunk of groupshared memory with one instruction.

#include "FloatProducts.h"

#include "../Editing.h"
#include "ShaderDialect/Dialect/Constants.h"

using namespace mlir;
using namespace mlir::slangir;

/// One iteration of a product's loop. More would take long to compile.
static constexpr int64_t fewestRowsTogether = 4, numbersTogether = 128;
/// The samples of an outer product that make one iteration of its loop.
static constexpr int64_t unrolledSamples = 4;

static int64_t countRowChunks(Weights &weights) {
  return countChunks(weights.matrix.getColumns(), cellFloats);
}

static ValueList makeChunks(ProductBuilder &b, ValueRange numbers) {
  ValueList padded(numbers), chunks;
  padded.resize(llvm::alignTo(numbers.size(), cellFloats),
                createZero(b, b.getLoc(), b.getF32Type()));
  for (size_t first = 0; first < padded.size(); first += cellFloats)
    chunks.push_back(b.makeVector(ArrayRef(padded).slice(first, cellFloats)));
  return chunks;
}

/// Adds the product of two chunks to the variable `sum`.
static void addProduct(ProductBuilder &b, Value sum, Value lhs, Value rhs) {
  Value earlier = LoadOp::create(b, sum);
  StoreOp::create(b, b.call(Intrinsic::fma, lhs.getType(), {lhs, rhs, earlier}),
                  sum);
}

/// Builds `add`, for a `scale` of zero too unless `skipsZeros`.
static void addScaled(ProductBuilder &b, Value scale, bool skipsZeros,
                      function_ref<void(Value)> add) {
  Value matters = skipsZeros ? isNonzero(b, scale) : nullptr;
  b.when(matters, [&] { add(SplatOp::create(b, b.getCellType(), scale)); });
}

//===----------------------------------------------------------------------===//
// Products
//===----------------------------------------------------------------------===//

static Value loadFromBuffer(ProductBuilder &b, Weights &weights, Index row,
                            Index chunk, bool isInPlace) {
  Index first = b.multiply(chunk, cellFloats);
  int64_t inLastChunk = (weights.matrix.getColumns() - 1) % cellFloats + 1;
  ValueList numbers;
  for (int64_t index : llvm::seq(cellFloats))
    numbers.push_back(b.loadWeight(weights, row, b.add(first, index),
                                   index >= inLastChunk, isInPlace));
  return b.makeVector(numbers);
}

int64_t floats::measureCopy(Weights &weights) {
  return weights.matrix.getRows() * countRowChunks(weights);
}

void floats::copy(ProductBuilder &b, Weights &weights) {
  int64_t chunks = countRowChunks(weights);
  b.shareOut(measureCopy(weights), [&](Value cell) {
    Index row = b.divide(cell, chunks);
    Value chunk = loadFromBuffer(b, weights, row, b.modulo(cell, chunks),
                                 /*isInPlace=*/false);
    StoreOp::create(b, chunk, b.getCell(b.add(cell, *weights.start)));
  });
}

static Value loadChunk(ProductBuilder &b, Weights &weights, Index row,
                       int64_t chunk) {
  if (!weights.start)
    return loadFromBuffer(b, weights, row, chunk, /*isInPlace=*/true);
  Index first = b.multiply(row, countRowChunks(weights));
  return LoadOp::create(b, b.getCell(b.add(first, *weights.start + chunk)));
}

/// Gives `visit` each row of `weights`, and that row's one of `numbers` to read
/// or to set. A loop takes several rows at a time. It rotates the numbers,
/// since an index that is not constant would keep them out of registers.
static void forEachRow(ProductBuilder &b, Weights &weights, ValueList &numbers,
                       function_ref<void(Index, Value &)> visit) {
  int64_t rows = weights.matrix.getRows();
  int64_t together = std::max(fewestRowsTogether,
                              numbersTogether / weights.matrix.getColumns());
  int64_t rolled = rows < 2 * together ? 0 : rows / together * together;
  ValueList variables;
  for (Value number : ArrayRef(numbers).take_front(rolled)) {
    variables.push_back(VarOp::create(b, RefType::get(number.getType())));
    StoreOp::create(b, number, variables.back());
  }
  auto loadAll = [&] {
    for (auto [number, variable] : llvm::zip(numbers, variables))
      number = LoadOp::create(b, variable);
  };
  if (rolled != 0)
    b.count(0, rolled, together, [&](Value first) {
      loadAll();
      for (int64_t row : llvm::seq(together))
        visit(b.add(first, row), numbers[row]);
      for (int64_t index : llvm::seq(rolled))
        StoreOp::create(b, numbers[(index + together) % rolled],
                        variables[index]);
    });
  loadAll();
  for (int64_t row : llvm::seq(rolled, rows))
    visit(row, numbers[row]);
}

static ValueList multiplyByRows(ProductBuilder &b, Weights &weights,
                                MatrixProductOp op) {
  ValueList chunks = makeChunks(b, op.getInputs());
  ValueList results(op.getNumResults(),
                    createZero(b, b.getLoc(), b.getF32Type()));
  forEachRow(b, weights, results, [&](Index row, Value &sum) {
    Value sums = MulOp::create(b, loadChunk(b, weights, row, 0), chunks[0]);
    for (int64_t chunk : llvm::seq<int64_t>(1, std::ssize(chunks)))
      sums = b.call(Intrinsic::fma, sums.getType(),
                    {loadChunk(b, weights, row, chunk), chunks[chunk], sums});
    sum = b.getComponent(sums, 0);
    for (int64_t index : llvm::seq<int64_t>(1, cellFloats))
      sum = AddOp::create(b, sum, b.getComponent(sums, index));
  });
  return results;
}

static ValueList multiplyByColumns(ProductBuilder &b, Weights &weights,
                                   MatrixProductOp op) {
  ValueList inputs(op.getInputs()), sums, results;
  while (std::ssize(sums) < countRowChunks(weights))
    sums.push_back(b.createVariable(b.getCellType()));
  forEachRow(b, weights, inputs, [&](Index row, Value &input) {
    addScaled(b, input, op.getSkipsZeros(), [&](Value scale) {
      for (int64_t chunk : llvm::seq<int64_t>(std::ssize(sums)))
        addProduct(b, sums[chunk], scale, loadChunk(b, weights, row, chunk));
    });
  });
  for (int64_t column : llvm::seq(weights.matrix.getColumns()))
    results.push_back(b.getComponent(
        LoadOp::create(b, sums[column / cellFloats]), column % cellFloats));
  return results;
}

void floats::lowerProduct(ProductBuilder &b, MatrixProductOp op) {
  auto [weights, isTransposed] = b.getWeights(op.getMatrix(), op);
  b.setInsertionPoint(op);
  op.replaceAllUsesWith(
      (isTransposed ? multiplyByColumns : multiplyByRows)(b, *weights, op));
}

//===----------------------------------------------------------------------===//
// Outer products
//===----------------------------------------------------------------------===//

/// An odd number, so that neighbouring threads store to different banks.
int64_t floats::measureFactors(AddOuterProductOp op) {
  return (countChunks(op.getRows().size(), cellFloats) +
          countChunks(op.getColumns().size(), cellFloats)) |
         1;
}

namespace {
/// The factors of each thread are a *sample*. The threads take turns to put
/// theirs on the stage. Each then sums *squares* of four by four numbers of the
/// matrix, over one *slice* of the samples.
class FloatOuterProduct {
public:
  FloatOuterProduct(ProductBuilder &b, AddOuterProductOp op);
  void lower();

private:
  Index getSquare(Index thread, int64_t pass) {
    return b.add(b.modulo(thread, squaresInPass), pass * squaresInPass);
  }
  void putOnStage(Index turn);
  void addSamples(int64_t pass, ArrayRef<Value> sums);
  void flush(int64_t pass, int64_t firstRow, ArrayRef<Value> sums);

  ProductBuilder &b;
  AddOuterProductOp op;
  Value matrix;
  int64_t rowChunks, columnChunks, pitch;
  int64_t squaresInPass, samplesInTurn, slices;
};
} // namespace

FloatOuterProduct::FloatOuterProduct(ProductBuilder &b, AddOuterProductOp op)
    : b(b), op(op), rowChunks(countChunks(op.getRows().size(), cellFloats)),
      columnChunks(countChunks(op.getColumns().size(), cellFloats)),
      pitch(floats::measureFactors(op)),
      squaresInPass(std::min(rowChunks * columnChunks, b.threads)),
      samplesInTurn(
          std::gcd(b.threads, llvm::bit_floor<uint64_t>(b.stageCells / pitch))),
      slices(std::gcd(samplesInTurn,
                      llvm::bit_floor<uint64_t>(b.threads / squaresInPass))) {
  b.goToPrologue();
  matrix = cloneInvariant(b, op.getMatrix());
}

void FloatOuterProduct::putOnStage(Index turn) {
  b.when(b.isEqual(b.divide(b.thread, samplesInTurn), turn), [&] {
    Index first = b.multiply(b.modulo(b.thread, samplesInTurn), pitch);
    int64_t next = b.stageStart;
    for (ValueRange factors : {op.getRows(), op.getColumns()})
      for (Value chunk : makeChunks(b, factors)) {
        if (op.getMask())
          chunk = SelectOp::create(b, op.getMask(), chunk,
                                   createZero(b, b.getLoc(), chunk.getType()));
        StoreOp::create(b, chunk, b.getCell(b.add(first, next++)));
      }
  });
}

void FloatOuterProduct::addSamples(int64_t pass, ArrayRef<Value> sums) {
  Index square = getSquare(b.thread, pass);
  Index slice = b.divide(b.thread, squaresInPass);
  Value hasSquare = b.isLess(square, rowChunks * columnChunks);
  Index first = b.multiply(slice, pitch);
  Index row = b.add(first, b.divide(square, columnChunks));
  Index column = b.add(first, b.modulo(square, columnChunks));
  int64_t samples = samplesInTurn / slices, step = slices * pitch;
  int64_t together = std::min(samples, unrolledSamples);
  auto addSample = [&](Index rows, Index columns, int64_t offset) {
    Value scales = LoadOp::create(b, b.getCell(b.add(rows, offset)));
    Value chunk =
        LoadOp::create(b, b.getCell(b.add(columns, offset + rowChunks)));
    for (int64_t index : llvm::seq(cellFloats))
      addScaled(b, b.getComponent(scales, index), op.getSkipsZeros(),
                [&](Value scale) { addProduct(b, sums[index], scale, chunk); });
  };
  b.when(b.both(hasSquare, b.isLess(slice, slices)), [&] {
    b.repeat(samples / together, /*unrolls=*/false, [&](Index index) {
      Index skipped = b.multiply(index, together * step);
      Index rows = b.add(row, skipped), columns = b.add(column, skipped);
      for (int64_t sample : llvm::seq(together))
        addSample(rows, columns, b.stageStart + sample * step);
    });
  });
}

/// Adds some rows of the squares to the matrix. They go through the stage, so
/// that the slices are summed and neighbouring threads add to neighbours.
void FloatOuterProduct::flush(int64_t pass, int64_t firstRow,
                              ArrayRef<Value> sums) {
  b.synchronize();
  for (int64_t row : llvm::seq<int64_t>(std::ssize(sums)))
    StoreOp::create(b, LoadOp::create(b, sums[row]),
                    b.getCell(b.add(b.thread, b.stageStart + row * b.threads)));
  b.synchronize();
  int64_t inRow = squaresInPass * cellFloats;
  b.shareOut(inRow * std::ssize(sums), [&](Value index) {
    Index row = b.divide(index, inRow), word = b.modulo(index, cellFloats);
    Index owner = b.divide(b.modulo(index, inRow), cellFloats);
    Index first = b.add(b.multiply(row, b.threads), owner);
    Value sum;
    for (int64_t slice : llvm::seq(slices)) {
      Value part = LoadOp::create(
          b,
          b.getWord(b.add(first, b.stageStart + slice * squaresInPass), word));
      sum = sum ? AddOp::create(b, sum, part) : part;
    }
    Index square = getSquare(owner, pass);
    Index top = b.multiply(b.divide(square, columnChunks), cellFloats);
    Index left = b.multiply(b.modulo(square, columnChunks), cellFloats);
    top = b.add(top, b.add(row, firstRow));
    b.addToMatrix(matrix, top, b.add(left, word), sum);
  });
}

void FloatOuterProduct::lower() {
  int64_t passes = countChunks(rowChunks * columnChunks, squaresInPass);
  int64_t rowsAtOnce =
      std::gcd(cellFloats, llvm::bit_floor<uint64_t>(b.stageCells / b.threads));
  b.setInsertionPoint(op);
  ValueList variables;
  while (std::ssize(variables) < passes * cellFloats)
    variables.push_back(b.createVariable(b.getCellType()));
  ArrayRef<Value> sums = variables;
  b.repeat(b.threads / samplesInTurn, /*unrolls=*/false, [&](Index turn) {
    b.synchronize();
    putOnStage(turn);
    b.synchronize();
    for (int64_t pass : llvm::seq(passes))
      addSamples(pass, sums.slice(pass * cellFloats, cellFloats));
  });
  for (int64_t row = 0; row < std::ssize(sums); row += rowsAtOnce)
    flush(row / cellFloats, row % cellFloats, sums.slice(row, rowsAtOnce));
}

void floats::lowerOuterProduct(ProductBuilder &b, AddOuterProductOp op) {
  FloatOuterProduct(b, op).lower();
}
