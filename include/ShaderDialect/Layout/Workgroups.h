// How the threads of a compute shader are arranged.

#ifndef SHADERDIALECT_LAYOUT_WORKGROUPS_H
#define SHADERDIALECT_LAYOUT_WORKGROUPS_H

#include "ShaderDialect/Dialect/StructureOps.h"
#include "ShaderDialect/Support/Target.h"

namespace mlir::slangir {

/// The three thread counts. Each is an integer attribute, or the symbol of a
/// specialization constant.
SmallVector<Attribute, 3> getThreadCounts(FuncOp entryPoint);

/// Whether derivatives are taken between four threads in a row, rather than two
/// by two. Unless the source says, that follows from the thread counts.
bool hasLinearDerivatives(FuncOp entryPoint);

/// Reports a specialization constant among them if the target makes it a
/// uniform, which cannot set the workgroup's size.
LogicalResult checkThreadCounts(FuncOp entryPoint,
                                const shader::TargetInfo &target);

} // namespace mlir::slangir

#endif // SHADERDIALECT_LAYOUT_WORKGROUPS_H
