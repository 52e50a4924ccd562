// How the threads of a compute shader are arranged.

#include "ShaderDialect/Layout/Workgroups.h"

#include "ShaderDialect/Dialect/Decorations.h"

using namespace mlir;
using namespace mlir::slangir;

SmallVector<Attribute, 3> slangir::getThreadCounts(FuncOp entryPoint) {
  SmallVector<Attribute, 3> counts(
      3, getCompileTimeInteger(entryPoint.getContext(), 1));
  auto given = getDecoration<ArrayAttr>(entryPoint.getDecorationsAttr(),
                                        decoration::numThreads);
  if (!given)
    return counts;
  for (auto [count, value] : llvm::zip(counts, given)) {
    if (auto instance = dyn_cast<InstanceAttr>(value))
      count = instance.getSymbol();
    else if (isa<IntegerAttr, FlatSymbolRefAttr>(value))
      count = value;
  }
  return counts;
}

bool slangir::hasLinearDerivatives(FuncOp entryPoint) {
  StringRef written = getStringDecoration(entryPoint.getDecorationsAttr(),
                                          decoration::derivativeGroup);
  if (!written.empty())
    return written == "linear";
  auto height = dyn_cast<IntegerAttr>(getThreadCounts(entryPoint)[1]);
  return height && height.getValue().isOne();
}
