// Makes an entry point's signature one that Direct3D accepts.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_STAGES_SEMANTICS_H
#define SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_STAGES_SEMANTICS_H

#include "ShaderDialect/Layout/ProgramLayout.h"

namespace mlir::slangir {

/// Without a semantic that Direct3D takes, a fragment's output becomes
/// `SV_Target`, and anything else `LOCATION`. The index is the location, so
/// stages match by position as they do on Vulkan. Patches, streams, payloads
/// and arrays over vertices become references, so that nothing copies them.
LogicalResult mendSignature(const EntryPointLayout &entryPoint);

} // namespace mlir::slangir

#endif // SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_STAGES_SEMANTICS_H
