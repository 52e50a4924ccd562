// Settles the sizes that specialization constants give, for a target whose code
// cannot change once it is compiled.

#include "ShaderDialect/Dialect/LateSizes.h"
#include "ShaderDialect/Dialect/Ops.h"
#include "ShaderDialect/Layout/ProgramLayout.h"
#include "ShaderDialect/Transforms/Legalize/Passes.h"

namespace mlir::slangir {
#define GEN_PASS_DEF_FIXSIZESPASS
#include "ShaderDialect/Transforms/Legalize/Passes.h.inc"
} // namespace mlir::slangir

using namespace mlir;
using namespace mlir::slangir;

namespace {
struct FixSizes : slangir::impl::FixSizesPassBase<FixSizes> {
  using Base::Base;

  void runOnOperation() override;
  int64_t getSize(GlobalOp constant, SymbolTable &symbols, bool isArray);
};
} // namespace

/// An array keeps at least its default size, as it does on Vulkan.
int64_t FixSizes::getSize(GlobalOp constant, SymbolTable &symbols,
                          bool isArray) {
  auto initial =
      dyn_cast_if_present<IntegerAttr>(getDefaultValue(constant, symbols));
  int64_t byDefault = initial ? initial.getValue().getSExtValue() : 0;
  int64_t size = byDefault;
  StringRef name = constant.getSourceName();
  for (StringRef given : values)
    if (auto [key, text] = given.split('=');
        key == name || name.ends_with(("." + key).str()))
      llvm::to_integer(text, size, 10);
  if (isArray)
    size = std::max(size, byDefault);
  if (size >= 1 && size <= INT32_MAX)
    return size;
  emitError(constant.getLoc())
      << "'" << name << "' is a size, so it cannot be " << size;
  signalPassFailure();
  return 1;
}

void FixSizes::runOnOperation() {
  ModuleOp module = getOperation();
  SymbolTable symbols(module);
  AttrTypeReplacer threadCounts;
  threadCounts.addReplacement([&](InstanceAttr instance) -> Attribute {
    auto constant = symbols.lookup<GlobalOp>(instance.getSymbol().getAttr());
    return getCompileTimeInteger(&getContext(),
                                 getSize(constant, symbols, /*isArray=*/false));
  });
  AttrTypeReplacer replacer;
  replacer.addReplacement(
      [&](EntryPointAttr modes) { return threadCounts.replace(modes); });
  replacer.addReplacement([&](ArrayType array) -> std::optional<Type> {
    StringAttr size = getLateSize(array);
    if (!size)
      return std::nullopt;
    return ArrayType::get(
        array.getElementType(),
        getSize(symbols.lookup<GlobalOp>(size), symbols, /*isArray=*/true));
  });
  replacer.recursivelyReplaceElementsIn(module, /*replaceAttrs=*/true,
                                        /*replaceLocs=*/false,
                                        /*replaceTypes=*/true);
}
