// Stands in for the frontend until that library exists.

#include "ShaderDialect/Frontend/Basic/Diagnostics.h"
#include "ShaderDialect/Frontend/Basic/SourceManager.h"
#include "ShaderDialect/Frontend/Frontend.h"

using namespace mlir;

namespace shader::frontend {

OwningOpRef<ModuleOp> importSlang(const FrontendOptions &, SourceManager &,
                                  DiagnosticEngine &, MLIRContext &context) {
  emitError(UnknownLoc::get(&context), "the frontend is not built yet");
  return nullptr;
}

DiagnosticForwarder::DiagnosticForwarder(MLIRContext &context,
                                         DiagnosticEngine &diags)
    : ScopedDiagnosticHandler(&context, [&diags](Diagnostic &diagnostic) {
        PresumedLoc position;
        if (auto loc =
                diagnostic.getLocation()->findInstanceOf<FileLineColLoc>())
          position = {loc.getFilename(), loc.getLine(), loc.getColumn()};
        diags.reportMessage(position,
                            diagnostic.getSeverity() ==
                                    DiagnosticSeverity::Error
                                ? Severity::Error
                                : Severity::Note,
                            0, diagnostic.str(), true);
      }) {}

} // namespace shader::frontend
