// Takes a late integer apart into steps. A compile-time integer has 64 bits,
// which a device may lack, so a step has 32 wherever that gives the same value.

#include "../Specializer.h"
#include "LateIntegers.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::specialize;

Attribute LateIntegers::getNumber(int64_t value) {
  return getCompileTimeInteger(specializer.getContext(), value);
}

IntegerType LateIntegers::getSigned(unsigned width) {
  return IntegerType::get(specializer.getContext(), width, IntegerType::Signed);
}

Attribute LateIntegers::getStep(StringRef name, Type type,
                                ArrayRef<Attribute> operands) {
  Builder builder(type.getContext());
  SmallVector<Attribute> all(operands);
  all.push_back(TypeAttr::get(type));
  return builder.getAttr<ApplyAttr>(builder.getStringAttr(name),
                                    builder.getArrayAttr(all));
}

IntegerType LateIntegers::getType(Attribute step) {
  if (auto constant = dyn_cast<InstanceAttr>(step))
    return llvm::cast<IntegerType>(specializer.getGlobal(constant).getType());
  auto operation = dyn_cast<ApplyAttr>(step);
  if (!operation)
    return {};
  return llvm::cast<IntegerType>(
      llvm::cast<TypeAttr>(operation.getOperands().getValue().back())
          .getValue());
}

static bool isComparisonName(StringRef name) {
  name.consume_front("u");
  return symbolizePredicate(name).has_value();
}

/// Whether `value` is always in the range of the 32-bit `type`.
bool LateIntegers::fits(Attribute value, IntegerType type) {
  if (auto number = dyn_cast<IntegerAttr>(value))
    return type.isSigned() ? llvm::isInt<32>(number.getInt())
                           : llvm::isUInt<32>(number.getInt());
  if (isa<PolynomialAttr>(value))
    return false;
  if (auto expression = dyn_cast<ApplyAttr>(value)) {
    StringRef name = llvm::cast<StringAttr>(expression.getCallee());
    if (name != "cast")
      return isComparisonName(name) ||
             (name != "shl" && !name.starts_with("u") &&
              llvm::all_of(
                  expression.getOperands().getValue().take_back(2),
                  [&](Attribute operand) { return fits(operand, type); }));
  }
  IntegerType own = getType(value);
  return own == type ||
         (own.getWidth() < 32 && (type.isSigned() || !own.isSigned()));
}

Attribute LateIntegers::convert(Attribute step, IntegerType type) {
  IntegerType from = getType(step);
  if (!from || from == type)
    return step;
  if (from.getWidth() == 1)
    return getStep("select", type, {step, getNumber(1), getNumber(0)});
  if (from.isSigned() || from.getWidth() >= type.getWidth())
    return getStep("cast", type, step);
  // Before version 1.4, a constant of SPIR-V can only be widened by its sign.
  return getStep(
      "and", type,
      {convert(convert(step, getSigned(from.getWidth())), type),
       getNumber(static_cast<int64_t>(llvm::maxUIntN(from.getWidth())))});
}

Attribute LateIntegers::lowerCondition(Attribute value) {
  if (isa<InstanceAttr>(value) && getType(value).getWidth() == 1)
    return value;
  if (auto expression = dyn_cast<ApplyAttr>(value))
    if (StringRef name = llvm::cast<StringAttr>(expression.getCallee());
        isComparisonName(name))
      return lowerExactly(name, expression.getOperands()[0],
                          expression.getOperands()[1]);
  return lowerExactly("ne", value, getNumber(0));
}

Attribute LateIntegers::lowerExactly(StringRef name, Attribute lhs,
                                     Attribute rhs) {
  Builder builder(specializer.getContext());
  bool isUnsigned = name.consume_front("u");
  auto holdsBoth = [&](IntegerType type) {
    return fits(lhs, type) && (name == "shr" || fits(rhs, type));
  };
  IntegerType type = getSigned(32);
  if (isUnsigned || !holdsBoth(type))
    type = builder.getIntegerType(32, /*isSigned=*/false);
  if (!holdsBoth(type))
    type = builder.getIntegerType(64, !isUnsigned);
  lhs = convert(lower(lhs, type.getWidth()), type);
  rhs = convert(lower(rhs, type.getWidth()), type);

  if (name == "min" || name == "max") {
    Attribute isFirst =
        getStep(name == "min" ? "lt" : "gt", builder.getI1Type(), {lhs, rhs});
    return getStep("select", type, {isFirst, lhs, rhs});
  }
  if (name != "rem")
    return getStep(name, isComparisonName(name) ? builder.getI1Type() : type,
                   {lhs, rhs});
  // Vulkan leaves the remainder of a negative number open.
  Attribute multiple =
      getStep("mul", type, {getStep("div", type, {lhs, rhs}), rhs});
  return getStep("add", type,
                 {lhs, getStep("mul", type, {multiple, getNumber(-1)})});
}

Attribute LateIntegers::lowerCast(Attribute value, IntegerType type,
                                  unsigned width) {
  unsigned bits = type.getWidth();
  if (bits == 1)
    return lowerCondition(value);
  if (bits >= width)
    return lower(value, width);
  Attribute step = lower(value, 32);
  if (bits == 32)
    return convert(step, type);
  // A device may lack the narrow type too.
  Attribute spare = getNumber(32 - bits);
  IntegerType word = getSigned(32);
  return type.isSigned() ? getStep("shr", word,
                                   {getStep("shl", word, {step, spare}), spare})
                         : getStep("and", word,
                                   {step, getNumber((int64_t{1} << bits) - 1)});
}

Attribute LateIntegers::lowerApply(ApplyAttr expression, unsigned width) {
  StringRef name = llvm::cast<StringAttr>(expression.getCallee());
  ArrayRef<Attribute> operands = expression.getOperands().getValue();
  if (name == "cast")
    return lowerCast(operands[0], getType(expression), width);
  if (name == "select")
    return getStep(name, getSigned(width),
                   {lowerCondition(operands[0]), lower(operands[1], width),
                    lower(operands[2], width)});
  if (llvm::is_contained({"and", "or", "xor", "shl"}, name))
    return getStep(name, getSigned(width),
                   {lower(operands[0], width), lower(operands[1], width)});
  return lowerExactly(name, operands[0], operands[1]);
}

Attribute LateIntegers::lower(Attribute value, unsigned width) {
  if (Attribute known = lowered.lookup({value, width}))
    return known;
  IntegerType type = getSigned(width);
  Attribute step = value;
  if (auto expression = dyn_cast<ApplyAttr>(value)) {
    step = lowerApply(expression, width);
  } else if (auto sum = dyn_cast<PolynomialAttr>(value)) {
    auto combine = [&](StringRef name, Attribute lhs, Attribute rhs) {
      return lhs ? getStep(name, type, {lhs, rhs}) : rhs;
    };
    step = nullptr;
    for (auto [coefficient, monomial] :
         llvm::zip(sum.getCoefficients(), sum.getMonomials())) {
      Attribute product = coefficient != 1 || monomial.empty()
                              ? getNumber(coefficient)
                              : nullptr;
      for (Attribute factor : monomial)
        product = combine("mul", product, lower(factor, width));
      step = combine("add", step, product);
    }
  }
  return lowered[{value, width}] = convert(step, type);
}
