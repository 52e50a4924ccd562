// Finds the parts of a parameter that an entry point reads or writes.
//
// An array over vertices is never copied as a whole. That would be slow, and
// the invocations of a mesh shader would overwrite each other's elements.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_STAGES_PARTS_H
#define SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_STAGES_PARTS_H

#include "ShaderDialect/Dialect/Path.h"
#include "ShaderDialect/Layout/ProgramLayout.h"

namespace mlir::slangir {

/// Gives the value of the part at a path, which has the type.
using PartReader = function_ref<Value(OpBuilder &, Location, PathRef, Type)>;

/// Replaces the uses of `argument`, which stands for memory that never changes,
/// with reads of the parts that they extract.
void readInParts(BlockArgument argument, PartReader read);

/// Replaces each op that writes to a stream or an array of a mesh: a `store`,
/// `AppendVertex` or `RestartStrip`. `rewrite` gets the op, which is erased
/// afterwards, and the path that it writes. Reports any other use.
LogicalResult writeInParts(const SourceParameter &parameter,
                           function_ref<void(Operation *, PathRef)> rewrite);

} // namespace mlir::slangir

#endif // SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_STAGES_PARTS_H
