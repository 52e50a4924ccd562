// Chooses how a subgroup sums a batch of additions. From fastest to slowest:
//
// - Lanes share the addresses, all are active, and the addends are one number
//   times others that many batches share: a part of a matrix product.
// - The same without the products: a transposed sum. Either way, each lane then
//   makes one of the atomics, and neighbouring lanes add to neighbouring words.
// - Lanes share the addresses: a wave sum of each addend, which one lane adds.
// - Otherwise, a sum over each run of neighbouring lanes that share them. Four
//   neighbouring sums are then added by four neighbouring lanes. In a large
//   batch, a run ends where those four lanes do.
//
// What the compiler cannot prove, the code tests.

#include "SumBatch.h"

#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Transforms/Optimize/Regions.h"
#include "ShaderDialect/Transforms/Optimize/ValueNames.h"
#include "ShaderDialect/Transforms/Optimize/WaveSums.h"

#include <map>

using namespace mlir;
using namespace mlir::slangir;

static constexpr size_t fewestTransposed = 4;
static constexpr size_t fewestFactors = 8;
/// Spreading the factors costs as much as this many batches gain.
static constexpr size_t fewestProducts = 3;
static constexpr size_t mostInRuns = 8;

namespace {
/// Additions at evenly spaced addresses, one for each of the first lanes.
struct Line {
  /// A power of two of them, with null where there is no addition.
  SmallVector<const Addition *> slots;
  int64_t stride = 1;
  /// If each addend is `scale` times its factor.
  Value scale;
  ValueList factors;

  ArrayRef<const Addition *> getAdditions() const {
    return ArrayRef(slots).drop_back(llvm::count(slots, nullptr));
  }
  ValueList getAddends() const {
    return llvm::map_to_vector(getAdditions(),
                               std::mem_fn(&Addition::getAddend));
  }
};

/// Factors that were spread over the lanes if `isWhole`, and else are as
/// before.
struct Spread {
  Value isWhole;
  ValueList values;
};

class Summer {
public:
  explicit Summer(const SumOptions &options) : options(options) {}
  bool run(MutableArrayRef<Batch> batches);

private:
  SmallVector<Line, 1> findLines(const Batch &batch,
                                 SmallVectorImpl<const Addition *> &rest) const;
  const Spread *getSpread(const Batch &batch, const Line &line);
  bool sumsRuns(const Batch &batch) const {
    return options.sumsRuns && !batch.isScattered &&
           batch.additions.size() <= mostInRuns;
  }
  bool areQuadLines(const Batch &batch, ArrayRef<Line> lines) const;
  void addByQuads(WaveBuilder &b, const Batch &batch,
                  ArrayRef<Line> lines) const;
  void sumSeparately(WaveBuilder &b, const Batch &batch, Value areShared,
                     ArrayRef<const Addition *> additions,
                     ArrayRef<Value> addends) const;
  void sumWhole(WaveBuilder &b, const Line &line, const Spread *spread) const;
  void sumLines(WaveBuilder &b, const Batch &batch, Value areShared,
                ArrayRef<Line> lines);

  using FactorKey = std::pair<Block *, SmallVector<void *>>;
  static FactorKey getKey(const Batch &batch, const Line &line);

  const SumOptions &options;
  std::map<FactorKey, unsigned> uses;
  std::map<FactorKey, Spread> spreads;
};
} // namespace

/// Finds the operand that all the products of `line` have.
static void findFactors(Line &line) {
  SmallVector<MulOp> products;
  for (const Addition *slot : line.slots)
    products.push_back(slot ? slot->getAddend().getDefiningOp<MulOp>()
                            : nullptr);
  if (products.size() < fewestFactors || llvm::is_contained(products, nullptr))
    return;
  for (Value scale : products.front()->getOperands()) {
    if (!llvm::all_of(products, [&](MulOp product) {
          return llvm::is_contained(product->getOperands(), scale);
        }))
      continue;
    line.scale = scale;
    for (MulOp product : products)
      line.factors.push_back(product.getLhs() == scale ? product.getRhs()
                                                       : product.getLhs());
    return;
  }
}

