// Describes a program's parameters to the host, as JSON in slangc's schema.

#ifndef SHADERDIALECT_LAYOUT_REFLECTION_H
#define SHADERDIALECT_LAYOUT_REFLECTION_H

#include "mlir/Support/LLVM.h"

namespace mlir::slangir {

class ProgramLayout;

/// With `marksUse`, each entry point says which bindings its code uses.
void printReflection(const ProgramLayout &program, bool marksUse,
                     raw_ostream &os);

} // namespace mlir::slangir

#endif // SHADERDIALECT_LAYOUT_REFLECTION_H
