// Builds the ways in which a subgroup sums floats across its lanes.

#include "ShaderDialect/Transforms/Optimize/WaveSums.h"

#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Transforms/Optimize/Accumulation.h"

using namespace mlir;
using namespace mlir::slangir;

/// Values that are summed together share the work of finding the active lanes.
static constexpr size_t valuesPerSum = 4;
static constexpr unsigned wordBits = 32;

Value WaveBuilder::getUnsigned(int64_t value) {
  return createInteger(*this, getLoc(), getIntegerType(32, false), value);
}

Value WaveBuilder::getBoolean(bool value) {
  return createInteger(*this, getLoc(), getI1Type(), value);
}

Value WaveBuilder::call(Intrinsic::ID intrinsic, Type type, ValueRange inputs) {
  auto op = IntrinsicOp::create(*this, type, intrinsic, inputs);
  if (op.getInfo().effect == IntrinsicEffect::Convergent)
    op->setAttr(anyLanesAttrName, getUnitAttr());
  return op.getResult(0);
}

Value WaveBuilder::both(Value lhs, Value rhs) {
  return lhs && rhs ? AndOp::create(*this, lhs, rhs) : lhs ? lhs : rhs;
}

ValueList WaveBuilder::choose(Value condition, function_ref<ValueList()> ifTrue,
                              function_ref<ValueList()> ifFalse) {
  if (!condition)
    return ifTrue();
  // The first arm gives the types that the branch is built with.
  Block first;
  InsertPoint outside = saveInsertionPoint();
  setInsertionPointToEnd(&first);
  auto yield = YieldOp::create(*this, ifTrue());
  restoreInsertionPoint(outside);
  auto branch = IfOp::create(*this, yield.getValues().getTypes(), condition);
  Block *taken = branch.getThenBlock();
  taken->getOperations().splice(taken->end(), first.getOperations());
  setInsertionPointToEnd(branch.getElseBlock());
  YieldOp::create(*this, ifFalse());
  setInsertionPointAfter(branch);
  return branch.getResults();
}

void WaveBuilder::when(Value condition, function_ref<void()> body) {
  choose(
      condition,
      [&] {
        body();
        return ValueList();
      },
      [] { return ValueList(); });
}

/// Builds a value of the lane's number once, ahead of all else that is built.
Value WaveBuilder::getShared(Value &known, function_ref<Value()> build) {
  if (!known) {
    InsertionGuard guard(*this);
    setInsertionPoint(zero.getDefiningOp());
    known = build();
  }
  return known;
}

Value WaveBuilder::getLane() {
  return getShared(laneIndex, [&] {
    return call(Intrinsic::WaveGetLaneIndex, getIntegerType(32, false));
  });
}

Value WaveBuilder::getLaneInGroup() {
  Value lane = getLane();
  return AndOp::create(*this, lane, getUnsigned(groupSize - 1));
}

Value WaveBuilder::getLaneInQuad() {
  Value lane = getLane();
  return AndOp::create(*this, lane, getUnsigned(quadSize - 1));
}

Value WaveBuilder::areAllEqual(ArrayRef<Value> keys) {
  Value equal;
  for (Value key : keys)
    equal = both(equal, call(Intrinsic::WaveActiveAllEqual, getI1Type(), key));
  return equal;
}

/// The bits of `condition` in the 32 lanes that this one is among.
Value WaveBuilder::getBallotWord(Value condition) {
  Value words = call(Intrinsic::WaveActiveBallot,
                     VecType::get(getIntegerType(32, false), 4), condition);
  Value lane = getLane();
  Value word = DivOp::create(*this, lane, getUnsigned(wordBits));
  return ExtractOp::create(*this, words, PathStep(word));
}

Value WaveBuilder::isWhole() {
  Value active = getBallotWord(getBoolean(true));
  return CompareOp::create(
      *this, Predicate::Equal, active,
      getUnsigned(llvm::maskTrailingOnes<uint32_t>(groupSize)));
}

