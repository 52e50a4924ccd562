// Makes a handwritten forward derivative fit for reverse mode, which can only
// transpose code that is linear in its tangents.
//
// A rule is linear in what it computes, but its code need not be: it may skip
// work for a zero tangent, or pass the tangent to its own primal. Where the
// code is not proven linear, the rule runs once for each scalar of its inputs,
// with that one's tangent set to 1. This gives the columns of its Jacobian, and
// their weighted sum is linear by construction.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_CUSTOM_FORWARDRULES_H
#define SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_CUSTOM_FORWARDRULES_H

#include "../Context.h"

namespace mlir::slangir::autodiff {

/// Returns a function, not in the module, that computes the callee's JVP and is
/// linear in its tangents. It takes the callee's inputs, then a tangent for
/// each that has one, and returns its results in the same order. Returns null
/// after an error.
FuncOp getLinearRule(Context &context, CallOp call);

/// Whether the callee's forward derivative is proven to give zero tangents
/// where those of its arguments are zero.
bool keepsZeroTangents(Context &context, CallOp call);

/// Reports a tangent that a linear rule, inlined into `flat`, leaves in memory
/// for other code to read. Reverse mode cannot follow that.
LogicalResult verifyStoredTangents(Context &context, FuncOp flat);

} // namespace mlir::slangir::autodiff

#endif // SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_CUSTOM_FORWARDRULES_H
