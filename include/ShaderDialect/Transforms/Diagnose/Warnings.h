// The warnings of passes that options and pragmas can name.

#ifndef SHADERDIALECT_TRANSFORMS_DIAGNOSE_WARNINGS_H
#define SHADERDIALECT_TRANSFORMS_DIAGNOSE_WARNINGS_H

#include "mlir/IR/Diagnostics.h"

namespace mlir::slangir {

/// A derivative that slangc drops without a word. No pass can tell whether this
/// is disabled, so it is the driver that makes it an error.
inline constexpr unsigned lostDerivativeWarning = 41022;

/// A warning that `-warnings-disable` knows by slangc's number.
inline InFlightDiagnostic emitNumberedWarning(Location loc, unsigned number) {
  InFlightDiagnostic warning = emitWarning(loc);
  warning.getUnderlyingDiagnostic()->getMetadata().emplace_back(number);
  return warning;
}

} // namespace mlir::slangir

#endif // SHADERDIALECT_TRANSFORMS_DIAGNOSE_WARNINGS_H
