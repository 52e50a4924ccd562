// Reading, writing and measuring textures.

#ifndef SHADERDIALECT_DIALECT_TEXTUREOPS_H
#define SHADERDIALECT_DIALECT_TEXTUREOPS_H

#include "ShaderDialect/Dialect/Types.h"
#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/Builders.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

#define GET_OP_CLASSES
#include "ShaderDialect/Dialect/TextureOps.h.inc"

namespace mlir::slangir {

/// Whether reading or measuring the texture takes a level of detail.
bool hasLevels(TextureType texture);

/// The components of a coordinate, without its layer.
int64_t countAxes(TextureType texture);

/// The ops of this file within `scope`. The first operand of each is a texture.
SmallVector<Operation *> findTextureOps(Operation *scope);

/// Whether `op` takes derivatives of its coordinate across a quad.
bool takesImplicitDerivatives(Operation *op);

/// The `status` of a sample, a gather or a load, if it has one that is used.
Value getUsedStatus(Operation *op);

/// Builds the op that a declaration of the core library stands for. `form` is
/// the op's name, a role for each argument after the texture and its sampler,
/// then any options: "texture_gather coordinate offset green". Returns null if
/// there is no such form.
Operation *createTextureOp(OpBuilder &builder, Location loc, StringRef form,
                           TypeRange resultTypes, ValueRange arguments);

} // namespace mlir::slangir

#endif // SHADERDIALECT_DIALECT_TEXTUREOPS_H
