// Tests whether an op or a value is inside a block.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_ANALYSIS_DATAFLOW_H
#define SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_ANALYSIS_DATAFLOW_H

#include "ShaderDialect/Dialect/Ops.h"

namespace mlir::slangir::autodiff {

using Values = SmallVector<Value>;

/// A block with all that is nested in it. It remembers its answers, so that
/// they take constant time however deep the nesting is.
class Enclosure {
public:
  /// With `end`, only the ops before that one, and not the block's arguments.
  explicit Enclosure(Block *root, Operation *end = nullptr)
      : root(root), end(end) {}

  bool contains(Operation *op);
  bool defines(Value value);

private:
  bool containsNested(Block *block);

  Block *root;
  Operation *end;
  DenseMap<Block *, bool> nested;
};

} // namespace mlir::slangir::autodiff

#endif // SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_ANALYSIS_DATAFLOW_H
