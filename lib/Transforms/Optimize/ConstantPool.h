// One op for each constant, at the start of a block.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_OPTIMIZE_CONSTANTPOOL_H
#define SHADERDIALECT_LIB_TRANSFORMS_OPTIMIZE_CONSTANTPOOL_H

#include "ShaderDialect/Dialect/Ops.h"

namespace mlir::slangir {

/// Uniques constants, so that each is one value that dominates the whole block.
class ConstantPool {
public:
  /// Adopts the constants that `entry` starts with.
  explicit ConstantPool(Block &entry);
  /// Erases the constants that nothing uses.
  ~ConstantPool();
  ConstantPool(const ConstantPool &) = delete;
  ConstantPool &operator=(const ConstantPool &) = delete;

  Value get(Type type, Attribute value);
  Value getUndef(Type type);
  Value getBool(bool value);
  /// Moves `op` into the pool, or replaces it with the one that is there.
  void adopt(ConstantOp op);
  /// The first op that follows the constants.
  Operation *getEnd() const;

private:
  Block &entry;
  Operation *last = nullptr;
  DenseMap<std::pair<Type, Attribute>, Operation *> constants;
};

bool isUndef(Value value);

} // namespace mlir::slangir

#endif // SHADERDIALECT_LIB_TRANSFORMS_OPTIMIZE_CONSTANTPOOL_H
