// The frontend's entry point: Slang source in, generic slangir out.

#ifndef SHADERDIALECT_FRONTEND_FRONTEND_H
#define SHADERDIALECT_FRONTEND_FRONTEND_H

#include "ShaderDialect/Frontend/FrontendOptions.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/OwningOpRef.h"

namespace shader::frontend {

class DiagnosticEngine;
class SourceManager;

/// Compiles `options.inputs`, read through `sources`, as one module. Returns
/// null exactly when it has reported an error to `diags`.
mlir::OwningOpRef<mlir::ModuleOp> importSlang(const FrontendOptions &options,
                                              SourceManager &sources,
                                              DiagnosticEngine &diags,
                                              mlir::MLIRContext &context);

/// While alive, sends the diagnostics of `context` to `diags`, so that passes
/// report in the frontend's format and obey its warning options. An integer in
/// a diagnostic's metadata is its code. Remarks are shown as notes.
class DiagnosticForwarder : public mlir::ScopedDiagnosticHandler {
public:
  DiagnosticForwarder(mlir::MLIRContext &context, DiagnosticEngine &diags);
};

} // namespace shader::frontend

#endif // SHADERDIALECT_FRONTEND_FRONTEND_H
