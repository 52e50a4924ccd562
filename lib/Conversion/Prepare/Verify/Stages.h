// Checks what an entry point reaches against its stage.

#ifndef SHADERDIALECT_LIB_CONVERSION_PREPARE_VERIFY_STAGES_H
#define SHADERDIALECT_LIB_CONVERSION_PREPARE_VERIFY_STAGES_H

#include "ShaderDialect/Dialect/MemoryOps.h"
#include "ShaderDialect/Support/Target.h"

#include "mlir/IR/BuiltinOps.h"

namespace mlir::slangir {

/// Reports the first thing that an entry point does and its stage cannot.
LogicalResult verifyStages(ModuleOp module, const SymbolTable &symbols,
                           const shader::TargetInfo &target);

/// Reports an atomic operation on a type or a place that has none.
LogicalResult verifyAtomic(AtomicOp op);

} // namespace mlir::slangir

#endif // SHADERDIALECT_LIB_CONVERSION_PREPARE_VERIFY_STAGES_H
