// Builds LLVM ops on the values of a subgroup.

#include "ShaderDialect/Conversion/SlangIRToLLVM/Builder.h"

#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::slangir;
using to_llvm::Leaves;
using to_llvm::Progression;
using LaneBuilder = to_llvm::Builder;

/// Larger strides are of no use to a load, and their products could overflow.
static constexpr int64_t largestStride = 1 << 20;

void LaneBuilder::startFunction(LLVM::LLVMFuncOp function) {
  constants.clear();
  progressions.clear();
  prologue = function.addEntryBlock(*this);
  setInsertionPointToEnd(prologue);
  Block *body = addBlock();
  branch(body);
  setInsertionPointToEnd(body);
}

Value LaneBuilder::createInPrologue(function_ref<Value()> create) {
  InsertionGuard guard(*this);
  setInsertionPoint(&prologue->back());
  return create();
}

//===----------------------------------------------------------------------===//
// Types and constants
//===----------------------------------------------------------------------===//

Type LaneBuilder::getPointerType(unsigned space) {
  return LLVM::LLVMPointerType::get(getContext(), space);
}

Type LaneBuilder::widen(Type scalar) const {
  return lanes == 1 ? scalar : VectorType::get(lanes, scalar);
}

Type LaneBuilder::getTypeLike(Type scalar, Value shape) const {
  return isVector(shape) ? widen(scalar) : scalar;
}

Value LaneBuilder::getConstant(TypedAttr value) {
  Value &known = constants[value];
  if (!known)
    known = createInPrologue(
        [&] { return LLVM::ConstantOp::create(*this, value); });
  return known;
}

Value LaneBuilder::getInteger(Type type, int64_t value) {
  Type scalar = getElementTypeOrSelf(type);
  Value constant = getConstant(getIntegerAttr(
      scalar, APInt(64, value).trunc(scalar.getIntOrFloatBitWidth())));
  return scalar == type ? constant : broadcast(constant);
}

Value LaneBuilder::getZero(Type type) {
  if (TypedAttr zero = getZeroAttr(type))
    return getConstant(zero);
  return LLVM::ZeroOp::create(*this, type);
}

Value LaneBuilder::getLaneNumbers(Type type, int64_t stride) {
  if (lanes == 1)
    return getZero(type);
  SmallVector<APInt> numbers;
  for (int64_t lane : llvm::seq<int64_t>(lanes))
    numbers.push_back(
        APInt(64, lane * stride).trunc(type.getIntOrFloatBitWidth()));
  return getConstant(
      DenseElementsAttr::get(cast<ShapedType>(widen(type)), numbers));
}

//===----------------------------------------------------------------------===//
// Lanes
//===----------------------------------------------------------------------===//

Value LaneBuilder::broadcast(Value value) {
  if (lanes == 1 || isVector(value))
    return value;
  auto type = cast<VectorType>(widen(value.getType()));
  if (auto constant = value.getDefiningOp<LLVM::ConstantOp>())
    return getConstant(DenseElementsAttr::get(type, constant.getValue()));
  Value empty = LLVM::PoisonOp::create(*this, type);
  Value first = LLVM::InsertElementOp::create(*this, empty, value, getInt32(0));
  return LLVM::ShuffleVectorOp::create(*this, first, empty,
                                       SmallVector<int32_t>(lanes));
}

void LaneBuilder::unify(MutableArrayRef<Value> values) {
  if (llvm::any_of(values, isVector))
    for (Value &value : values)
      value = broadcast(value);
}

Value LaneBuilder::getLane(Value value, Value lane) {
  return isVector(value) ? LLVM::ExtractElementOp::create(*this, value, lane)
                         : value;
}

Value LaneBuilder::getBits(Value mask) {
  return LLVM::BitcastOp::create(*this, getIntegerType(lanes), broadcast(mask));
}

Value LaneBuilder::any(Value mask) {
  return isVector(mask) ? isNonzero(getBits(mask)) : mask;
}

Value LaneBuilder::getFirstLane(Value mask) {
  Value bits = getBits(mask);
  return resize(LLVM::CountTrailingZerosOp::create(*this, bits.getType(), bits,
                                                   /*is_zero_poison=*/true),
                32);
}

std::optional<Progression> LaneBuilder::getProgression(Value value) const {
  if (!isVector(value))
    return Progression{value};
  auto known = progressions.find(value);
  return known == progressions.end() ? std::nullopt
                                     : std::optional(known->second);
}

