// Converts operators, casts and the intrinsics that every machine has.

#include "ShaderDialect/Conversion/SlangIRToLLVM/Converter.h"
#include "ShaderDialect/Dialect/Precision.h"

#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::slangir;
using to_llvm::Leaves;
using KernelConverter = to_llvm::Converter;

static bool hasSignedOperand(Operation *op) {
  return getScalarType(op->getOperand(0).getType()).isSignedInteger();
}

static unsigned getScalarWidth(Value value) {
  return getElementTypeOrSelf(value).getIntOrFloatBitWidth();
}

/// Lets LLVM fuse the op behind `value`, and use a GPU's fast division and
/// square root. Infinities and NaNs keep their meaning.
static Value relax(Value value, Operation *source) {
  auto op = value.getDefiningOp<LLVM::FastmathFlagsInterface>();
  if (!op || isPrecise(source))
    return value;
  LLVM::FastmathFlags flags = LLVM::FastmathFlags::contract;
  if (isa<LLVM::FDivOp, LLVM::SqrtOp>(op) && getScalarWidth(value) < 64)
    flags = flags | LLVM::FastmathFlags::afn;
  op->setAttr(op.getFastmathAttrName(),
              LLVM::FastmathFlagsAttr::get(op.getContext(), flags));
  return value;
}

/// Computes `thread % 512` or `thread & 511` as a progression, where no wave
/// straddles the point at which it wraps. Else returns null.
static Value wrapLanes(to_llvm::Builder &b, Operation *op, ArrayRef<Value> in) {
  auto lanes = b.getProgression(in[0]);
  APInt constant;
  if (!isa<AndOp, RemOp>(op) || !lanes || !lanes->isExact ||
      !matchPattern(in[1], m_ConstantInt(&constant)) ||
      to_llvm::isVector(in[1]))
    return nullptr;
  if (isa<AndOp>(op) && (constant + 1).urem(b.lanes) == 0)
    lanes->first = b.apply<LLVM::AndOp>(lanes->first, in[1]);
  else if (isa<RemOp>(op) && !hasSignedOperand(op) && !constant.isZero() &&
           constant.urem(b.lanes) == 0)
    lanes->first = b.apply<LLVM::URemOp>(lanes->first, in[1]);
  else
    return nullptr;
  return b.createProgression(*lanes);
}

/// Applies `op` to each scalar of its operands. One with a single scalar, such
/// as the condition of a `select`, serves for all.
Leaves KernelConverter::convertElementwise(Operation *op) {
  if (Leaves packed = convertPacked(op); !packed.empty())
    return packed;
  SmallVector<Leaves, 3> operands;
  for (Value operand : op->getOperands())
    operands.push_back(get(operand));
  Leaves results;
  for (uint64_t index : llvm::seq(countLeaves(op->getResult(0).getType()))) {
    Leaves in;
    for (const Leaves &operand : operands)
      in.push_back(operand[operand.size() == 1 ? 0 : index]);
    auto intrinsic = dyn_cast<IntrinsicOp>(op);
    Value result =
        intrinsic ? convertMath(intrinsic, in) : convertOperator(op, in);
    if (!result)
      return convertTargetOp(op);
    // The analysis knows of uniform results from varying operands.
    if (!uniformity.isVarying(op->getResult(0)))
      result = conform(result, getElementTypeOrSelf(result));
    results.push_back(result);
  }
  return results;
}

