// Specialization constants that are computed from others.

#include "ShaderDialect/Dialect/DerivedConstants.h"

using namespace mlir;
using namespace mlir::slangir;

static size_t getDerivationArity(StringRef operation) {
  if (operation == "cast" || operation == "select")
    return operation == "cast" ? 1 : 3;
  return llvm::is_contained({"add", "mul", "div", "and", "or", "xor", "shl",
                             "shr", "eq", "ne", "lt", "le", "gt", "ge"},
                            operation)
             ? 2
             : 0;
}

/// The integer specialization constant `name`, if it precedes `user`.
static GlobalOp findEarlierConstant(GlobalOp user, StringAttr name) {
  for (Operation *op = user->getPrevNode(); op; op = op->getPrevNode())
    if (auto global = dyn_cast<GlobalOp>(op);
        global && global.getSymNameAttr() == name &&
        global.getSpace() == AddressSpace::SpecializationConstant &&
        isa<IntegerType>(global.getType()))
      return global;
  return {};
}

std::optional<Derivation> Derivation::of(GlobalOp global) {
  ApplyAttr apply = getDerivation(global);
  auto name = apply ? dyn_cast<StringAttr>(apply.getCallee()) : nullptr;
  auto type = dyn_cast<IntegerType>(global.getType());
  if (!name || !type || apply.getOperands().empty() ||
      apply.getOperands().size() != getDerivationArity(name))
    return std::nullopt;

  Derivation derivation{name, type};
  for (Attribute operand : apply.getOperands()) {
    auto instance = dyn_cast<InstanceAttr>(operand);
    GlobalOp source =
        instance ? findEarlierConstant(global, instance.getSymbol().getAttr())
                 : nullptr;
    if (!source && !isa<IntegerAttr>(operand))
      return std::nullopt;
    if (source && name != "select")
      derivation.operandType = cast<IntegerType>(source.getType());
    derivation.operands.push_back(source ? instance.getSymbol() : operand);
  }
  for (Attribute &operand : derivation.operands)
    if (auto number = dyn_cast<IntegerAttr>(operand))
      operand = IntegerAttr::get(
          derivation.operandType,
          number.getValue().sextOrTrunc(derivation.operandType.getWidth()));
  return derivation;
}
