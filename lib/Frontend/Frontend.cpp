// The frontend's entry point.

#include "ShaderDialect/Frontend/Frontend.h"

#include "ShaderDialect/Frontend/Basic/Diagnostics.h"
#include "ShaderDialect/Frontend/IRGen/IRGen.h"
#include "ShaderDialect/Frontend/Modules/Program.h"

using namespace shader;

mlir::OwningOpRef<mlir::ModuleOp>
frontend::importSlang(const FrontendOptions &options, SourceManager &sources,
                      DiagnosticEngine &diags, mlir::MLIRContext &context) {
  Program program(options, sources, diags);
  if (!program.loadAndCheck())
    return nullptr;
  mlir::OwningOpRef<mlir::ModuleOp> module = generateIR(program, context);
  return diags.hasErrors() ? nullptr : std::move(module);
}
