// Resolves `in_stage`, which linking does too when there is only one stage.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_LINK_SEPARATESTAGES_H
#define SHADERDIALECT_LIB_TRANSFORMS_LINK_SEPARATESTAGES_H

#include "ShaderDialect/Dialect/TargetOps.h"
#include "mlir/IR/BuiltinOps.h"

#include <map>

namespace mlir::slangir {

std::map<Stage, SmallVector<Operation *>>
getEntryPointsByStage(ModuleOp module);

/// Makes `op` a constant, and keeps only the branch that it then takes. That
/// may erase what follows it.
void fixStage(InStageOp op, Stage stage);

} // namespace mlir::slangir

#endif // SHADERDIALECT_LIB_TRANSFORMS_LINK_SEPARATESTAGES_H
