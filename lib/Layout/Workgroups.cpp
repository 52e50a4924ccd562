// How the threads of a compute shader are arranged.

#include "ShaderDialect/Layout/Workgroups.h"

using namespace mlir;
using namespace mlir::slangir;

SmallVector<Attribute, 3> slangir::getThreadCounts(FuncOp entryPoint) {
  SmallVector<Attribute, 3> counts(
      3, getCompileTimeInteger(entryPoint.getContext(), 1));
  for (auto [count, value] :
       llvm::zip(counts, entryPoint.getEntryPoint().getNumthreads())) {
    if (auto instance = dyn_cast<InstanceAttr>(value))
      count = instance.getSymbol();
    else if (isa<IntegerAttr>(value))
      count = value;
  }
  return counts;
}

bool slangir::hasLinearDerivatives(FuncOp entryPoint) {
  DerivativeGroup written = entryPoint.getEntryPoint().getDerivativeGroup();
  if (written != DerivativeGroup::Default)
    return written == DerivativeGroup::Linear;
  auto height = dyn_cast<IntegerAttr>(getThreadCounts(entryPoint)[1]);
  return height && height.getValue().isOne();
}

LogicalResult slangir::checkThreadCounts(FuncOp entryPoint,
                                         const shader::TargetInfo &target) {
  if (target.hasSpecializationConstants ||
      llvm::none_of(getThreadCounts(entryPoint),
                    llvm::IsaPred<FlatSymbolRefAttr>))
    return success();
  return emitError(entryPoint.getLoc())
         << target.displayName << " needs constant thread counts";
}
