// Evaluates the operations that the compiler makes of specialization constants.

#include "Constants.h"

#include "ShaderDialect/Support/IntegerOperators.h"

using namespace llvm;
using namespace shader;
using namespace shader::runtime;
using spv::Op;

namespace {
struct SpecOperator {
  IntegerOperator op;
  Op ifSigned, ifUnsigned;
};
} // namespace

static constexpr SpecOperator specOperators[] = {
    {IntegerOperator::Divide, Op::OpSDiv, Op::OpUDiv},
    {IntegerOperator::And, Op::OpBitwiseAnd, Op::OpBitwiseAnd},
    {IntegerOperator::Or, Op::OpBitwiseOr, Op::OpBitwiseOr},
    {IntegerOperator::Xor, Op::OpBitwiseXor, Op::OpBitwiseXor},
    {IntegerOperator::ShiftLeft, Op::OpShiftLeftLogical,
     Op::OpShiftLeftLogical},
    {IntegerOperator::ShiftRight, Op::OpShiftRightArithmetic,
     Op::OpShiftRightLogical},
    {IntegerOperator::Equal, Op::OpIEqual, Op::OpIEqual},
    {IntegerOperator::NotEqual, Op::OpINotEqual, Op::OpINotEqual},
    {IntegerOperator::Less, Op::OpSLessThan, Op::OpULessThan},
    {IntegerOperator::LessEqual, Op::OpSLessThanEqual, Op::OpULessThanEqual},
    {IntegerOperator::Greater, Op::OpSGreaterThan, Op::OpUGreaterThan},
    {IntegerOperator::GreaterEqual, Op::OpSGreaterThanEqual,
     Op::OpUGreaterThanEqual}};

/// Zero for a division by zero, or an operation that the compiler never makes.
APInt Constants::compute(const Operation &operation) const {
  APInt zero = APInt::getZero(operation.width);
  auto getOperand = [&](size_t index) {
    return index < operation.operands.size() &&
                   contains(operation.operands[index])
               ? values.at(operation.operands[index])
               : zero;
  };
  APInt lhs = getOperand(0);
  APInt rhs = getOperand(1).zextOrTrunc(lhs.getBitWidth());
  switch (operation.opcode) {
  case Op::OpSelect:
    return getOperand(lhs.isZero() ? 2 : 1);
  case Op::OpSConvert:
    return lhs.sextOrTrunc(operation.width);
  case Op::OpUConvert:
    return lhs.zextOrTrunc(operation.width);
  case Op::OpIAdd:
    return lhs + rhs;
  case Op::OpIMul:
    return lhs * rhs;
  default:
    for (auto [op, ifSigned, ifUnsigned] : specOperators)
      if (operation.opcode == ifSigned || operation.opcode == ifUnsigned)
        return applyIntegerOperator(op, lhs, rhs, operation.opcode == ifSigned)
            .value_or(zero);
    return zero;
  }
}

void Constants::add(Op opcode, ScalarType type, ArrayRef<uint32_t> operands) {
  uint32_t id = operands.consume_front();
  unsigned width = 8 * std::max(type.bytes, 1U);
  if (opcode == Op::OpSpecConstantOp && !operands.empty()) {
    operations.push_back(
        {id, width, static_cast<Op>(operands.front()), operands.drop_front()});
    values[id] = compute(operations.back());
  } else {
    uint64_t bits = opcode == Op::OpSpecConstantTrue;
    for (uint32_t word : reverse(operands))
      bits = bits << 32 | word;
    values[id] = APInt(64, bits).zextOrTrunc(width);
  }
  defaults[id] = get(id);
}

void Constants::specialize(uint32_t id, uint32_t value) {
  APInt &constant = values[id];
  constant = APInt(32, value).zextOrTrunc(constant.getBitWidth());
  for (const Operation &operation : operations)
    values[operation.id] = compute(operation);
}

uint32_t Constants::get(uint32_t id) const {
  return contains(id) ? values.at(id).zextOrTrunc(32).getZExtValue() : 0;
}

uint32_t Constants::getDefault(uint32_t id) const {
  auto found = defaults.find(id);
  return found == defaults.end() ? 0 : found->second;
}
