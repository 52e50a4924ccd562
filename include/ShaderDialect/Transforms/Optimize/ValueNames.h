// The source's variable names, as SSA values carry them in their locations.
//
// A block argument, or an op with one result, has a `NameLoc`. An op with more
// results has a `FusedLoc` whose metadata is an array of their names.

#ifndef SHADERDIALECT_TRANSFORMS_OPTIMIZE_VALUENAMES_H
#define SHADERDIALECT_TRANSFORMS_OPTIMIZE_VALUENAMES_H

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/Value.h"

namespace mlir::slangir {

/// The name of the variable that held `value`, or null.
StringAttr getValueName(Value value);

/// Gives `value` the name, unless that is null, or the value has a name or is a
/// constant.
void suggestValueName(Value value, StringAttr name);

/// `location` with a name, possibly null, for each result of its op.
Location withValueNames(Location location, ArrayRef<StringAttr> names);

/// `location` without its names, for an op that computes something else.
Location withoutValueNames(Location location);

} // namespace mlir::slangir

#endif // SHADERDIALECT_TRANSFORMS_OPTIMIZE_VALUENAMES_H