ValueList WaveBuilder::sumAll(ArrayRef<Value> values) {
  ValueList sums;
  while (values.size() > 1) {
    ArrayRef<Value> some = values.take_front(valuesPerSum);
    values = values.drop_front(some.size());
    Type type = VecType::get(getF32Type(), std::ssize(some));
    Value packed = ConstructOp::create(*this, type, some);
    Value sum = call(Intrinsic::WaveActiveSum, type, packed);
    for (int64_t index : llvm::seq<int64_t>(std::ssize(some)))
      sums.push_back(ExtractOp::create(*this, sum, PathStep(index)));
  }
  for (Value value : values)
    sums.push_back(call(Intrinsic::WaveActiveSum, value.getType(), value));
  sums.push_back(call(Intrinsic::WaveIsFirstLane, getI1Type()));
  return sums;
}

/// Bit `i` of `links` says that lane `i + distance` is in the run of lane `i`.
/// Each step doubles the distance, until no run is that long.
ValueList WaveBuilder::sumRuns(ArrayRef<Value> keys, ArrayRef<Value> values) {
  Value lane = getLane(), one = getUnsigned(1);
  Value next = AddOp::create(*this, lane, one), isSame;
  for (Value key : keys)
    isSame = both(isSame, CompareOp::create(*this, Predicate::Equal, key,
                                            call(Intrinsic::WaveReadLaneAt,
                                                 key.getType(), {key, next})));
  Value hasNext = ShrOp::create(*this, getBallotWord(getBoolean(true)), one);
  Value links = AndOp::create(*this, hasNext, getBallotWord(isSame));
  Value ownBit = ShlOp::create(
      *this, one, AndOp::create(*this, lane, getUnsigned(wordBits - 1)));
  auto hasOwnBit = [&](Value bits) -> Value {
    return CompareOp::create(*this, Predicate::NotEqual,
                             AndOp::create(*this, bits, ownBit), zero);
  };

  ValueList carried = {links, one};
  llvm::append_range(carried, values);
  auto loop = LoopOp::create(*this, ValueRange(values).getTypes(), carried);
  setInsertionPointToEnd(loop.getBody());
  carried.assign(loop.getBody()->args_begin(), loop.getBody()->args_end());
  Value bits = carried[0], distance = carried[1];
  MutableArrayRef<Value> sums = MutableArrayRef(carried).drop_front(2);
  createLoopTest(*this, getLoc(),
                 CompareOp::create(*this, Predicate::NotEqual, bits, zero),
                 sums);
  Value isLinked = hasOwnBit(bits),
        source = AddOp::create(*this, lane, distance);
  for (Value &sum : sums) {
    Value other = call(Intrinsic::WaveReadLaneAt, sum.getType(), {sum, source});
    sum = SelectOp::create(*this, isLinked, AddOp::create(*this, sum, other),
                           sum);
  }
  carried[0] = AndOp::create(*this, bits, ShrOp::create(*this, bits, distance));
  carried[1] = AddOp::create(*this, distance, distance);
  ContinueOp::create(*this, carried);

  setInsertionPointAfter(loop);
  ValueList results = loop.getResults();
  results.push_back(
      NotOp::create(*this, hasOwnBit(ShlOp::create(*this, links, one))));
  return results;
}

//===----------------------------------------------------------------------===//
// Transposed sums
//===----------------------------------------------------------------------===//

/// LLVM would spend a shift on the opposite test.
Value WaveBuilder::lacksLaneBit(unsigned bit) {
  Value lane = getLane();
  return CompareOp::create(*this, Predicate::Equal,
                           AndOp::create(*this, lane, getUnsigned(bit)), zero);
}

Value WaveBuilder::readInWhole(Value value, Value source) {
  Value other =
      call(Intrinsic::WaveReadLaneAt, value.getType(), {value, source});
  other.getDefiningOp()->setAttr(wholeWaveAttrName, getUnitAttr());
  return other;
}

/// The value of the lane whose number differs in the bits of `distance`.
Value WaveBuilder::exchange(Value value, unsigned distance) {
  if (distance == 0)
    return value;
  Value source = getShared(partners[distance], [&] {
    Value lane = getLane();
    return XorOp::create(*this, lane, getUnsigned(distance));
  });
  return readInWhole(value, source);
}

