// Finds and retypes the resources of a module whose parameters are bound.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_BOUNDRESOURCE_H
#define SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_BOUNDRESOURCE_H

#include "ShaderDialect/Dialect/Ops.h"

#include "mlir/IR/BuiltinOps.h"

namespace mlir::slangir {

/// A resource's global once parameters are bound, with the ops that name it.
struct BoundResource {
  GlobalOp global;
  SmallVector<GlobalRefOp> references;

  /// That of the resource, or of each one in an array.
  Type getType();
  /// Changes it in the global and in every op up to the handles.
  void setType(Type type);
  SmallVector<Value> getHandles();
  /// The ops that use those handles.
  SmallVector<Operation *> getUsers();
};

/// Loads the handle that is to `global` what `handle` is to its own global.
Value loadMatchingHandle(OpBuilder &builder, Value handle, GlobalOp global);

SmallVector<BoundResource, 0> getBoundResources(ModuleOp module);

/// Whether `op` acts on the resources that it takes, rather than moving them.
bool usesResource(Operation *op);
/// Whether `op` needs a sampler that compares.
bool comparesDepth(Operation *op);

} // namespace mlir::slangir

#endif // SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_BOUNDRESOURCE_H
