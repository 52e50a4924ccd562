// Makes a local variable of each small `static` that only entry points use.
//
// A thread has its own copy of either, so nothing changes but that promotion
// can follow the value. This is how the workgroup's size becomes a constant,
// and a global input such as `cudaBlockIdx()` the entry point's own parameter.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_OPTIMIZE_PROMOTE_LOCALIZESTATICS_H
#define SHADERDIALECT_LIB_TRANSFORMS_OPTIMIZE_PROMOTE_LOCALIZESTATICS_H

#include "ShaderDialect/Dialect/Ops.h"

namespace mlir::slangir {

/// Returns the entry points that changed, which are in value form again.
SetVector<FuncOp> localizeStatics(ModuleOp module);

} // namespace mlir::slangir

#endif // SHADERDIALECT_LIB_TRANSFORMS_OPTIMIZE_PROMOTE_LOCALIZESTATICS_H