Value WaveBuilder::readInQuad(Value value, size_t source) {
  Value lane = getLane();
  Value first = SubOp::create(*this, lane, getLaneInQuad());
  return readInWhole(
      value,
      AddOp::create(*this, first, getUnsigned(static_cast<int64_t>(source))));
}

ValueList WaveBuilder::transposeQuads(ArrayRef<Value> values) {
  ValueList own(values);
  for (unsigned bit = 1; bit < quadSize; bit *= 2) {
    Value isLower = lacksLaneBit(bit);
    for (unsigned index : {0U, quadSize - 1 - bit}) {
      Value &lower = own[index], &upper = own[index + bit];
      Value received =
          exchange(SelectOp::create(*this, isLower, upper, lower), bit);
      lower = SelectOp::create(*this, isLower, lower, received);
      upper = SelectOp::create(*this, isLower, received, upper);
    }
  }
  return own;
}

/// Sums over the lanes of a group that are `period` apart.
Value WaveBuilder::sumRepeats(Value sum, unsigned period) {
  for (; period < groupSize; period *= 2)
    sum = AddOp::create(*this, sum, exchange(sum, period));
  return sum;
}

/// In each step a lane keeps one of each pair of values, and sends the other to
/// the lane that keeps that. Pairs are neighbours, so that few of them are half
/// empty when the last values are missing.
Value WaveBuilder::sumTransposed(ArrayRef<Value> values) {
  ValueList own(values);
  for (unsigned bit = 1; bit < values.size(); bit *= 2) {
    Value isLower = lacksLaneBit(bit);
    for (unsigned index = 0; index < values.size(); index += 2 * bit) {
      Value lower = own[index], upper = own[index + bit];
      // Where one is missing, the other is summed whole, in both lanes.
      if (!lower || !upper) {
        Value only = lower ? lower : upper;
        own[index] =
            only ? AddOp::create(*this, only, exchange(only, bit)) : only;
        continue;
      }
      Value kept = SelectOp::create(*this, isLower, lower, upper);
      Value sent = SelectOp::create(*this, isLower, upper, lower);
      own[index] = AddOp::create(*this, kept, exchange(sent, bit));
    }
  }
  return sumRepeats(own.front(), values.size());
}

/// How many lanes' scales each lane gathers. The partial sums that are left to
/// exchange are then about as many.
static unsigned getGatheredScales(size_t factors) {
  return 1U << (llvm::Log2_64(factors) / 2);
}

/// Lane `l` gets, at `d`, factor `l ^ high` of lane `l ^ low`, where `low` is
/// the part of `d` below the number of gathered scales and `high` is the rest.
ValueList WaveBuilder::spreadFactors(ArrayRef<Value> factors) {
  ValueList spread(factors);
  for (unsigned bit = 1; bit < factors.size(); bit *= 2) {
    Value stays = lacksLaneBit(bit);
    ValueList before = spread;
    for (unsigned index : llvm::seq<unsigned>(factors.size()))
      spread[index] =
          SelectOp::create(*this, stays, before[index], before[index ^ bit]);
  }
  for (unsigned index : llvm::seq<unsigned>(factors.size()))
    spread[index] =
        exchange(spread[index], index % getGatheredScales(factors.size()));
  return spread;
}

Value WaveBuilder::sumProducts(Value scale, ArrayRef<Value> spread) {
  ValueList scales;
  for (unsigned low : llvm::seq(getGatheredScales(spread.size())))
    scales.push_back(exchange(scale, low));
  Value sum;
  for (unsigned high = 0; high < spread.size(); high += scales.size()) {
    Value part;
    for (auto [other, factor] : llvm::zip(scales, spread.drop_front(high)))
      part = part ? call(Intrinsic::fma, scale.getType(), {other, factor, part})
                  : MulOp::create(*this, other, factor);
    part = exchange(part, high);
    sum = sum ? AddOp::create(*this, sum, part) : part;
  }
  return sumRepeats(sum, spread.size());
}
