// Loads neighbouring words from a different place in each lane, such as a texel
// or a `float3`. One load for each lane and a transposition take the place of a
// gather for each word, which is a load for each lane too.

#include "ShaderDialect/Conversion/SlangIRToLLVM/Converter.h"

using namespace mlir;
using namespace mlir::slangir;
using to_llvm::Cell;
using to_llvm::Leaves;
using to_llvm::Place;
using KernelConverter = to_llvm::Converter;

/// The words of a row, and of the blocks that x86 shuffles cheaply.
static constexpr int32_t rowWords = 4;
static constexpr int64_t wordSize = 4;

/// How many of `cells`, from the first, are words that follow one another.
static int32_t countRowWords(ArrayRef<Cell> cells) {
  int32_t count = 0;
  for (const Cell &cell : cells.take_front(rowWords)) {
    if (cell.getSize() != wordSize ||
        cell.offset != cells.front().offset + count * wordSize)
      break;
    ++count;
  }
  return count;
}

/// Shuffles each block of `lhs` with the same one of `rhs`, whose words count
/// on from `rowWords` in `pattern`.
static Value shuffleBlocks(to_llvm::Builder &b, Value lhs, Value rhs,
                           std::array<int32_t, rowWords> pattern) {
  auto lanes = static_cast<int32_t>(b.lanes);
  SmallVector<int32_t> sources;
  for (int32_t block = 0; block < lanes; block += rowWords)
    for (int32_t word : pattern)
      sources.push_back(block + word % rowWords + word / rowWords * lanes);
  return LLVM::ShuffleVectorOp::create(b, lhs, rhs, sources);
}

/// Joins vectors of one size, of which there is a power of two.
static Value concatenate(to_llvm::Builder &b, ArrayRef<Value> parts) {
  if (parts.size() == 1)
    return parts.front();
  Value low = concatenate(b, parts.take_front(parts.size() / 2));
  Value high = concatenate(b, parts.drop_front(parts.size() / 2));
  auto size = static_cast<int32_t>(parts.size()) * rowWords;
  return LLVM::ShuffleVectorOp::create(b, low, high,
                                       llvm::to_vector(llvm::seq(size)));
}

Leaves KernelConverter::loadRows(const Place &place, ArrayRef<Cell> cells,
                                 Value active) {
  int32_t count = countRowWords(cells);
  if (count < 3 || b.lanes % rowWords != 0 || place.interleave > 1 ||
      place.isVolatile)
    return {};
  // An inactive lane reads zeros.
  Value addresses = b.select(
      active, getAddresses(place, cells.front()),
      getAddress(output.getZeros(rowWords * wordSize, machine.globalSpace)));

  // Block j of vector i holds the row of lane 4j + i.
  std::array<Value, rowWords> vectors;
  for (auto [first, vector] : llvm::enumerate(vectors)) {
    SmallVector<Value> rows;
    for (size_t lane = first; lane < b.lanes; lane += rowWords) {
      Value row = LLVM::LoadOp::create(
          b, VectorType::get(count, b.getF32Type()),
          b.getLane(addresses, b.getInt32(static_cast<int64_t>(lane))),
          /*alignment=*/1);
      rows.push_back(LLVM::ShuffleVectorOp::create(
          b, row, row, ArrayRef<int32_t>{0, 1, 2, count - 1}));
    }
    vector = concatenate(b, rows);
  }

  Leaves words;
  for (int32_t pair = 0; pair < rowWords; pair += 2) {
    std::array<int32_t, rowWords> mixed = {pair, pair + 4, pair + 1, pair + 5};
    Value low = shuffleBlocks(b, vectors[0], vectors[1], mixed);
    Value high = shuffleBlocks(b, vectors[2], vectors[3], mixed);
    words.push_back(shuffleBlocks(b, low, high, {0, 1, 4, 5}));
    words.push_back(shuffleBlocks(b, low, high, {2, 3, 6, 7}));
  }
  words.truncate(count);
  for (auto [word, cell] : llvm::zip(words, cells))
    word = b.reinterpret(word, cell.stored);
  return words;
}
