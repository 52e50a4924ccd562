// Rewrites the uses of a place whose memory is not laid out as its type says.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_MEMORY_MEMORYMODEL_H
#define SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_MEMORY_MEMORYMODEL_H

#include "ShaderDialect/Dialect/Path.h"
#include "ShaderDialect/Dialect/Types.h"
#include "mlir/IR/Builders.h"

namespace mlir::slangir {

/// How to reach the parts of one place. Paths count from that place, and types
/// are those of the source.
class MemoryModel {
public:
  virtual ~MemoryModel() = default;

  /// Splits each load and store through `root` into leaves, hands every other
  /// use to `rewriteOther`, and erases the accesses on the way.
  LogicalResult rewriteUses(Value root);

protected:
  explicit MemoryModel(Operation *root) : builder(root), loc(root->getLoc()) {}

  /// Whether one load can read the part.
  virtual bool isLeaf(PathRef path, Type type) = 0;
  /// The place of a leaf, which may hold an integer for a Boolean or a pointer.
  virtual Value getRef(PathRef path, Type type) = 0;
  virtual Value loadLeaf(PathRef path, Type type);
  virtual void storeLeaf(PathRef path, Value value);
  virtual LogicalResult rewriteOther(OpOperand &use, PathRef path, Type type);

  /// At the use that is being rewritten.
  OpBuilder builder;
  Location loc;

private:
  LogicalResult rewriteUses(Value ref, Path &path);
  Value load(Path &path, Type type);
  void store(Path &path, Value value);
  Value forEachIndex(int64_t count, Value initial,
                     function_ref<Value(Value index, Value carried)> step);
};

} // namespace mlir::slangir

#endif // SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_MEMORY_MEMORYMODEL_H
