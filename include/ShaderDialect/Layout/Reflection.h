// Describes a program's parameters to the host, as JSON in slangc's schema.

#ifndef SHADERDIALECT_LAYOUT_REFLECTION_H
#define SHADERDIALECT_LAYOUT_REFLECTION_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/StringRef.h"

namespace mlir::slangir {

class ProgramLayout;

/// The module attribute in which `slangir-reflect` leaves the text.
inline constexpr StringLiteral reflectionAttrName = "slangir.reflection";

/// With `marksUse`, each entry point says which bindings its code uses.
void printReflection(const ProgramLayout &program, bool marksUse,
                     raw_ostream &os);

} // namespace mlir::slangir

#endif // SHADERDIALECT_LAYOUT_REFLECTION_H
