// Computes on vectors of halves two at a time, as registers hold them.

#include "Kernel.h"

#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::to_llvm;

static constexpr int64_t pairOfOnes = 0x3c003c00;

static bool holdsPairs(Value value) {
  auto vector = dyn_cast<VecType>(value.getType());
  return vector && vector.getElementType().isF16() &&
         countLeaves(vector) % 2 == 0;
}

/// Two scalars as a vector. Those that come from one are not packed again.
static Value pack(to_llvm::Builder &b, Value low, Value high) {
  auto getSource = [](Value scalar, int64_t position) -> Value {
    auto part = scalar.getDefiningOp<LLVM::ExtractElementOp>();
    APInt index;
    return part && part.getVector().getType().getNumElements() == 2 &&
                   matchPattern(part.getPosition(), m_ConstantInt(&index)) &&
                   index == position
               ? part.getVector()
               : Value();
  };
  if (Value source = getSource(low, 0); source && source == getSource(high, 1))
    return source;
  Value pair = b.getZero(VectorType::get(2, low.getType()));
  pair = LLVM::InsertElementOp::create(b, pair, low, b.getInt32(0));
  return LLVM::InsertElementOp::create(b, pair, high, b.getInt32(1));
}

static Leaves unpack(to_llvm::Builder &b, ArrayRef<Value> pairs) {
  Leaves leaves;
  for (Value pair : pairs) {
    pair = b.createOrFold<LLVM::BitcastOp>(VectorType::get(2, b.getF16Type()),
                                           pair);
    for (int64_t index : {0, 1})
      leaves.push_back(b.getLane(pair, b.getInt32(index)));
  }
  return leaves;
}

Leaves PTXConverter::getPairs(Value vector) {
  Leaves leaves = get(vector), pairs;
  for (size_t index = 0; index < leaves.size(); index += 2)
    pairs.push_back(pack(b, leaves[index], leaves[index + 1]));
  return pairs;
}

Leaves PTXConverter::getPairWords(Value vector) {
  return llvm::map_to_vector<4>(getPairs(vector), [&](Value pair) {
    return b.createOrFold<LLVM::BitcastOp>(b.getI32Type(), pair);
  });
}

/// Words whose halves are all ones where `condition` holds, if it compares
/// pairs. LLVM would compute two predicates, and choose each half apart.
Leaves PTXConverter::getPairMasks(Value condition) {
  auto comparison = condition.getDefiningOp<CompareOp>();
  if (!comparison || !holdsPairs(comparison.getLhs()))
    return {};
  static constexpr const char *names[] = {"eq", "neu", "lt", "le", "gt", "ge"};
  std::string text =
      llvm::formatv("set.{0}.u32.f16x2 $0, $1, $2;",
                    names[llvm::to_underlying(comparison.getPredicate())]);
  Leaves masks = getPairWords(comparison.getLhs());
  for (auto [mask, rhs] : llvm::zip(masks, getPairWords(comparison.getRhs())))
    mask = LLVM::InlineAsmOp::create(
               b, mask.getType(), ValueRange{mask, rhs}, text, "=r,r,r",
               /*has_side_effects=*/false, /*is_align_stack=*/false,
               LLVM::TailCallKind::None, nullptr, nullptr)
               .getRes();
  return masks;
}

Leaves PTXConverter::convertToPairs(Operation *op) {
  Value first = op->getOperand(0);
  Leaves pairs = isa<CastOp, SelectOp>(op) ? getPairMasks(first) : Leaves();
  if (isa<SelectOp>(op) && !pairs.empty())
    for (auto [mask, ifTrue, ifFalse] :
         llvm::zip(pairs, getPairWords(op->getOperand(1)),
                   getPairWords(op->getOperand(2)))) {
      Value kept = b.apply<LLVM::AndOp>(ifTrue, mask);
      mask = b.apply<LLVM::OrOp>(kept,
                                 b.apply<LLVM::AndOp>(ifFalse, b.invert(mask)));
    }
  else
    for (Value &mask : pairs)
      mask = b.apply<LLVM::AndOp>(mask, b.getInt32(pairOfOnes));
  if (!pairs.empty())
    return pairs;

  Type scalar = getScalarType(first.getType());
  if (isa<SelectOp>(op) && scalar == first.getType()) {
    pairs = getPairWords(op->getOperand(1));
    for (auto [pair, other] : llvm::zip(pairs, getPairWords(op->getOperand(2))))
      pair = b.select(getScalar(first), pair, other);
    return pairs;
  }
  if (isa<BitcastOp>(op) && scalar.isInteger(32))
    return get(first);
  if (isa<CastOp>(op) && scalar.isF32())
    return llvm::map_to_vector<4>(getPairs(first), [&](Value pair) -> Value {
      return LLVM::FPTruncOp::create(b, VectorType::get(2, b.getF16Type()),
                                     pair);
    });
  auto intrinsic = dyn_cast<IntrinsicOp>(op);
  if (!isa<NegOp, AddOp, SubOp, MulOp>(op) &&
      !(intrinsic &&
        llvm::is_contained({Intrinsic::min, Intrinsic::max, Intrinsic::fma},
                           intrinsic.getIntrinsic())))
    return {};
  auto operands = llvm::map_to_vector(
      op->getOperands(), [&](Value operand) { return getPairs(operand); });
  for (size_t index : llvm::seq(operands.front().size())) {
    Leaves in = llvm::map_to_vector<4>(
        operands, [&](const Leaves &operand) { return operand[index]; });
    pairs.push_back(intrinsic ? convertMath(intrinsic, in)
                              : convertOperator(op, in));
  }
  return pairs;
}

Leaves PTXConverter::convertPacked(Operation *op) {
  if (holdsPairs(op->getResult(0)))
    return unpack(b, convertToPairs(op));
  if (isa<BitcastOp>(op) && holdsPairs(op->getOperand(0)) &&
      getScalarType(op->getResult(0).getType()).isInteger(32))
    return getPairWords(op->getOperand(0));
  return {};
}