Value KernelConverter::convertOperator(Operation *op, ArrayRef<Value> in) {
  if (isa<SelectOp>(op))
    return b.select(in[0], in[1], in[2]);
  if (auto comparison = dyn_cast<CompareOp>(op))
    return convertComparison(comparison, in[0], in[1]);
  if (auto cast = dyn_cast<CastOp>(op))
    return convertCast(in[0], getScalarType(cast.getInput().getType()),
                       getScalarType(cast.getType()));

  Type scalar = getElementTypeOrSelf(in[0]);
  using Switch = TypeSwitch<Operation *, Value>;
  if (isa<FloatType>(scalar)) {
    Value result =
        Switch(op)
            .Case([&](NegOp) { return b.apply<LLVM::FNegOp>(in[0]); })
            .Case([&](AddOp) { return b.apply<LLVM::FAddOp>(in[0], in[1]); })
            .Case([&](SubOp) { return b.apply<LLVM::FSubOp>(in[0], in[1]); })
            .Case([&](MulOp) { return b.apply<LLVM::FMulOp>(in[0], in[1]); })
            .Case([&](DivOp) { return b.apply<LLVM::FDivOp>(in[0], in[1]); })
            .Default(Value());
    return result ? relax(result, op) : nullptr;
  }
  if (Value lanes = wrapLanes(b, op, in))
    return lanes;
  // As in HLSL, a shift ignores the high bits of its amount.
  auto getAmount = [&] {
    return b.apply<LLVM::AndOp>(
        in[1], b.getInteger(scalar, getScalarWidth(in[0]) - 1));
  };
  return Switch(op)
      .Case([&](NegOp) { return b.subtract(b.getZero(scalar), in[0]); })
      .Case([&](NotOp) { return b.invert(in[0]); })
      .Case([&](AddOp) { return b.add(in[0], in[1]); })
      .Case([&](SubOp) { return b.subtract(in[0], in[1]); })
      .Case([&](MulOp) { return b.multiply(in[0], in[1]); })
      .Case<DivOp, RemOp>(
          [&](auto) { return convertDivision(op, in[0], in[1]); })
      .Case([&](AndOp) { return b.apply<LLVM::AndOp>(in[0], in[1]); })
      .Case([&](OrOp) { return b.apply<LLVM::OrOp>(in[0], in[1]); })
      .Case([&](XorOp) { return b.apply<LLVM::XOrOp>(in[0], in[1]); })
      .Case([&](ShlOp) {
        APInt amount;
        if (matchPattern(in[1], m_ConstantInt(&amount)) &&
            amount.ult(getScalarWidth(in[0]) - 1))
          return b.multiply(
              in[0], b.getInteger(scalar, int64_t{1} << amount.getZExtValue()));
        return b.apply<LLVM::ShlOp>(in[0], getAmount());
      })
      .Case([&](ShrOp) {
        return hasSignedOperand(op) ? b.apply<LLVM::AShrOp>(in[0], getAmount())
                                    : b.apply<LLVM::LShrOp>(in[0], getAmount());
      })
      .Default(Value());
}

/// A division by zero gives some number; it must not stop the process.
Value KernelConverter::convertDivision(Operation *op, Value lhs, Value rhs) {
  bool isSigned = hasSignedOperand(op), isQuotient = isa<DivOp>(op);
  Type scalar = getElementTypeOrSelf(lhs);
  APInt constant;
  bool isSafe = matchPattern(rhs, m_ConstantInt(&constant)) &&
                !constant.isZero() && !constant.isAllOnes();
  if (!isSafe && (isVector(lhs) || isVector(rhs)) &&
      getScalarWidth(lhs) <= 32) {
    // CPUs divide no vectors of integers, but doubles give the exact quotient.
    Type source = getScalarType(op->getResult(0).getType());
    Value quotient = convertCast(
        b.apply<LLVM::FDivOp>(convertCast(lhs, source, b.getF64Type()),
                              convertCast(rhs, source, b.getF64Type())),
        b.getF64Type(), source);
    return isQuotient ? quotient : b.subtract(lhs, b.multiply(quotient, rhs));
  }
  if (!isSafe && machine.isHost) {
    lhs = LLVM::FreezeOp::create(b, lhs);
    rhs = LLVM::FreezeOp::create(b, rhs);
    Value traps = b.invert(b.isNonzero(rhs));
    if (isSigned) {
      int64_t least =
          APInt::getSignedMinValue(getScalarWidth(lhs)).getSExtValue();
      traps = b.apply<LLVM::OrOp>(
          traps, b.both(b.compare(LLVM::ICmpPredicate::eq, rhs,
                                  b.getInteger(scalar, -1)),
                        b.compare(LLVM::ICmpPredicate::eq, lhs,
                                  b.getInteger(scalar, least))));
    }
    rhs = b.select(traps, b.getInteger(scalar, 1), rhs);
  }
  if (isQuotient)
    return isSigned ? b.apply<LLVM::SDivOp>(lhs, rhs)
                    : b.apply<LLVM::UDivOp>(lhs, rhs);
  return isSigned ? b.apply<LLVM::SRemOp>(lhs, rhs)
                  : b.apply<LLVM::URemOp>(lhs, rhs);
}