SmallVector<Line, 1>
Summer::findLines(const Batch &batch,
                  SmallVectorImpl<const Addition *> &rest) const {
  auto left = llvm::to_vector(llvm::make_pointer_range(batch.additions));
  auto getPosition = [](const Addition *each) -> int64_t {
    return each->address.getPosition();
  };
  llvm::sort(left, [&](const Addition *lhs, const Addition *rhs) {
    return std::pair(getPosition(lhs), lhs) < std::pair(getPosition(rhs), rhs);
  });
  SmallVector<Line, 1> lines;
  while (!left.empty()) {
    const Addition *first = left.front();
    auto getDistance = [&](const Addition *each) {
      return each->address.isInLine(first->address)
                 ? getPosition(each) - getPosition(first)
                 : 0;
    };
    const auto *second = llvm::find_if(left, getDistance);
    Line line{{first}, second == left.end() ? 1 : getDistance(*second)};
    for (const Addition *each : left)
      if (getDistance(each) == line.stride * std::ssize(line.slots) &&
          line.slots.size() < options.groupSize)
        line.slots.push_back(each);
    if (line.slots.size() < fewestTransposed) {
      rest.push_back(first);
      left.erase(left.begin());
      continue;
    }
    llvm::erase_if(left, [&](const Addition *each) {
      return llvm::is_contained(line.slots, each);
    });
    line.slots.resize(llvm::PowerOf2Ceil(line.slots.size()));
    if (batch.keys.empty() && batch.conditions.empty())
      findFactors(line);
    lines.push_back(std::move(line));
  }
  // The source's order reads best.
  llvm::sort(rest);
  return lines;
}

Summer::FactorKey Summer::getKey(const Batch &batch, const Line &line) {
  return {batch.additions.front().op->getBlock(),
          llvm::map_to_vector(line.factors, [](Value factor) {
            return factor.getAsOpaquePointer();
          })};
}

/// Spreads the factors of `line` once, where several batches or the iterations
/// of a loop can use them. Null if there is no such place.
const Spread *Summer::getSpread(const Batch &batch, const Line &line) {
  if (!line.scale)
    return nullptr;
  FactorKey key = getKey(batch, line);
  if (auto known = spreads.find(key); known != spreads.end())
    return &known->second;
  Operation *last = batch.additions.back().op, *before = nullptr;
  for (LoopOp loop = batch.sharedLoop ? getEnclosingLoop(last) : nullptr;
       loop && succeeded(hoistBefore(loop, line.factors));
       loop = loop == batch.sharedLoop ? nullptr : getEnclosingLoop(loop))
    before = loop;
  // No lane may leave between the batches, so the block must have no exit.
  if (!before && uses[key] >= fewestProducts &&
      llvm::none_of(key.first->without_terminator(),
                    [](Operation &op) { return hasOuterExit(&op); }))
    before = last;
  if (!before)
    return nullptr;
  WaveBuilder b(withoutValueNames(last->getLoc()), before, options.groupSize);
  Value isWhole = batch.isConverged ? nullptr : b.isWhole();
  return &(spreads[key] = {isWhole,
                           b.choose(
                               isWhole,
                               [&] { return b.spreadFactors(line.factors); },
                               [&] { return line.factors; })});
}

static AtomicOp addGuarded(WaveBuilder &b, Value condition, Value addend,
                           function_ref<Value()> getRef) {
  Value zero = createZero(b, b.getLoc(), addend.getType());
  Value matters = CompareOp::create(b, Predicate::NotEqual, addend, zero);
  AtomicOp addition;
  b.when(b.both(condition, matters), [&] {
    addition = AtomicOp::create(b, addend.getType(), AtomicKind::Add, getRef(),
                                addend);
  });
  addition->setAttr(accumulationAttrName, b.getUnitAttr());
  return addition;
}