Value LaneBuilder::createProgression(Progression progression) {
  if (progression.stride == 0 || lanes == 1)
    return progression.first;
  Value value = apply<LLVM::AddOp>(
      progression.first,
      getLaneNumbers(progression.first.getType(), progression.stride));
  if (std::abs(progression.stride) <= largestStride)
    progressions[value] = progression;
  return value;
}

//===----------------------------------------------------------------------===//
// Arithmetic
//===----------------------------------------------------------------------===//

Value LaneBuilder::add(Value lhs, Value rhs) {
  auto left = getProgression(lhs), right = getProgression(rhs);
  if (!left || !right)
    return apply<LLVM::AddOp>(lhs, rhs);
  return createProgression({apply<LLVM::AddOp>(left->first, right->first),
                            left->stride + right->stride});
}

Value LaneBuilder::subtract(Value lhs, Value rhs) {
  auto left = getProgression(lhs), right = getProgression(rhs);
  if (!left || !right)
    return apply<LLVM::SubOp>(lhs, rhs);
  return createProgression({apply<LLVM::SubOp>(left->first, right->first),
                            left->stride - right->stride});
}

Value LaneBuilder::multiply(Value lhs, Value rhs) {
  if (isVector(rhs))
    std::swap(lhs, rhs);
  APInt factor;
  auto left = getProgression(lhs);
  if (!left || isVector(rhs) || !matchPattern(rhs, m_ConstantInt(&factor)) ||
      factor.abs().ugt(largestStride))
    return apply<LLVM::MulOp>(lhs, rhs);
  return createProgression({apply<LLVM::MulOp>(left->first, rhs),
                            left->stride * factor.getSExtValue()});
}

Value LaneBuilder::compare(LLVM::ICmpPredicate predicate, Value lhs,
                           Value rhs) {
  Value both[] = {lhs, rhs};
  unify(both);
  return LLVM::ICmpOp::create(*this, predicate, both[0], both[1]);
}

Value LaneBuilder::compare(LLVM::FCmpPredicate predicate, Value lhs,
                           Value rhs) {
  Value both[] = {lhs, rhs};
  unify(both);
  return LLVM::FCmpOp::create(*this, predicate, both[0], both[1]);
}

Value LaneBuilder::isEqual(Value lhs, Value rhs) {
  return isa<FloatType>(getElementTypeOrSelf(lhs))
             ? compare(LLVM::FCmpPredicate::oeq, lhs, rhs)
             : compare(LLVM::ICmpPredicate::eq, lhs, rhs);
}

Value LaneBuilder::isNonzero(Value integer) {
  return compare(LLVM::ICmpPredicate::ne, integer, getZero(integer.getType()));
}

Value LaneBuilder::select(Value condition, Value lhs, Value rhs) {
  if (lhs == rhs)
    return lhs;
  if (isVector(condition) || isVector(lhs) || isVector(rhs)) {
    lhs = broadcast(lhs);
    rhs = broadcast(rhs);
  }
  return LLVM::SelectOp::create(*this, condition, lhs, rhs);
}

Value LaneBuilder::invert(Value value) {
  return apply<LLVM::XOrOp>(value, getInteger(value.getType(), -1));
}

Value LaneBuilder::both(Value lhs, Value rhs) {
  if (!lhs || !rhs)
    return lhs ? lhs : rhs;
  return select(lhs, rhs, getBoolean(false));
}

Value LaneBuilder::resize(Value value, unsigned width, bool isSigned) {
  unsigned from = getElementTypeOrSelf(value).getIntOrFloatBitWidth();
  if (from == width)
    return value;
  if (auto known = getProgression(value);
      known && isVector(value) && (width < from || known->isExact))
    return createProgression(
        {resize(known->first, width, isSigned), known->stride, known->isExact});
  Type type = getTypeLike(getIntegerType(width), value);
  if (width < from)
    return LLVM::TruncOp::create(*this, type, value);
  if (isSigned)
    return LLVM::SExtOp::create(*this, type, value);
  return LLVM::ZExtOp::create(*this, type, value);
}

Value LaneBuilder::reinterpret(Value value, Type scalar) {
  Type type = getTypeLike(scalar, value);
  return type == value.getType() ? value
                                 : LLVM::BitcastOp::create(*this, type, value);
}

Value LaneBuilder::advance(Value pointer, Value bytes) {
  Type type = isVector(bytes) && !isVector(pointer) ? widen(pointer.getType())
                                                    : pointer.getType();
  return LLVM::GEPOp::create(*this, type, getI8Type(), pointer,
                             ValueRange(bytes));
}

