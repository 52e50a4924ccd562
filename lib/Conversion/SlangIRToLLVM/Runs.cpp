// Loads or stores a run of neighbouring scalars, such as a row of weights,
// together. One test guards them all. A GPU's thread moves a run of its own 16
// bytes at a time, if it finds that the address is aligned.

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

static BufferRefOp getElement(Operation *access) {
  return access->getOperands().back().getDefiningOp<BufferRefOp>();
}

static Type getAccessedType(Operation *access) {
  return stripReference(access->getOperands().back().getType());
}

static int64_t getAccessedBytes(Operation *access) {
  return getAccessedType(access).getIntOrFloatBitWidth() / 8;
}

/// The bytes that a step of the index of `access` covers.
static int64_t getIndexUnit(Operation *access) {
  bool countsBytes = getElement(access).getBuffer().getType().getKind() ==
                     BufferKind::ByteAddress;
  return countsBytes ? 1 : getAccessedBytes(access);
}

static bool mayJoinRun(Operation *op) {
  BufferRefOp element = isa<LoadOp, StoreOp>(op) ? getElement(op) : nullptr;
  return element && element.getIndex() &&
         element.getIndex().getType().isInteger(32) &&
         (isa<StoreOp>(op) || isReadOnly(element)) &&
         getAccessedType(op).isIntOrFloat() && getAccessedBytes(op) >= 2 &&
         !getLinearIndex(element.getIndex()).division;
}

void KernelConverter::findRuns(Block &block) {
  BoundsChecks checks = output.options.boundsChecks;
  if (checks == BoundsChecks::Report ||
      (checks == BoundsChecks::None && machine.isHost))
    return;
  struct Group {
    Address address;
    SmallVector<Operation *> accesses;
    SmallVector<int32_t> positions;
  };
  SmallVector<Group, 0> loads, stores;
  // A store waits for the last of its run, so nothing between may see memory.
  bool mayAddStore = false;
  for (Operation &op : block) {
    bool isStore = isa<StoreOp>(op);
    if (!mayJoinRun(&op) ||
        (machine.isHost &&
         (isStore || uniformity.isVarying(getElement(&op))))) {
      mayAddStore = mayAddStore && op.getNumRegions() == 0 && isPure(&op);
      continue;
    }
    Address address =
        *slangir::getAddress(getElement(&op), output.sourceSymbols);
    SmallVector<Group, 0> &groups = isStore ? stores : loads;
    auto open =
        MutableArrayRef(groups).take_back(isStore ? mayAddStore : openRuns);
    Group *group = llvm::find_if(open, [&](Group &each) {
      return each.accesses.size() < longestRun &&
             getAccessedType(each.accesses.front()) == getAccessedType(&op) &&
             each.address.isNear(address) &&
             !(isStore &&
               llvm::is_contained(each.positions, address.getPosition()));
    });
    if (group == open.end())
      group = &groups.emplace_back(Group{address});
    group->accesses.push_back(&op);
    group->positions.push_back(address.getPosition());
    mayAddStore |= isStore;
  }
  for (Group &group : llvm::concat<Group>(loads, stores))
    if (group.accesses.size() >= shortestRun)
      addRuns(group.accesses);
}

void KernelConverter::addRuns(ArrayRef<Operation *> neighbours) {
  auto all = llvm::map_to_vector(neighbours, [](Operation *access) {
    return std::pair(getLinearIndex(getElement(access).getIndex()), access);
  });
  llvm::sort(all, [](auto &lhs, auto &rhs) {
    return lhs.first.constant < rhs.first.constant;
  });
  bool stores = isa<StoreOp>(neighbours.front());
  int64_t unit = getIndexUnit(neighbours.front());
  int64_t bytes = getAccessedBytes(neighbours.front());
  for (auto rest = MutableArrayRef(all); !rest.empty();) {
    const LinearIndex &start = rest.front().first;
    Run run;
    for (auto &[index, access] : rest)
      if ((int64_t{index.constant} - start.constant) * unit ==
          std::ssize(run.accesses) * bytes)
        run.accesses.push_back(access);
      else
        break;
    rest = rest.drop_front(run.accesses.size());
    // A buffer is likely aligned. Lanes that share an address gain nothing.
    if (uniformity.isVarying(getElement(run.accesses.front())) &&
        llvm::all_of(start.terms, [&](std::pair<Value, int32_t> term) {
          return term.second * unit % wideBytes == 0;
        }))
      run.firstAligned = (-start.constant * unit & (wideBytes - 1)) / bytes;
    if (machine.isHost || run.firstAligned.value_or(0) + wideBytes / bytes >
                              std::ssize(run.accesses))
      run.firstAligned.reset();
    if (run.accesses.size() < shortestRun ||
        (!run.firstAligned &&
         (stores || output.options.boundsChecks == BoundsChecks::None)))
      continue;
    auto [first, last] =
        std::ranges::minmax(run.accesses, [](Operation *lhs, Operation *rhs) {
          return lhs->isBeforeInBlock(rhs);
        });
    Operation *leader = stores ? last : first;
    for (Operation *access : run.accesses) {
      runs[access] = {};
      if (access != leader && getElement(access)->hasOneUse())
        runs[getElement(access)] = {};
    }
    runs[leader] = std::move(run);
  }
}

