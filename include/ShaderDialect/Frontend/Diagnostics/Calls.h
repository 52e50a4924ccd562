// Diagnostics about calls, constructors and derivative operators.

#ifndef SHADERDIALECT_FRONTEND_DIAGNOSTICS_CALLS_H
#define SHADERDIALECT_FRONTEND_DIAGNOSTICS_CALLS_H

#include "ShaderDialect/Frontend/Basic/Diagnostics.h"

namespace shader::frontend::diag {

inline constexpr Error cannotCall{39999, "cannot call '{0}': {1}"};
inline constexpr Error noMatchingOverload{39999,
                                          "no overload of '{0}' takes {1}"};
inline constexpr Error ambiguousCall{39999,
                                     "the call of '{0}' with {1} is ambiguous"};
inline constexpr Error notCallable{33070, "{0} cannot be called"};
inline constexpr Error cannotConstruct{39999, "cannot make '{0}' from {1}"};
inline constexpr Error callNeedsObject{
    30100, "the method '{0}' is not static, so it needs an object"};
inline constexpr Error missingTry{30094,
                                  "'{0}' may throw, so its call needs 'try'"};
inline constexpr Error tryWithoutCall{30090,
                                      "'try' must be followed by a call"};
inline constexpr Error tryWithoutThrow{
    30091, "'try' is applied to a call that does not throw"};
inline constexpr Error staticAssertSyntax{
    41401, "'static_assert' takes a condition and a string literal"};
inline constexpr Error staticAssertFailed{41400,
                                          "static assertion failed: {0}"};
inline constexpr Error differentiatesNonFunction{
    30097, "only a function can be differentiated, not {0}"};
inline constexpr Error notDifferentiable{
    30098, "'{0}' is not marked [Differentiable]"};
inline constexpr Error onlyForwardDifferentiable{
    30098, "'{0}' is only forward differentiable; mark it [Differentiable]"};
inline constexpr Error applyNeedsFunction{
    30097, "'__apply' takes the name of a function, and has no derivative"};
inline constexpr Error applyTakesPointerType{
    30098, "'__apply' does not support '{0}', which has a parameter of a "
           "differentiable pointer type or a 'throws'; use 'bwd_diff'"};
inline constexpr Error ambiguousContext{
    30097, "'Context' needs one function, with all its generic arguments"};
inline constexpr Warning scalarFillsHalf{
    31200, "one scalar fills two components of this '{0}'"};
inline constexpr Note calleeHere{"'{0}' is declared here"};
inline constexpr Note rejectedCandidate{"not '{0}': {1}"};
inline constexpr Note viableCandidate{"'{0}' fits"};
inline constexpr Note moreCandidates{"{0} more overloads are not shown"};
inline constexpr Error staticAssertInGeneric{
    41402, "a 'static_assert' on generic parameters must stand in a function"};

} // namespace shader::frontend::diag

#endif // SHADERDIALECT_FRONTEND_DIAGNOSTICS_CALLS_H
