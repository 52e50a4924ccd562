// Prints diagnostics as text, each over its source line.

#ifndef SHADERDIALECT_FRONTEND_LEX_DIAGNOSTICPRINTER_H
#define SHADERDIALECT_FRONTEND_LEX_DIAGNOSTICPRINTER_H

#include "ShaderDialect/Frontend/Basic/Diagnostics.h"

namespace shader::frontend {

class DiagnosticPrinter : public DiagnosticConsumer {
public:
  explicit DiagnosticPrinter(llvm::raw_ostream &os) : os(os) {}

  void handle(const Diagnostic &diagnostic,
              const SourceManager &sources) override;

private:
  llvm::raw_ostream &os;
};

} // namespace shader::frontend

#endif // SHADERDIALECT_FRONTEND_LEX_DIAGNOSTICPRINTER_H