Value KernelConverter::isMisaligned(const Place &place, int64_t first) {
  Place part = getPart(place, first);
  Value address = LLVM::PtrToIntOp::create(b, b.getI32Type(),
                                           b.advance(part.base, part.offset));
  return b.isNonzero(b.apply<LLVM::AndOp>(address, b.getInt32(wideBytes - 1)));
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
    piece.setInvariant(place.isReadOnly);
    for (int64_t index : llvm::seq(width))
      leaves.push_back(b.getLane(piece, b.getInt32(index)));
  }
  return leaves;
}

void KernelConverter::storeWide(const Place &place, int64_t first,
                                ArrayRef<Value> leaves) {
  SmallVector<Cell> cells = getCells(place);
  int64_t width = wideBytes / cells.front().getSize();
  for (int64_t next = 0; next < std::ssize(cells);) {
    if (next < first || next + width > std::ssize(cells)) {
      store(getPart(place, next), leaves[next]);
      ++next;
      continue;
    }
    Value address = getAddresses(place, cells[next]);
    Value piece = b.getZero(VectorType::get(width, cells[next].type));
    for (int64_t index : llvm::seq(width))
      piece = LLVM::InsertElementOp::create(b, piece, leaves[next++],
                                            b.getInt32(index));
    LLVM::StoreOp::create(b, piece, address, wideBytes, place.isVolatile);
  }
}

void KernelConverter::convertRun(Operation *leader, const Run &run) {
  BufferRefOp element = getElement(leader);
  int64_t count = std::ssize(run.accesses), bytes = getAccessedBytes(leader);
  int64_t step = bytes / getIndexUnit(leader);
  auto advance = [&](Value index, int64_t elements) {
    return elements == 0 ? index : b.add(index, b.getInt32(elements * step));
  };
  Value start =
      advance(conform(getScalar(element.getIndex()), b.getI32Type()),
              run.accesses.begin() - llvm::find(run.accesses, leader));
  Place place = getBufferPlace(element, start, count);
  Value isWithin = std::exchange(place.guard, nullptr);
  place.type = ArrayType::get(place.type, count);
  auto loadGuarded = [&](Value index) {
    return load(getBufferPlace(element, index)).front();
  };

  Leaves leaves;
  if (isa<StoreOp>(leader)) {
    for (Operation *access : run.accesses)
      leaves.push_back(getScalar(access->getOperand(0)));
    b.choose(
        b.both(isWithin, b.invert(isMisaligned(place, *run.firstAligned))),
        [&] {
          storeWide(place, *run.firstAligned, leaves);
          return Leaves();
        },
        [&] {
          for (int64_t index : llvm::seq(count))
            store(getBufferPlace(element, advance(start, index)),
                  leaves[index]);
          return Leaves();
        });
    return;
  }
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
      return b.choose(
          isMisaligned(place, *run.firstAligned), [&] { return load(place); },
          [&] { return loadWide(place, *run.firstAligned); });
    };
    leaves = b.choose(isWithin, loadWithin, [&] {
      return llvm::map_to_vector<4>(llvm::seq(count), [&](int64_t index) {
        return loadGuarded(advance(start, index));
      });
    });
  }
  for (auto [each, leaf] : llvm::zip(run.accesses, leaves))
    values[each->getResult(0)] = {leaf};
}
