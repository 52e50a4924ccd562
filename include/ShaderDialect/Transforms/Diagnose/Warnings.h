// Warnings with a number, by which options and pragmas can disable them.

#ifndef SHADERDIALECT_TRANSFORMS_DIAGNOSE_WARNINGS_H
#define SHADERDIALECT_TRANSFORMS_DIAGNOSE_WARNINGS_H

#include "mlir/IR/Diagnostics.h"

namespace mlir::slangir {

/// A lost derivative that slangc does not report. Passes cannot tell whether
/// the user disabled this warning, so the driver turns it into an error.
inline constexpr unsigned lostDerivativeWarning = 41022;

/// Emits a warning under slangc's number, for `-warnings-disable`.
inline InFlightDiagnostic emitNumberedWarning(Location loc, unsigned number) {
  InFlightDiagnostic warning = emitWarning(loc);
  warning.getUnderlyingDiagnostic()->getMetadata().emplace_back(number);
  return warning;
}

} // namespace mlir::slangir

#endif // SHADERDIALECT_TRANSFORMS_DIAGNOSE_WARNINGS_H
