// Loads a run of neighbouring scalars, such as a row of weights, together. One
// test guards them all. A GPU's thread reads a run of its own 16 bytes at a
// time, if it finds that the address is aligned.

#include "ShaderDialect/Conversion/SlangIRToLLVM/Converter.h"
#include "ShaderDialect/Transforms/Optimize/Addresses.h"

using namespace mlir;
using namespace mlir::slangir;
using shader::BoundsChecks;
using to_llvm::Leaves;
using KernelConverter = to_llvm::Converter;

/// A run's scalars are all in registers from its first load on.
static constexpr size_t shortestRun = 4, longestRun = 32;
static constexpr size_t openRuns = 4;
static constexpr int64_t wideBytes = 16;

namespace {
struct Neighbour {
  LoadOp load;
  Address address;
};
} // namespace

static BufferRefOp getElement(LoadOp load) {
  return load.getRef().getDefiningOp<BufferRefOp>();
}

static int64_t getLoadedBytes(LoadOp load) {
  return load.getType().getIntOrFloatBitWidth() / 8;
}

/// The bytes that a step of the index of `load` covers.
static int64_t getIndexUnit(LoadOp load) {
  bool countsBytes = getElement(load).getBuffer().getType().getKind() ==
                     BufferKind::ByteAddress;
  return countsBytes ? 1 : getLoadedBytes(load);
}

static bool mayJoinRun(LoadOp load) {
  BufferRefOp element = getElement(load);
  return element && element.getIndex() &&
         element.getIndex().getType().isInteger(32) && isReadOnly(element) &&
         load.getType().isIntOrFloat() && getLoadedBytes(load) >= 2;
}

void KernelConverter::findLoadRuns(Block &block) {
  BoundsChecks checks = output.options.boundsChecks;
  if (checks == BoundsChecks::Report ||
      (checks == BoundsChecks::None && machine.isHost))
    return;
  SmallVector<SmallVector<Neighbour, 0>> groups;
  for (LoadOp load :
       llvm::make_filter_range(block.getOps<LoadOp>(), mayJoinRun)) {
    if (mask && uniformity.isVarying(load.getRef()))
      continue;
    Address address = *slangir::getAddress(load.getRef(), output.sourceSymbols);
    if (address.indices.front().division)
      continue;
    auto open = MutableArrayRef(groups).take_back(openRuns);
    auto *group = llvm::find_if(open, [&](MutableArrayRef<Neighbour> each) {
      return each.size() < longestRun &&
             each.front().load.getType() == load.getType() &&
             each.front().address.isNear(address);
    });
    (group == open.end() ? groups.emplace_back() : *group)
        .push_back({load, address});
  }

  for (MutableArrayRef<Neighbour> group : groups) {
    llvm::sort(group, [](Neighbour &lhs, Neighbour &rhs) {
      return lhs.address.getPosition() < rhs.address.getPosition();
    });
    while (!group.empty()) {
      const Address &start = group.front().address;
      int64_t unit = getIndexUnit(group.front().load);
      int64_t bytes = getLoadedBytes(group.front().load);
      LoadRun run;
      for (const Neighbour &each : group)
        if ((int64_t{each.address.getPosition()} - start.getPosition()) *
                unit ==
            std::ssize(run.loads) * bytes)
          run.loads.push_back(each.load);
        else
          break;
      group = group.drop_front(run.loads.size());
      // A buffer is likely aligned. Lanes that share an address gain nothing.
      if (uniformity.isVarying(run.loads.front().getRef()) &&
          llvm::all_of(start.indices.front().terms,
                       [&](std::pair<Value, int32_t> term) {
                         return term.second * unit % wideBytes == 0;
                       }))
        run.firstAligned =
            (-start.getPosition() * unit & (wideBytes - 1)) / bytes;
      if (machine.isHost || run.firstAligned.value_or(0) + wideBytes / bytes >
                                std::ssize(run.loads))
        run.firstAligned.reset();
      if (run.loads.size() < shortestRun ||
          (!run.firstAligned && checks == BoundsChecks::None))
        continue;
      LoadOp first = *llvm::min_element(run.loads, [](LoadOp lhs, LoadOp rhs) {
        return lhs->isBeforeInBlock(rhs);
      });
      for (LoadOp load : run.loads) {
        loadRuns[load] = {};
        if (load != first && load.getRef().hasOneUse())
          loadRuns[getElement(load)] = {};
      }
      loadRuns[first] = std::move(run);
    }
  }
}

/// Loads `place`, an array, in pieces of 16 bytes from the element `first` on.
Leaves KernelConverter::loadWide(const Place &place, int64_t first) {
  SmallVector<Cell> cells = getCells(place);
  int64_t width = wideBytes / cells.front().getSize();
  Leaves leaves;
  while (leaves.size() < cells.size()) {
    int64_t next = std::ssize(leaves);
    if (next < first || next + width > std::ssize(cells)) {
      leaves.push_back(load(getPart(place, next)).front());
      continue;
    }
    auto piece =
        LLVM::LoadOp::create(b, VectorType::get(width, cells[next].type),
                             getAddresses(place, cells[next]), wideBytes);
    piece.setInvariant(true);
    for (int64_t index : llvm::seq(width))
      leaves.push_back(b.getLane(piece, b.getInt32(index)));
  }
  return leaves;
}

void KernelConverter::convertLoadRun(LoadOp first, const LoadRun &run) {
  BufferRefOp element = getElement(first);
  int64_t count = std::ssize(run.loads), bytes = getLoadedBytes(first);
  int64_t step = bytes / getIndexUnit(first);
  auto advance = [&](Value index, int64_t elements) {
    return elements == 0 ? index : b.add(index, b.getInt32(elements * step));
  };
  Value start = advance(conform(getScalar(element.getIndex()), b.getI32Type()),
                        run.loads.begin() - llvm::find(run.loads, first));
  Place place = getBufferPlace(element, start, count);
  Value isWithin = std::exchange(place.guard, nullptr);
  place.type = ArrayType::get(place.type, count);
  auto loadGuarded = [&](Value index) {
    return load(getBufferPlace(element, index)).front();
  };

  Leaves leaves;
  if (machine.isHost) {
    // Choosing the address leaves each load to the instruction that uses it.
    place.base = b.choose(
        isWithin, [&] { return Leaves{b.advance(place.base, place.offset)}; },
        [&] {
          Value copy = b.allocate(count * bytes, bytes);
          b.count(b.getInt32(0), b.getInt32(count), [&](Value index) {
            LLVM::StoreOp::create(
                b,
                loadGuarded(b.add(start, b.multiply(index, b.getInt32(step)))),
                b.advance(copy, b.multiply(index, b.getInt32(bytes))));
          });
          return Leaves{copy};
        })[0];
    place.offset = 0;
    place.isReadOnly = false;
    leaves = load(place);
  } else {
    auto loadWithin = [&] {
      if (!run.firstAligned)
        return load(place);
      Value address = LLVM::PtrToIntOp::create(
          b, b.getI32Type(),
          b.advance(place.base, place.offset + *run.firstAligned * bytes));
      return b.choose(
          b.isNonzero(b.apply<LLVM::AndOp>(address, b.getInt32(wideBytes - 1))),
          [&] { return load(place); },
          [&] { return loadWide(place, *run.firstAligned); });
    };
    leaves = b.choose(isWithin, loadWithin, [&] {
      return llvm::map_to_vector<4>(llvm::seq(count), [&](int64_t index) {
        return loadGuarded(advance(start, index));
      });
    });
  }
  for (auto [each, leaf] : llvm::zip(run.loads, leaves))
    values[each->getResult(0)] = {leaf};
}