Value KernelConverter::convertComparison(CompareOp op, Value lhs, Value rhs) {
  using Integer = LLVM::ICmpPredicate;
  using Real = LLVM::FCmpPredicate;
  static constexpr struct {
    Integer ifUnsigned, ifSigned;
    Real ifFloat;
  } predicates[] = {{Integer::eq, Integer::eq, Real::oeq},
                    {Integer::ne, Integer::ne, Real::une},
                    {Integer::ult, Integer::slt, Real::olt},
                    {Integer::ule, Integer::sle, Real::ole},
                    {Integer::ugt, Integer::sgt, Real::ogt},
                    {Integer::uge, Integer::sge, Real::oge}};
  const auto &row = predicates[llvm::to_underlying(op.getPredicate())];
  if (isFloatShaped(op.getLhs().getType()))
    return b.compare(row.ifFloat, lhs, rhs);
  return b.compare(hasSignedOperand(op) ? row.ifSigned : row.ifUnsigned, lhs,
                   rhs);
}

Value KernelConverter::convertCast(Value value, Type from, Type to) {
  Type type = b.getTypeLike(getLeafType(to), value);
  if (type == value.getType())
    return value;
  if (to.isInteger(1))
    return from.isInteger()
               ? b.isNonzero(value)
               : b.compare(LLVM::FCmpPredicate::une, value, b.getZero(from));
  if (from.isInteger() && to.isInteger())
    return b.resize(value, to.getIntOrFloatBitWidth(), from.isSignedInteger());
  if (from.isSignedInteger())
    return LLVM::SIToFPOp::create(b, type, value);
  if (from.isInteger())
    return LLVM::UIToFPOp::create(b, type, value);
  // A float out of range gives some integer, which LLVM would make poison.
  if (to.isSignedInteger())
    return LLVM::FreezeOp::create(b, LLVM::FPToSIOp::create(b, type, value));
  if (to.isInteger())
    return LLVM::FreezeOp::create(b, LLVM::FPToUIOp::create(b, type, value));
  if (from.getIntOrFloatBitWidth() < to.getIntOrFloatBitWidth())
    return LLVM::FPExtOp::create(b, type, value);
  return LLVM::FPTruncOp::create(b, type, value);
}

/// Both sides are scalars, vectors or handles, whose scalars have one size.
Leaves KernelConverter::convertBitcast(BitcastOp op) {
  if (Leaves packed = convertPacked(op); !packed.empty())
    return packed;
  Leaves in = get(op.getInput()), results;
  SmallVector<Type> types = getLeafTypes(op.getType());
  unsigned from = getScalarWidth(in.front());
  unsigned to = types.front().getIntOrFloatBitWidth();
  Type wide = b.getIntegerType(std::max(from, to));
  for (auto [index, type] : llvm::enumerate(types)) {
    Value bits;
    uint64_t begin = index * to;
    for (uint64_t at = begin; at < begin + to && at / from < in.size();
         at += from) {
      Value piece =
          b.resize(b.reinterpret(in[at / from], b.getIntegerType(from)),
                   std::max(from, to));
      if (at % from != 0)
        piece = b.apply<LLVM::LShrOp>(
            piece, b.getInteger(wide, static_cast<int64_t>(at % from)));
      if (bits)
        piece = b.apply<LLVM::OrOp>(
            bits,
            b.apply<LLVM::ShlOp>(
                piece, b.getInteger(wide, static_cast<int64_t>(at - begin))));
      bits = piece;
    }
    results.push_back(bits ? b.reinterpret(b.resize(bits, to), type)
                           : b.getZero(type));
  }
  return results;
}

