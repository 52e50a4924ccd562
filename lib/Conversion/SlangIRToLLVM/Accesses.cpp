// Loads and stores. The fastest form that fits is used: one scalar for all
// lanes, one vector, a span of neighbours that is shuffled, a row for each
// lane, or a gather.

#include "ShaderDialect/Conversion/SlangIRToLLVM/Converter.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::slangir;
using to_llvm::Cell;
using to_llvm::Leaves;
using to_llvm::Place;
using KernelConverter = to_llvm::Converter;

/// The most scalars between two lanes for which a span beats a gather.
static constexpr int64_t widestSpan = 8;

static unsigned getCellAlignment(const Place &place, const Cell &cell) {
  uint64_t alignment = llvm::MinAlign(place.alignment, cell.offset);
  return place.isUniform() ? alignment
                           : llvm::MinAlign(alignment, cell.getSize());
}

static bool isOneVector(const Place &place) {
  return place.interleave > 1 && !place.laneOffsets && place.laneStride == 0;
}

namespace {
/// Cells of one type whose copies for all lanes lie in one run of memory.
struct Span {
  /// The scalars from one lane's cells to the next lane's; 0 if there is no
  /// run.
  int64_t period = 0;
  /// Each cell's position in the period.
  SmallVector<int32_t, 4> positions;
};
} // namespace

/// The span that starts with the first of `cells`.
static Span findSpan(const Place &place, ArrayRef<Cell> cells) {
  const Cell &first = cells.front();
  if (place.laneOffsets || to_llvm::isVector(place.base) ||
      place.interleave > 1 || place.isVolatile ||
      place.laneStride % first.getSize() != 0 ||
      place.laneStride > widestSpan * first.getSize())
    return {};
  Span span{place.laneStride / first.getSize()};
  for (const Cell &cell : cells) {
    int64_t distance = cell.offset - first.offset;
    if (cell.stored != first.stored || distance < 0 ||
        distance >= place.laneStride)
      break;
    span.positions.push_back(static_cast<int32_t>(distance / first.getSize()));
  }
  return span;
}

/// For each scalar of `span`, whether it is a cell of an `active` lane.
static Value getSpanMask(to_llvm::Builder &b, const Span &span, Value active) {
  if (span.period == 1)
    return active;
  auto lanes = static_cast<int32_t>(b.lanes);
  SmallVector<int32_t> sources(span.period * lanes, lanes);
  for (int32_t lane : llvm::seq(lanes))
    for (int32_t position : span.positions)
      sources[lane * span.period + position] = lane;
  return LLVM::ShuffleVectorOp::create(b, active, b.getZero(active.getType()),
                                       sources);
}

/// Makes a plain access if every scalar of `span` is used, as most are. A
/// masked one takes AMD's chips several times as long.
static Leaves accessSpan(to_llvm::Builder &b, const Span &span, Value active,
                         function_ref<Leaves()> plain,
                         function_ref<Leaves(Value mask)> masked) {
  auto withMask = [&] { return masked(getSpanMask(b, span, active)); };
  return std::ssize(span.positions) == span.period
             ? b.choose(b.any(b.invert(active)), withMask, plain)
             : withMask();
}

static Value loadSpan(to_llvm::Builder &b, Type type, Value address,
                      const Span &span, Value active, unsigned alignment) {
  return accessSpan(
      b, span, active,
      [&] { return Leaves{LLVM::LoadOp::create(b, type, address, alignment)}; },
      [&](Value mask) {
        return Leaves{LLVM::MaskedLoadOp::create(b, type, address, mask,
                                                 b.getZero(type), alignment)};
      })[0];
}

static void storeSpan(to_llvm::Builder &b, Value values, Value address,
                      const Span &span, Value active, unsigned alignment) {
  accessSpan(
      b, span, active,
      [&] {
        LLVM::StoreOp::create(b, values, address, alignment);
        return Leaves();
      },
      [&](Value mask) {
        LLVM::MaskedStoreOp::create(b, values, address, mask, alignment);
        return Leaves();
      });
}

/// The address of `cell`: one for all lanes, or a vector.
Value KernelConverter::getAddresses(const Place &place, const Cell &cell) {
  Value address = b.advance(place.base, cell.offset * place.interleave);
  Value offsets = place.laneOffsets;
  if (int64_t step =
          place.laneStride + (place.interleave > 1 ? cell.getSize() : 0)) {
    Value steps = b.getLaneNumbers(
        offsets ? getElementTypeOrSelf(offsets) : b.getI64Type(), step);
    offsets = offsets ? b.add(offsets, steps) : steps;
  }
  return offsets ? b.advance(address, offsets) : address;
}

/// The lanes that may access `place`. Reports those that may not.
Value KernelConverter::getActiveLanes(const Place &place) {
  for (const BoundsCheck &check : place.checks)
    report(check);
  return place.isUniform() ? place.guard : b.both(mask, place.guard);
}

