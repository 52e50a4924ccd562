// The intrinsics that targets have only for `float`, for `double`.
// `slangir-replace-intrinsics` calls them by name once derivatives are
// built, so they need no rules, and no shader parses them unless it needs one.
//
// They keep to what every target has for doubles: arithmetic, comparisons,
// conversions and `asdouble`. All of it is compiled as `precise`. Special values
// are those of C. Each polynomial is a Taylor series, cut off below the last bit
// on its reduced range.

namespace __doubles {
#include "doubles/scaling.slangh"
#include "doubles/wide.slangh"

#include "doubles/exponentials.slangh"
#include "doubles/hyperbolic.slangh"
#include "doubles/inverse-trigonometry.slangh"
#include "doubles/roots.slangh"
#include "doubles/trigonometry.slangh"
}
