// Turns the exits that leave more than one loop into flags.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_OPTIMIZE_EXITS_CROSSINGEXITS_H
#define SHADERDIALECT_LIB_TRANSFORMS_OPTIMIZE_EXITS_CROSSINGEXITS_H

#include "../ConstantPool.h"

namespace mlir::slangir {

/// Afterwards each `break` and `continue` names its innermost loop. With
/// `returns`, no `return` is in a loop either.
void lowerCrossingExits(FuncOp function, ConstantPool &pool, bool returns);

} // namespace mlir::slangir

#endif // SHADERDIALECT_LIB_TRANSFORMS_OPTIMIZE_EXITS_CROSSINGEXITS_H
