// Gives the payloads of amplification and mesh shaders their globals, which are
// workgroup memory with the role `payload`.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_STAGES_PAYLOADS_H
#define SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_STAGES_PAYLOADS_H

#include "ShaderDialect/Layout/ProgramLayout.h"

namespace mlir::slangir {

/// Makes each `DispatchMesh` take a reference to such a global.
void sendPayloads(ModuleOp module, SymbolTable &symbols);

/// Makes a mesh shader read its `payload` parameter from such a global.
void receivePayload(FuncOp function, const SourceParameter &parameter,
                    SymbolTable &symbols);

} // namespace mlir::slangir

#endif // SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_STAGES_PAYLOADS_H
