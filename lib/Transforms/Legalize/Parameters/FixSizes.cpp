// Settles the sizes that specialization constants give, for a target whose code
// cannot change once it is compiled.

#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/DerivedConstants.h"
#include "ShaderDialect/Dialect/LateSizes.h"
#include "ShaderDialect/Dialect/Ops.h"
#include "ShaderDialect/Layout/ProgramLayout.h"
#include "ShaderDialect/Support/IntegerOperators.h"
#include "ShaderDialect/Transforms/Legalize/Passes.h"

namespace mlir::slangir {
#define GEN_PASS_DEF_FIXSIZESPASS
#include "ShaderDialect/Transforms/Legalize/Passes.h.inc"
} // namespace mlir::slangir

using namespace mlir;
using namespace mlir::slangir;

namespace {
/// The values of the constants, when some of them are given.
class ConstantValues {
public:
  ConstantValues(SymbolTable &symbols, ArrayRef<std::string> given)
      : symbols(symbols), given(given) {}

  /// A division by zero gives zero.
  int64_t get(GlobalOp constant);

private:
  int64_t read(GlobalOp constant);
  int64_t compute(const Derivation &derivation);

  SymbolTable &symbols;
  ArrayRef<std::string> given;
  DenseMap<Operation *, int64_t> known;
};

struct FixSizes : slangir::impl::FixSizesPassBase<FixSizes> {
  using Base::Base;

  void runOnOperation() override;
  int64_t checkSize(GlobalOp constant, int64_t size);
};
} // namespace

int64_t ConstantValues::read(GlobalOp constant) {
  auto initial =
      dyn_cast_if_present<IntegerAttr>(getDefaultValue(constant, symbols));
  int64_t value = initial ? getIntegerValue(initial) : 0;
  StringRef name = constant.getSourceName();
  for (StringRef setting : given)
    if (auto [key, text] = setting.split('=');
        key == name || name.ends_with(("." + key).str()))
      llvm::to_integer(text, value, 10);
  return value;
}

int64_t ConstantValues::compute(const Derivation &derivation) {
  auto operands =
      llvm::map_to_vector(derivation.operands, [&](Attribute operand) {
        auto symbol = dyn_cast<FlatSymbolRefAttr>(operand);
        return symbol ? get(symbols.lookup<GlobalOp>(symbol.getAttr()))
                      : getIntegerValue(cast<IntegerAttr>(operand));
      });
  StringRef name = derivation.operation;
  if (name == "cast")
    return operands[0];
  if (name == "select")
    return operands[operands[0] ? 1 : 2];
  uint64_t lhs = operands[0], rhs = operands[1];
  if (name == "add" || name == "mul")
    return static_cast<int64_t>(name == "add" ? lhs + rhs : lhs * rhs);
  return shader::applyIntegerOperator(*shader::lookupIntegerOperator(name),
                                      operands[0], operands[1],
                                      derivation.operandType.isSigned())
      .value_or(0);
}

int64_t ConstantValues::get(GlobalOp constant) {
  if (auto found = known.find(constant); found != known.end())
    return found->second;
  std::optional<Derivation> derivation = Derivation::of(constant);
  if (!derivation)
    return read(constant);
  Type type = constant.getType();
  APInt bits(type.getIntOrFloatBitWidth(), compute(*derivation),
             /*isSigned=*/true, /*implicitTrunc=*/true);
  return known[constant] = getIntegerValue(IntegerAttr::get(type, bits));
}

int64_t FixSizes::checkSize(GlobalOp constant, int64_t size) {
  if (size >= 1 && size <= INT32_MAX)
    return size;
  InFlightDiagnostic error = emitError(constant.getLoc());
  if (getDerivation(constant))
    error << "a size that depends on '" << constant.getSourceName() << "'";
  else
    error << "'" << constant.getSourceName() << "' is a size, so it";
  error << " cannot be " << size;
  signalPassFailure();
  return 1;
}

void FixSizes::runOnOperation() {
  ModuleOp module = getOperation();
  SymbolTable symbols(module);
  ConstantValues given(symbols, *values), defaults(symbols, {});
  // `WorkgroupSize` reads the thread counts, and no host fills a derived one.
  module.walk([&](LoadOp load) {
    auto reference = load.getRef().getDefiningOp<GlobalRefOp>();
    auto constant =
        reference
            ? symbols.lookup<GlobalOp>(reference.getGlobalAttr().getAttr())
            : nullptr;
    if (!constant || !getDerivation(constant))
      return;
    OpBuilder builder(load);
    load.replaceAllUsesWith(createInteger(builder, load.getLoc(),
                                          load.getType(), given.get(constant)));
    load.erase();
    if (reference.use_empty())
      reference.erase();
  });
  AttrTypeReplacer threadCounts;
  threadCounts.addReplacement([&](InstanceAttr instance) -> Attribute {
    auto constant = symbols.lookup<GlobalOp>(instance.getSymbol().getAttr());
    return getCompileTimeInteger(&getContext(),
                                 checkSize(constant, given.get(constant)));
  });
  AttrTypeReplacer replacer;
  replacer.addReplacement(
      [&](EntryPointAttr modes) { return threadCounts.replace(modes); });
  replacer.addReplacement([&](ArrayType array) -> std::optional<Type> {
    StringAttr size = getLateSize(array);
    if (!size)
      return std::nullopt;
    // An array keeps at least its default size, as it does on Vulkan.
    auto constant = symbols.lookup<GlobalOp>(size);
    return ArrayType::get(
        array.getElementType(),
        checkSize(constant,
                  std::max(given.get(constant), defaults.get(constant))));
  });
  replacer.recursivelyReplaceElementsIn(module, /*replaceAttrs=*/true,
                                        /*replaceLocs=*/false,
                                        /*replaceTypes=*/true);
}
