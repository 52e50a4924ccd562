// The list of every dialect and pass.

#include "ShaderDialect/Driver/Registration.h"

#include "ShaderDialect/Conversion/Passes.h"
#include "ShaderDialect/Dialect/Dialect.h"
#include "ShaderDialect/Dialect/EmitSL/Dialect.h"
#include "ShaderDialect/Dialect/SPIRVExtras/Extras.h"
#include "ShaderDialect/Target/LLVM.h"
#include "ShaderDialect/Transforms/Autodiff/Passes.h"
#include "ShaderDialect/Transforms/Diagnose/Passes.h"
#include "ShaderDialect/Transforms/Legalize/Passes.h"
#include "ShaderDialect/Transforms/Link/Passes.h"
#include "ShaderDialect/Transforms/Optimize/Passes.h"
#include "ShaderDialect/Transforms/Specialize/Passes.h"
#include "mlir/IR/DialectRegistry.h"
#include "mlir/Transforms/Passes.h"

using namespace mlir;

void shader::registerDialects(DialectRegistry &registry) {
  registry.insert<slangir::SlangIRDialect>();
  emitsl::registerDialects(registry);
  registerLLVMDialect(registry);
  spirv::extras::registerDialect(registry);
}

void shader::registerPasses() {
  registerCanonicalizerPass();
  registerCSEPass();
  registerSymbolDCEPass();
  slangir::registerAutodiffPasses();
  slangir::registerConversionPasses();
  slangir::registerDiagnosePasses();
  slangir::registerLinkPasses();
  slangir::registerOptimizePasses();
  slangir::registerLegalizePasses();
  slangir::registerSpecializePasses();
}
