// Shows the diagnostics of passes in the frontend's format.

#include "ShaderDialect/Frontend/Basic/Diagnostics.h"
#include "ShaderDialect/Frontend/Basic/SourceManager.h"
#include "ShaderDialect/Frontend/Frontend.h"

using namespace shader::frontend;

static PresumedLoc getPosition(mlir::Location loc) {
  auto position = loc->findInstanceOf<mlir::FileLineColLoc>();
  if (!position)
    return {};
  return {position.getFilename(), position.getLine(), position.getColumn()};
}

static Severity getSeverity(mlir::DiagnosticSeverity severity) {
  if (severity == mlir::DiagnosticSeverity::Error)
    return Severity::Error;
  return severity == mlir::DiagnosticSeverity::Warning ? Severity::Warning
                                                       : Severity::Note;
}

static unsigned getCode(mlir::Diagnostic &diagnostic) {
  using Kind = mlir::DiagnosticArgument::DiagnosticArgumentKind;
  for (const mlir::DiagnosticArgument &item : diagnostic.getMetadata()) {
    if (item.getKind() == Kind::Integer)
      return item.getAsInteger();
    if (item.getKind() == Kind::Unsigned)
      return item.getAsUnsigned();
  }
  return 0;
}

static void forward(mlir::Diagnostic &diagnostic, DiagnosticEngine &diags) {
  // An op of the core library has no position; its user's note may have one.
  PresumedLoc position = getPosition(diagnostic.getLocation());
  for (const mlir::Diagnostic &note : diagnostic.getNotes())
    if (position.path.empty())
      position = getPosition(note.getLocation());
  diags.reportMessage(position, getSeverity(diagnostic.getSeverity()),
                      getCode(diagnostic), diagnostic.str(),
                      /*standsAlone=*/true);
  for (const mlir::Diagnostic &note : diagnostic.getNotes())
    diags.reportMessage(getPosition(note.getLocation()), Severity::Note, 0,
                        note.str(), /*standsAlone=*/false);
}

DiagnosticForwarder::DiagnosticForwarder(mlir::MLIRContext &context,
                                         DiagnosticEngine &diags)
    : ScopedDiagnosticHandler(&context, [&diags](mlir::Diagnostic &diagnostic) {
        forward(diagnostic, diags);
      }) {}