/// Whether `lines` divide into fours, whose addresses differ between lanes only
/// by the index along them.
bool Summer::areQuadLines(const Batch &batch, ArrayRef<Line> lines) const {
  auto isQuadLine = [](const Line &line) {
    const Address &address = line.slots.front()->address;
    return line.getAdditions().size() % WaveBuilder::quadSize == 0 &&
           address.keys.size() == 1 &&
           address.keys.front() == address.indices[address.getAxis()].value;
  };
  return options.sumsRuns && !batch.keys.empty() && !lines.empty() &&
         llvm::all_of(lines, isQuadLine);
}

/// Adds each of `sums` to the next if `joinsNext`, and leaves zero in its
/// place.
static void joinRuns(WaveBuilder &b, MutableArrayRef<Value> sums,
                     ArrayRef<Value> joinsNext) {
  Value zero = createZero(b, b.getLoc(), b.getF32Type());
  for (auto [index, joins] : llvm::enumerate(joinsNext)) {
    Value &sum = sums[index], &next = sums[index + 1];
    next = SelectOp::create(b, joins, AddOp::create(b, sum, next), next);
    sum = SelectOp::create(b, joins, zero, sum);
  }
}

/// Each quad makes four additions of one of its lanes at a time. The device
/// then visits a place in memory once, where it would have done so four times.
void Summer::addByQuads(WaveBuilder &b, const Batch &batch,
                        ArrayRef<Line> lines) const {
  constexpr unsigned quadSize = WaveBuilder::quadSize;
  const Address &origin = lines.front().slots.front()->address;
  ValueList starts, joinsNext;
  for (unsigned source : llvm::seq(quadSize))
    starts.push_back(b.readInQuad(origin.keys.front(), source));
  // The runs within a quad take no further exchanges to sum.
  if (!sumsRuns(batch) && !batch.isScattered)
    for (auto [start, next] : llvm::zip(starts, llvm::drop_begin(starts)))
      joinsNext.push_back(CompareOp::create(b, Predicate::Equal, start, next));
  Value lane = b.getLaneInQuad();
  for (const Line &line : lines) {
    ValueList addends = line.getAddends();
    if (sumsRuns(batch)) {
      addends = b.sumRuns(batch.keys, addends);
      Value isFirst = addends.pop_back_val();
      for (Value &sum : addends)
        sum = SelectOp::create(b, isFirst, sum,
                               createZero(b, b.getLoc(), sum.getType()));
    }
    for (size_t next = 0; next < addends.size(); next += quadSize) {
      ValueList sums =
          b.transposeQuads(ArrayRef(addends).slice(next, quadSize));
      joinRuns(b, sums, joinsNext);
      AtomicOp first = line.slots[next]->op;
      Address address = line.slots[next]->address;
      Value distance = MulOp::create(b, lane, b.getUnsigned(line.stride));
      if (int64_t skipped =
              int64_t{address.getPosition()} - origin.getPosition())
        distance = AddOp::create(b, distance, b.getUnsigned(skipped));
      for (auto [start, sum] : llvm::zip(starts, sums)) {
        address.indices[address.getAxis()].value =
            b.createOrFold<CastOp>(address.keys.front().getType(), start);
        addGuarded(b, nullptr, sum, [&] {
          return moveAlong(b, first.getRef(), address, distance);
        });
      }
    }
  }
}

void Summer::sumSeparately(WaveBuilder &b, const Batch &batch, Value areShared,
                           ArrayRef<const Addition *> additions,
                           ArrayRef<Value> addends) const {
  auto sumUnshared = [&] {
    if (sumsRuns(batch))
      return b.sumRuns(batch.keys, addends);
    ValueList own(addends);
    own.push_back(b.getBoolean(true));
    return own;
  };
  // With no gaps between the lanes, a shared address is just a long run.
  ValueList sums =
      areShared && sumsRuns(batch) && !batch.isMasked
          ? sumUnshared()
          : b.choose(areShared, [&] { return b.sumAll(addends); }, sumUnshared);
  for (auto [addition, sum] : llvm::zip(additions, sums))
    addGuarded(b, sums.back(), sum,
               [op = addition->op]() mutable { return op.getRef(); });
}