Leaves KernelConverter::convertIntrinsic(IntrinsicOp op) {
  unsigned lanes = machine.subgroup.lanes;
  switch (op.getIntrinsic()) {
  case Intrinsic::checkIndex:
  case Intrinsic::checkIterations:
    return {convertIndexCheck(op)};
  case Intrinsic::WorkgroupCount:
    return {getGroupCount(0), getGroupCount(1), getGroupCount(2)};
  case Intrinsic::WaveGetLaneCount:
    return {b.getInt32(lanes)};
  case Intrinsic::WaveGetLaneIndex:
    return {getLaneIndex()};
  case Intrinsic::WaveGetWaveIndex:
    return {getWaveIndex()};
  case Intrinsic::WaveGetNumWaves:
    return {
        b.getInt32(llvm::divideCeil(machine.subgroup.getThreadCount(), lanes))};
  default:
    break;
  }
  if (op.getInfo().usesWave)
    return convertWaveOp(op);
  if (op.getInfo().effect != IntrinsicEffect::Pure || op.getInputs().empty() ||
      (op.getInfo().signature != IntrinsicSignature::Elementwise &&
       op.getInfo().signature != IntrinsicSignature::Classify))
    return convertTargetOp(op);
  return convertElementwise(op);
}

Value KernelConverter::convertMath(IntrinsicOp op, ArrayRef<Value> in) {
  Value x = in[0];
  Type type = x.getType();
  bool isFloat = isFloatShaped(op.getOperand(0).getType());
  bool isSigned = hasSignedOperand(op);
  switch (op.getIntrinsic()) {
  case Intrinsic::abs:
    if (isFloat)
      return b.apply<LLVM::FAbsOp>(x);
    return isSigned ? LLVM::AbsOp::create(b, type, x, false) : x;
  case Intrinsic::min:
    return isFloat    ? b.apply<LLVM::MinNumOp>(x, in[1])
           : isSigned ? b.apply<LLVM::SMinOp>(x, in[1])
                      : b.apply<LLVM::UMinOp>(x, in[1]);
  case Intrinsic::max:
    return isFloat    ? b.apply<LLVM::MaxNumOp>(x, in[1])
           : isSigned ? b.apply<LLVM::SMaxOp>(x, in[1])
                      : b.apply<LLVM::UMaxOp>(x, in[1]);
  case Intrinsic::fma:
    return isFloat ? b.apply<LLVM::FMAOp>(x, in[1], in[2])
                   : b.add(b.multiply(x, in[1]), in[2]);
  case Intrinsic::floor:
    return b.apply<LLVM::FFloorOp>(x);
  case Intrinsic::ceil:
    return b.apply<LLVM::FCeilOp>(x);
  case Intrinsic::trunc:
    return b.apply<LLVM::FTruncOp>(x);
  case Intrinsic::round:
    return b.apply<LLVM::RoundEvenOp>(x);
  case Intrinsic::sqrt:
    return relax(b.apply<LLVM::SqrtOp>(x), op);
  case Intrinsic::countbits:
    return b.resize(b.apply<LLVM::CtPopOp>(x), 32);
  case Intrinsic::reversebits:
    return b.apply<LLVM::BitReverseOp>(x);
  case Intrinsic::firstbitlow:
    return b.select(
        b.isNonzero(x),
        b.resize(LLVM::CountTrailingZerosOp::create(b, type, x, true), 32),
        b.getInt32(-1));
  case Intrinsic::firstbithigh:
    // That of a negative number is its highest zero.
    if (isSigned)
      x = b.apply<LLVM::SMaxOp>(x, b.invert(x));
    return b.subtract(
        b.getInt32(getScalarWidth(x) - 1),
        b.resize(LLVM::CountLeadingZerosOp::create(b, type, x, false), 32));
  default:
    return nullptr;
  }
}
