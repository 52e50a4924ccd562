// Diagnostics about attributes, modifiers and what they say of derivatives.

#ifndef SHADERDIALECT_FRONTEND_DIAGNOSTICS_ATTRIBUTES_H
#define SHADERDIALECT_FRONTEND_DIAGNOSTICS_ATTRIBUTES_H

#include "ShaderDialect/Frontend/Basic/Diagnostics.h"

namespace shader::frontend::diag {

inline constexpr Warning unknownAttribute{31000, "unknown attribute '{0}'"};
inline constexpr Error attributeArgumentCount{
    31001, "the attribute '{0}' takes {1}, but has {2}"};
inline constexpr Error misplacedAttribute{
    31002, "the attribute '{0}' does not apply to {1}"};
inline constexpr Error attributeNeedsString{
    31003, "this argument of '{0}' must be a string literal"};
inline constexpr Error attributeTooLarge{
    31004, "this argument of '{0}' can be at most {1}, but is {2}"};
inline constexpr Error attributeTooSmall{
    31004, "this argument of '{0}' must be at least {1}, but is {2}"};
inline constexpr Error repeatedAttribute{31005,
                                         "the attribute '{0}' is repeated"};
inline constexpr Error unknownStage{31100, "'{0}' is not a shader stage"};
inline constexpr Error unknownImageFormat{31101,
                                          "'{0}' is not an image format"};
inline constexpr Error anyValueSizeTooLarge{
    31121, "'anyValueSize' can be at most {0} bytes"};
inline constexpr Error invalidWaveSize{
    31103, "a wave size must be a power of two from 4 to 128, but this is {0}"};

inline constexpr Error expectedRegister{
    39008, "expected a register: 'b', 's', 't' or 'u', and then a number"};
inline constexpr Error wrongRegisterClass{
    31222, "'{0}' needs a register of class '{1}'"};
inline constexpr Error conflictingAttributes{
    31212, "the attributes '{0}' and '{1}' exclude each other"};
inline constexpr Error expectedRegisterSpace{
    39009, "expected a register space, such as 'space1'"};
inline constexpr Error expectedPackOffset{
    39010, "expected a place from 'c0' to 'c{0}', and perhaps one component, "
           "as in 'c1.y'"};
inline constexpr Error blockBindingNotZero{
    39015, "'{0}' takes a whole descriptor set, so its binding must be 0"};

inline constexpr Error unknownCapability{
    36105, "expected a capability, such as 'spirv', 'fragment' or 'sm_6_6'"};
inline constexpr Error conflictingCapability{
    36111, "'{0}' excludes a capability before it; give each choice a "
           "[require] of its own"};

inline constexpr Error misplacedModifier{
    31201, "the modifier '{0}' does not apply to {1}"};
inline constexpr Error conflictingModifiers{
    31202, "the modifiers '{0}' and '{1}' exclude each other"};

inline constexpr Warning deprecatedUse{31200, "'{0}' is deprecated: {1}"};
inline constexpr Error removedUse{
    31207, "'{0}' has been removed from this version of the language: {1}"};

inline constexpr Error derivativeNotFunction{
    31144, "the argument of '{0}' must name a function"};
inline constexpr Error noMatchingDerivative{
    31149, "'{0}' does not fit as the {1} of '{2}'"};
inline constexpr Note expectedSignature{"'{0}' needs one of type '{1}'"};
inline constexpr Error repeatedDerivative{31145, "'{0}' already has a {1}"};
inline constexpr Error misplacedFuncExtension{
    31144, "a '__func_extension' cannot be a member of a type"};
inline constexpr Error invalidFuncExtension{
    31144, "a '__func_extension' is for 'fwd_diff', 'bwd_diff' or '__apply' of "
           "a function or an accessor"};
inline constexpr Error noMatchingPropagation{
    31149,
    "'{0}' is no context for '{1}': it needs an 'operator()' of type '{2}'"};
inline constexpr Error derivativeOfRequirement{
    31152, "an interface requirement can neither have nor be a {0}"};

inline constexpr Error invalidDerivativeMember{
    31130, "the argument of 'DerivativeMember' must be a field of '{0}'"};
inline constexpr Error derivativeMemberNotDifferentiable{
    31131, "'{0}' has no derivative, so it cannot have a 'DerivativeMember'"};
inline constexpr Error derivativeMemberType{
    31132, "the derivative of '{0}' has type '{1}', but '{2}' has type '{3}'"};
inline constexpr Error missingDerivativeMember{
    30121, "'{1}' has no field for the derivative of '{0}'; name one with "
           "[DerivativeMember], or mark this field 'no_diff'"};
inline constexpr Error differentialNotItsOwn{
    30103, "'{0}' cannot be a 'Differential', as its own 'Differential' is "
           "another type, '{1}'"};
inline constexpr Error valueAndPointerDifferentiable{
    30104, "'{0}' cannot conform to both 'IDifferentiable' and "
           "'IDifferentiablePtrType'"};
inline constexpr Error differentiableConstRef{
    38034, "a '__constref' parameter cannot carry a derivative; mark it "
           "'no_diff' or pass it by value"};

} // namespace shader::frontend::diag

#endif // SHADERDIALECT_FRONTEND_DIAGNOSTICS_ATTRIBUTES_H
