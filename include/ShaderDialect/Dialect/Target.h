// What a module records of its compilation: the target, and the last phase that
// is done.

#ifndef SHADERDIALECT_DIALECT_TARGET_H
#define SHADERDIALECT_DIALECT_TARGET_H

#include "ShaderDialect/Dialect/Attributes.h"
#include "ShaderDialect/Support/Target.h"

#include "mlir/IR/BuiltinOps.h"

namespace mlir::slangir {

inline constexpr llvm::StringLiteral targetAttrName = "slangir.target";
inline constexpr llvm::StringLiteral phaseAttrName = "slangir.phase";

/// What the module's target can do; SPIR-V's row if it has none yet.
const shader::TargetInfo &getTargetInfo(ModuleOp module);
/// The latest that the profile allows, or 0 for any.
unsigned getShaderModel(ModuleOp module);

/// Reports an error if the module is for another target than `target`.
LogicalResult verifyTarget(ModuleOp module, const shader::TargetInfo &target);

/// Records the target `name` on the module, or reports that it has another. An
/// empty name and a shader model of 0 keep what the module has.
LogicalResult selectTarget(ModuleOp module, StringRef name,
                           unsigned shaderModel = 0);

Phase getPhase(ModuleOp module);
void setPhase(ModuleOp module, Phase phase);

} // namespace mlir::slangir

#endif // SHADERDIALECT_DIALECT_TARGET_H
