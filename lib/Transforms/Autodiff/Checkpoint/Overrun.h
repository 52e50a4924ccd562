// Makes every gradient of a loop NaN if it ran past its tape.
//
// The gradients that the loop's rules write to memory get their NaN through the
// rules. If the lost iterations also said where those go, nobody can tell which
// elements they belong to, so each buffer that the rules write is filled.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_CHECKPOINT_OVERRUN_H
#define SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_CHECKPOINT_OVERRUN_H

#include "../Emit/Term.h"
#include "Frame.h"

namespace mlir::slangir::autodiff {

/// Whether `count` iterations of `loop` are more than `limit`. A target that
/// can tells the host so.
Value testOverrun(Context &context, const Frame &loop, Term count,
                  double limit);

/// The reverse of `loop` reads `tapes`, which are incomplete where `overran`
/// holds. Reports an error if a gradient would stay finite.
LogicalResult poisonOverrun(Context &context, const Frame &loop,
                            ValueRange tapes, Value overran);

} // namespace mlir::slangir::autodiff

#endif // SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_CHECKPOINT_OVERRUN_H
