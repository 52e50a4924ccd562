// Prints the emitc and emitsl dialects as HLSL or GLSL.

#ifndef SHADERDIALECT_TARGET_TEXT_H
#define SHADERDIALECT_TARGET_TEXT_H

#include "ShaderDialect/Support/Target.h"

#include "mlir/IR/BuiltinOps.h"

namespace shader {

enum class LineDirectives : uint8_t {
  None,
  /// `#line 12 "file"`
  Named,
  /// `#line 12 0`, with a number for each file, as plain GLSL has it.
  Numbered,
};

/// `module` must have been converted for `target`.
llvm::LogicalResult writeText(mlir::ModuleOp module, Target target,
                              LineDirectives lineDirectives,
                              llvm::raw_ostream &os);

} // namespace shader

#endif // SHADERDIALECT_TARGET_TEXT_H
