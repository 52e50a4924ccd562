// Diagnostics about expressions and conversions.

#ifndef SHADERDIALECT_FRONTEND_DIAGNOSTICS_EXPRESSIONS_H
#define SHADERDIALECT_FRONTEND_DIAGNOSTICS_EXPRESSIONS_H

#include "ShaderDialect/Frontend/Basic/Diagnostics.h"

namespace shader::frontend::diag {

inline constexpr Error typeMismatch{30019, "expected '{0}', found {1}"};
inline constexpr Error needsCast{
    30019, "expected '{0}', found {1}; that needs a cast"};
inline constexpr Error doesNotConform{30019, "'{0}' does not conform to '{1}'"};
inline constexpr Error expectedValue{30012, "expected a value, found {0}"};
inline constexpr Error expectedInteger{
    30023, "expected an integer, found a value of type '{0}'"};
inline constexpr Error notConstant{30024,
                                   "this must be a compile-time constant"};
inline constexpr Error noThis{30101, "there is no 'this' here"};
inline constexpr Error notWritable{30011, "cannot {0} {1}"};
inline constexpr Error noOperator{39999, "there is no operator '{0}' for {1}"};
inline constexpr Error operatorNeedsIntegers{
    39999, "operator '{0}' needs integers, not {1}"};
inline constexpr Error divisionByZero{30002, "integer division by zero"};
inline constexpr Error cannotDereference{30016, "'{0}' is not a pointer"};
inline constexpr Error hasNoAddress{
    31160,
    "'{0}' is in neither device nor shared memory, so it has no address"};
inline constexpr Error cannotIndex{30013, "'{0}' cannot be indexed with {1}"};
inline constexpr Error indexOutOfRange{30029, "index {0} is outside '{1}'"};
inline constexpr Error swizzleOutOfRange{30052, "'.{0}' reaches outside '{1}'"};
inline constexpr Error noCommonType{
    30020, "the sides of '?:' have no common type: {0} and {1}"};
inline constexpr Error coalesceNonOptional{
    30021, "the left side of ?? must be an Optional, not '{0}'"};
inline constexpr Error testForInterface{
    30301, "'{0}' needs a concrete type; the interface '{1}' can only be "
           "tested with 'is' under a 'where optional'"};
inline constexpr Error testAlwaysFails{30300, "a '{0}' can never be a '{1}'"};
inline constexpr Error cannotCapture{
    30310,
    "a lambda cannot carry a '{0}', whose type is only known at run time"};
inline constexpr Error noDiffNeedsCall{
    38031,
    "'no_diff' applies to a call or a subscript; use 'detach' on a value"};
inline constexpr Error noDiffOutsideDifferentiable{
    38033, "'no_diff' means nothing in a function that is not differentiable"};
inline constexpr Error listForResource{
    30513, "'{0}' is a resource, so only a shader parameter can supply it"};
inline constexpr Error noDefaultConstructor{
    30522, "every constructor of '{0}' needs arguments"};
inline constexpr Error tooManyInitializers{30523,
                                           "too many initializers for '{0}'"};
inline constexpr Error listForUnknownSize{
    30524,
    "the size of '{0}' is not known here, so only '{}' can initialize it"};
inline constexpr Warning lossyConversion{
    30081, "the implicit conversion from '{0}' to '{1}' may lose information"};
inline constexpr Warning constantOverflow{40016, "{0} does not fit in '{1}'"};
inline constexpr Error invalidExtent{30525,
                                     "the sizes of a vector or a matrix must "
                                     "be from 1 to 4, but this is a '{0}'"};
inline constexpr Error referenceToCopy{
    40008, "a '__ref' parameter needs a place in memory, but this is {0}"};
inline constexpr Error arithmeticOnBool{
    30017, "arithmetic cannot change a '{0}' in place"};
inline constexpr Error swizzleOfUnknownSize{
    30054, "'.{0}' may reach outside '{1}'; use a subscript"};
inline constexpr Error interfaceWithoutValue{
    30526, "since Slang 2026, '{}' is no value of the interface '{0}'"};

} // namespace shader::frontend::diag

#endif // SHADERDIALECT_FRONTEND_DIAGNOSTICS_EXPRESSIONS_H
