// Diagnostics about forming types.

#ifndef SHADERDIALECT_FRONTEND_DIAGNOSTICS_TYPES_H
#define SHADERDIALECT_FRONTEND_DIAGNOSTICS_TYPES_H

#include "ShaderDialect/Frontend/Basic/Diagnostics.h"

namespace shader::frontend::diag {

inline constexpr Error expectedType{30060, "expected a type, found {0}"};
inline constexpr Error invalidArraySize{
    30025, "an array cannot have {0} elements; it may have 0 to {1}"};
inline constexpr Error severalArraySizes{
    30026, "write each size of an array in its own brackets"};
inline constexpr Error invalidElementType{30028, "an array cannot hold '{0}'"};
inline constexpr Error invalidMatrixLayout{
    30030, "a matrix's layout must be the constant 0 (default), 1 (row-major) "
           "or 2 (column-major)"};
inline constexpr Error conjunctionOfNonInterface{
    30029, "'&' joins interfaces, and '{0}' is none"};
inline constexpr Error dependsOnItself{39999,
                                       "the type of '{0}' depends on itself"};
inline constexpr Error dependsTooDeeply{
    39997,
    "declarations and expressions depend on each other more than {0} deep"};
inline constexpr Error constantTooDeep{
    39998,
    "the value of '{0}' depends on more than {1} other constants in a row"};

} // namespace shader::frontend::diag

#endif // SHADERDIALECT_FRONTEND_DIAGNOSTICS_TYPES_H