void KernelConverter::loadVectors(const Place &place, ArrayRef<Cell> cells,
                                  Leaves &leaves) {
  Value active = getActiveLanes(place);
  while (leaves.size() < cells.size()) {
    ArrayRef<Cell> rest = cells.drop_front(leaves.size());
    const Cell &cell = rest.front();
    Type type = b.widen(cell.stored);
    unsigned alignment = getCellAlignment(place, cell);
    if (isOneVector(place)) {
      leaves.push_back(LLVM::LoadOp::create(
          b, type, b.advance(place.base, cell.offset * place.interleave),
          alignment));
      continue;
    }
    Span span = findSpan(place, rest);
    if (span.period == 0) {
      Leaves words = loadRows(place, rest, active);
      if (words.empty())
        words.push_back(
            LLVM::masked_gather::create(b, type, getAddresses(place, cell),
                                        active, b.getZero(type), alignment));
      llvm::append_range(leaves, words);
      continue;
    }
    Type wide = VectorType::get(span.period * b.lanes, cell.stored);
    Value all = loadSpan(b, wide, b.advance(place.base, cell.offset), span,
                         active, alignment);
    for (int32_t position : span.positions) {
      SmallVector<int32_t> sources;
      for (int64_t lane : llvm::seq<int64_t>(b.lanes))
        sources.push_back(static_cast<int32_t>(lane * span.period + position));
      leaves.push_back(span.period == 1 ? all
                                        : LLVM::ShuffleVectorOp::create(
                                              b, all, all, sources));
    }
  }
}

/// Whether a GPU can read the vector at `place` at once. LLVM would find that
/// too, in time that grows with the square of a block's length.
bool KernelConverter::isWideVector(const Place &place, ArrayRef<Cell> cells) {
  return !machine.isHost && place.isLocal && isa<VecType>(place.type) &&
         place.base.getType() != b.getPointerType(machine.stackSpace) &&
         cells.size() == 4 && cells.back().type.isF32() &&
         cells.back().offset == place.offset + 12 &&
         getCellAlignment(place, cells.front()) >= 16;
}

Leaves KernelConverter::load(Place place) {
  SmallVector<Cell> cells = getCells(place);
  Leaves leaves;
  if (!place.isUniform()) {
    loadVectors(place, cells, leaves);
  } else if (isWideVector(place, cells)) {
    leaves = loadWide(place, 0);
  } else if (!cells.empty()) {
    // Reading zeros from elsewhere needs no branch, so loads stay together.
    if (Value guard = getActiveLanes(place)) {
      int64_t size = 0;
      for (Cell &cell : cells) {
        cell.offset -= place.offset;
        size = std::max(size, cell.offset + cell.getSize());
      }
      place.alignment = llvm::MinAlign(place.alignment, place.offset);
      place.base =
          b.select(guard, b.advance(place.base, place.offset),
                   getAddress(output.getZeros(size, machine.globalSpace)));
    }
    for (const Cell &cell : cells)
      leaves.push_back(
          LLVM::LoadOp::create(b, cell.stored, getAddresses(place, cell),
                               getCellAlignment(place, cell), place.isVolatile,
                               /*isNonTemporal=*/false, place.isReadOnly));
  }
  for (auto [leaf, cell] : llvm::zip(leaves, cells))
    if (cell.type != cell.stored)
      leaf = b.isNonzero(leaf);
  return leaves;
}

void KernelConverter::storeVectors(const Place &place, ArrayRef<Cell> cells,
                                   ArrayRef<Value> leaves) {
  Value active = getActiveLanes(place);
  while (!cells.empty()) {
    const Cell &cell = cells.front();
    unsigned alignment = getCellAlignment(place, cell);
    Span span = findSpan(place, cells);
    Value all = b.broadcast(leaves.front());
    if (span.period == 0) {
      LLVM::masked_scatter::create(b, all, getAddresses(place, cell), active,
                                   alignment);
    } else {
      auto lanes = static_cast<int32_t>(b.lanes);
      auto size = static_cast<int32_t>(span.period * lanes);
      for (auto [position, leaf] : llvm::zip(span.positions, leaves)) {
        if (span.period == 1)
          break;
        SmallVector<int32_t> spread(size, -1);
        auto merged = llvm::to_vector(llvm::seq(size));
        for (int32_t lane : llvm::seq(lanes)) {
          spread[lane * span.period + position] = lane;
          merged[lane * span.period + position] += size;
        }
        Value part = b.broadcast(leaf);
        part = LLVM::ShuffleVectorOp::create(b, part, part, spread);
        all = position == 0
                  ? part
                  : LLVM::ShuffleVectorOp::create(b, all, part, merged);
      }
      storeSpan(b, all, b.advance(place.base, cell.offset), span, active,
                alignment);
    }
    size_t done = std::max<size_t>(span.positions.size(), 1);
    cells = cells.drop_front(done);
    leaves = leaves.drop_front(done);
  }
}

/// Unless `isMasked`, the store may also write the inactive lanes' variables.
void KernelConverter::store(Place place, ArrayRef<Value> values,
                            bool isMasked) {
  SmallVector<Cell> cells = getCells(place);
  Leaves leaves(values);
  for (auto [leaf, cell] : llvm::zip(leaves, cells))
    if (cell.type != cell.stored)
      leaf = b.resize(leaf, cell.stored.getIntOrFloatBitWidth());

  if (place.isUniform())
    return b.when(getActiveLanes(place), [&] {
      for (auto [leaf, cell] : llvm::zip(leaves, cells))
        LLVM::StoreOp::create(b, conform(leaf, cell.stored),
                              getAddresses(place, cell),
                              getCellAlignment(place, cell), place.isVolatile);
    });
  if (!isOneVector(place))
    return storeVectors(place, cells, leaves);
  // LLVM can keep a variable in registers only if its stores have no mask.
  Value active = getActiveLanes(place);
  for (auto [leaf, cell] : llvm::zip(leaves, cells)) {
    Value address = b.advance(place.base, cell.offset * place.interleave);
    Value value = b.broadcast(leaf);
    unsigned alignment = getCellAlignment(place, cell);
    if (isMasked)
      value = b.select(
          active, value,
          LLVM::LoadOp::create(b, value.getType(), address, alignment));
    LLVM::StoreOp::create(b, value, address, alignment);
  }
}
