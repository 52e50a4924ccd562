// The transcendental functions of `float`, for targets that have none.
// `slangir-replace-intrinsics` calls them by name once derivatives are built.
//
// A CPU runs many threads as the lanes of a vector, so these select where other
// libraries branch. They rely on a fused `fma`. Special values are those of C.
// Each polynomial is a minimax fit on its reduced range.

namespace __floats {
#include "floats/scaling.slangh"

#include "floats/exponentials.slangh"
#include "floats/hyperbolic.slangh"
#include "floats/inverse-trigonometry.slangh"
#include "floats/trigonometry.slangh"
}