/// Needs all the lanes of the group, and that they share the addresses.
void Summer::sumWhole(WaveBuilder &b, const Line &line,
                      const Spread *spread) const {
  ValueList addends = line.getAddends();
  int64_t count = std::ssize(addends);
  addends.resize(line.slots.size());
  Value sum = spread ? b.sumProducts(line.scale, spread->values)
                     : b.sumTransposed(addends);
  Value lane = b.getLaneInGroup();
  Value hasSlot =
      count == options.groupSize
          ? Value()
          : CompareOp::create(b, Predicate::Less, lane, b.getUnsigned(count));
  addGuarded(b, hasSlot, sum, [&] {
    AtomicOp first = line.slots.front()->op;
    return moveAlong(b, first.getRef(), line.slots.front()->address,
                     MulOp::create(b, lane, b.getUnsigned(line.stride)));
  });
}

/// Takes one line, or several that `areQuadLines`, which have no factors.
void Summer::sumLines(WaveBuilder &b, const Batch &batch, Value areShared,
                      ArrayRef<Line> lines) {
  const Spread *spread = getSpread(batch, lines.front());
  Value isWhole = spread              ? spread->isWhole
                  : batch.isConverged ? nullptr
                                      : b.isWhole();
  auto sumShared = [&] {
    for (const Line &line : lines)
      sumWhole(b, line, spread);
    return ValueList();
  };
  auto sumApart = [&] {
    for (const Line &line : lines) {
      ValueList addends = line.getAddends();
      for (size_t index : llvm::seq(spread ? addends.size() : 0))
        addends[index] = MulOp::create(b, line.scale, spread->values[index]);
      sumSeparately(b, batch, areShared, line.getAdditions(), addends);
    }
    return ValueList();
  };
  auto sumByQuads = [&] {
    addByQuads(b, batch, lines);
    return ValueList();
  };
  if (areQuadLines(batch, lines))
    b.choose(
        isWhole, [&] { return b.choose(areShared, sumShared, sumByQuads); },
        sumApart);
  else
    b.choose(b.both(isWhole, areShared), sumShared, sumApart);
}

bool Summer::run(MutableArrayRef<Batch> batches) {
  struct Plan {
    SmallVector<Line, 1> lines;
    SmallVector<const Addition *> rest;
  };
  SmallVector<Plan, 0> plans(batches.size());
  for (auto [batch, plan] : llvm::zip(batches, plans)) {
    plan.lines = findLines(batch, plan.rest);
    for (const Line &line : plan.lines)
      ++uses[getKey(batch, line)];
  }
  for (auto [batch, plan] : llvm::zip(batches, plans)) {
    Operation *last = batch.additions.back().op;
    // Spread factors go just before `last`, so they come ahead of the sums.
    WaveBuilder b(withoutValueNames(last->getLoc()), last->getNextNode(),
                  options.groupSize);
    if (batch.isPerLane) {
      AtomicOp only = batch.additions.front().op;
      addGuarded(b, nullptr, only.getInputs().front(), [&] {
        return only.getRef();
      })->setAttr(ownPlaceAttrName, b.getUnitAttr());
      continue;
    }
    Value isTaken;
    for (Value condition : batch.conditions)
      isTaken = isTaken ? OrOp::create(b, isTaken, condition) : condition;
    if (isTaken)
      isTaken = b.call(Intrinsic::WaveActiveAnyTrue, b.getI1Type(), isTaken);
    b.when(isTaken, [&, &batch = batch, &plan = plan] {
      Value areShared = b.areAllEqual(batch.keys);
      if (areQuadLines(batch, plan.lines))
        sumLines(b, batch, areShared, plan.lines);
      else
        for (const Line &line : plan.lines)
          sumLines(b, batch, areShared, line);
      if (!plan.rest.empty())
        sumSeparately(
            b, batch, areShared, plan.rest,
            llvm::map_to_vector(plan.rest, std::mem_fn(&Addition::getAddend)));
    });
  }
  for (Batch &batch : batches)
    for (Addition &addition : batch.additions)
      addition.op.erase();
  return !spreads.empty();
}

bool slangir::sumBatches(MutableArrayRef<Batch> batches,
                         const SumOptions &options) {
  return Summer(options).run(batches);
}
