// The pass that converts to the LLVM dialect, for the targets that LLVM
// compiles.

#include "Backends.h"

#include "ShaderDialect/Conversion/SlangIRToLLVM/Converter.h"
#include "ShaderDialect/Dialect/Target.h"
#include "ShaderDialect/Target/LLVM.h"

namespace mlir::slangir {
#define GEN_PASS_DEF_CONVERTTOLLVMPASS
#include "ShaderDialect/Conversion/Passes.h.inc"
} // namespace mlir::slangir

using namespace mlir;
using namespace mlir::slangir;
using namespace shader;

namespace {
struct ConvertToLLVM : slangir::impl::ConvertToLLVMPassBase<ConvertToLLVM> {
  using Base::Base;

  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<SlangIRDialect>();
    registerLLVMDialect(registry);
  }

  void runOnOperation() override {
    if (failed(convert(getOperation())))
      signalPassFailure();
  }

  LogicalResult convert(ModuleOp module) {
    if (failed(selectTarget(module, targetName)))
      return failure();
    const TargetInfo &target = getTargetInfo(module);
    to_llvm::ConverterFactory factory =
        getBackend(target.id).getKernelConverter();
    if (!factory)
      return emitError(module.getLoc())
             << "'" << target.name << "' is not a target that LLVM compiles";
    return to_llvm::convertModule(
        module, {boundsChecks, takesLaunchBlock, precise, processor}, factory);
  }
};
} // namespace
