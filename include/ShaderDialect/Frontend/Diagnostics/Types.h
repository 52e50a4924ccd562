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
inline constexpr Error storedGenericLayout{
    30030, "a matrix with a generic layout cannot be a field, a global, a "
           "pointee or a generic argument"};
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
inline constexpr Error constantTooManyInstances{
    39996, "the constant '{0}' has more than {1} specializations"};
inline constexpr Error typeTooLong{
    30031, "written out, this type has more than {0} names and numbers"};
inline constexpr Error tooManyElements{
    30032, "'{0}' is too large: it holds more than {1} elements in all"};
inline constexpr Error tooManyFields{30033,
                                     "'{0}' is too large: it has more than {1} "
                                     "fields, counting those of its fields"};
inline constexpr Error fieldsTooDeep{
    30034, "the fields of '{0}' nest more than {1} levels deep"};

} // namespace shader::frontend::diag

#endif // SHADERDIALECT_FRONTEND_DIAGNOSTICS_TYPES_H
