// Describes a program's parameters to the host, as JSON in slangc's schema.

#ifndef SHADERDIALECT_LAYOUT_REFLECTION_H
#define SHADERDIALECT_LAYOUT_REFLECTION_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Support/LLVM.h"
#include "llvm/ADT/StringRef.h"

namespace mlir::slangir {

class ProgramLayout;

/// A module's dictionary from each string literal to its hash.
inline constexpr StringLiteral hashedStringsAttrName = "slangir.hashed_strings";

struct ReflectionDetail {
  /// Whether each entry point says which bindings its code uses.
  bool marksUse = false;
  /// Whether to add what a launch block needs and slangc's schema lacks.
  bool isForRuntime = false;
};

void printReflection(ModuleOp module, const ProgramLayout &program,
                     ReflectionDetail detail, raw_ostream &os);

} // namespace mlir::slangir

#endif // SHADERDIALECT_LAYOUT_REFLECTION_H