Value LaneBuilder::advance(Value pointer, int64_t bytes) {
  return bytes == 0 ? pointer : advance(pointer, getInt64(bytes));
}

Value LaneBuilder::callIntrinsic(const Twine &name, Type result,
                                 ValueRange operands) {
  StringAttr callee = getStringAttr("llvm." + name);
  if (result)
    return LLVM::CallIntrinsicOp::create(*this, result, callee, operands)
        .getResult(0);
  LLVM::CallIntrinsicOp::create(*this, callee, operands);
  return nullptr;
}

Value LaneBuilder::allocate(uint64_t bytes, unsigned alignment) {
  Value one = getInt32(1);
  return createInPrologue([&] {
    return LLVM::AllocaOp::create(*this, getPointerType(),
                                  LLVM::LLVMArrayType::get(getI8Type(), bytes),
                                  one, alignment);
  });
}

Value LaneBuilder::allocate(Type type) {
  Value one = getInt32(1);
  return createInPrologue([&] {
    return LLVM::AllocaOp::create(*this, getPointerType(), type, one);
  });
}

//===----------------------------------------------------------------------===//
// Control flow
//===----------------------------------------------------------------------===//

Block *LaneBuilder::addBlock(TypeRange arguments) {
  InsertionGuard guard(*this);
  return createBlock(prologue->getParent(), {}, arguments,
                     SmallVector<Location>(arguments.size(), getLoc()));
}

void LaneBuilder::branch(Block *to, ValueRange arguments) {
  LLVM::BrOp::create(*this, arguments, to);
}

void LaneBuilder::branch(Value condition, Block *ifTrue, Block *ifFalse) {
  LLVM::CondBrOp::create(*this, condition, ifTrue, ifFalse);
}

void LaneBuilder::branchRarely(Value condition, Block *ifTrue, Block *ifFalse) {
  LLVM::CondBrOp::create(*this, condition, ifTrue, ifFalse)
      .setBranchWeights(ArrayRef<int32_t>{1, 1 << 12});
}

Leaves LaneBuilder::choose(Value condition, function_ref<Leaves()> ifTrue,
                           function_ref<Leaves()> ifFalse) {
  if (!condition)
    return ifTrue();
  Block *first = addBlock(), *second = addBlock();
  branch(condition, first, second);
  setInsertionPointToEnd(first);
  Leaves results = ifTrue();
  Block *join = addBlock(TypeRange(ValueRange(results)));
  branch(join, results);
  setInsertionPointToEnd(second);
  branch(join, ifFalse());
  setInsertionPointToEnd(join);
  return Leaves(join->getArguments());
}

void LaneBuilder::when(Value condition, function_ref<void()> body,
                       bool isRare) {
  if (!condition)
    return body();
  Block *taken = addBlock(), *join = addBlock();
  if (isRare)
    branchRarely(condition, taken, join);
  else
    branch(condition, taken, join);
  setInsertionPointToEnd(taken);
  body();
  branch(join);
  setInsertionPointToEnd(join);
}

void LaneBuilder::count(Value begin, Value end,
                        function_ref<void(Value)> body) {
  Block *loop = addBlock(begin.getType());
  branch(loop, begin);
  setInsertionPointToEnd(loop);
  body(loop->getArgument(0));
  Value next = add(loop->getArgument(0), getInteger(begin.getType(), 1));
  Block *after = addBlock();
  LLVM::CondBrOp::create(*this, compare(LLVM::ICmpPredicate::ult, next, end),
                         loop, next, after, ValueRange());
  setInsertionPointToEnd(after);
}

void LaneBuilder::forEachLane(Value mask, function_ref<void(Value)> body) {
  if (lanes == 1)
    return when(mask, [&] { body(getInt32(0)); });
  forEachBit(getBits(mask), body);
}

void LaneBuilder::forEachBit(Value bits, function_ref<void(Value)> body) {
  bits = resize(bits, std::max(bits.getType().getIntOrFloatBitWidth(), 32U));
  Block *test = addBlock(bits.getType()), *loop = addBlock();
  Block *after = addBlock();
  branch(test, bits);
  setInsertionPointToEnd(test);
  Value left = test->getArgument(0);
  branch(isNonzero(left), loop, after);
  setInsertionPointToEnd(loop);
  body(resize(LLVM::CountTrailingZerosOp::create(*this, left.getType(), left,
                                                 /*is_zero_poison=*/true),
              32));
  branch(test,
         apply<LLVM::AndOp>(left, add(left, getInteger(left.getType(), -1))));
  setInsertionPointToEnd(after);
}
