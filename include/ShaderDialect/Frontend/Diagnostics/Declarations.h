// Diagnostics about declarations that are well typed but not allowed.

#ifndef SHADERDIALECT_FRONTEND_DIAGNOSTICS_DECLARATIONS_H
#define SHADERDIALECT_FRONTEND_DIAGNOSTICS_DECLARATIONS_H

#include "ShaderDialect/Frontend/Basic/Diagnostics.h"

namespace shader::frontend::diag {

inline constexpr Error conflictingDeclaration{30200,
                                              "'{0}' is already declared"};
inline constexpr Error secondBody{30201, "'{0}' already has a body"};
inline constexpr Error overloadedOnResult{
    30202, "'{0}' returns '{1}' here, but was declared to return '{2}'"};
inline constexpr Note earlierDeclaration{"the earlier declaration is here"};
inline constexpr Warning shadowedGenericParam{
    30515, "'{0}' hides a generic parameter of an enclosing declaration"};

inline constexpr Error misplacedDeclaration{30102,
                                            "{0} cannot be declared in {1}"};
inline constexpr Error fieldInInterface{
    30303, "an interface cannot have fields; declare '{0}' as a property or as "
           "'static const'"};
inline constexpr Error requirementInitializer{
    30623, "'{0}' is a requirement, so it cannot have a value"};
inline constexpr Error constructorRequirementBody{
    30317, "a constructor cannot have a default implementation"};
inline constexpr Error partialDefaultAccessors{
    30318, "either all accessors have a default implementation, or none"};
inline constexpr Error defaultConstructorInExtension{
    30851, "an extension cannot add a constructor without parameters"};
inline constexpr Error extendsEveryType{
    30850, "'{0}' could be any type; give it a constraint to extend it"};
inline constexpr Error sealedBase{
    30830, "'{0}' is sealed, so only its own module may conform to it"};
inline constexpr Error dynInterfaceHas{33072,
                                       "a 'dyn' interface cannot have {0}"};
inline constexpr Error indirectDynConformance{
    33078, "neither a generic nor an extension can conform to the 'dyn' "
           "interface '{0}'"};
inline constexpr Error dynFieldNotData{
    33080, "'{0}' is not plain data, which the 'dyn' interface '{1}' needs"};

inline constexpr Error moreVisibleThanParent{
    30601, "'{0}' cannot be more visible than '{1}', which contains it"};
inline constexpr Error privateOutsideType{
    30603, "only a member of a struct or an extension can be private"};
inline constexpr Error lessVisibleType{
    30604, "'{0}' is public, but refers to the type '{1}', which is not"};

inline constexpr Error voidVariable{30009, "{0} cannot have type '{1}'"};
inline constexpr Error recursiveStruct{41001, "'{0}' contains itself"};
inline constexpr Error unsizedFieldNotLast{
    30070, "'{0}' has no fixed size, so it must be the last field"};
inline constexpr Error unsizedVariable{
    30071, "'{0}' needs storage, but its type '{1}' has no fixed size"};
inline constexpr Error unsizedElement{
    30028, "'{0}' has no fixed size, so it cannot be an element"};
inline constexpr Error optionalResource{
    30902, "an 'Optional' cannot hold the resource '{0}'"};
inline constexpr Error staticResource{
    30076, "the resource '{0}' is 'static', so the host cannot bind it"};
inline constexpr Error linkedVariable{
    31223, "the link-time constant '{0}' must be 'static const'"};
inline constexpr Error arrayOfParameterBlocks{
    30027, "an array cannot hold a 'ParameterBlock', as '{0}' does"};
inline constexpr Error resourceInBuffer{
    38204,
    "the elements of a structured buffer cannot hold the resource '{0}'"};
inline constexpr Error initializedShaderParameter{
    31224, "'{0}' is a shader parameter, so the host gives its value; declare "
           "it 'static const' for a constant"};
inline constexpr Error missingConstantValue{31225,
                                            "the constant '{0}' needs a value"};
inline constexpr Error constantNotConstant{
    31226,
    "the constant '{0}' depends on '{1}', which is only known at run time"};
inline constexpr Error initializedGroupShared{
    30624, "a 'groupshared' variable cannot have an initial value"};
inline constexpr Error constPointer{
    20017,
    "'const' is ambiguous on a pointer; write 'let' for a fixed pointer, "
    "or 'Ptr<T, Access.Read>' for read-only contents"};
inline constexpr Error coherentPointer{
    31208, "a pointer cannot be 'globallycoherent'"};
inline constexpr Error specializationConstantType{
    31218, "a specialization constant must be a scalar or an enum, not '{0}'"};
inline constexpr Error staticHostConstant{
    31219, "a push constant or a specialization constant cannot be 'static'"};
inline constexpr Error pushAndSpecializationConstant{
    31220,
    "'{0}' cannot be both a push constant and a specialization constant"};

inline constexpr Error bitFieldTooWide{
    31300, "'{0}' has only {1} bits, but this bit field needs {2}"};
inline constexpr Error bitFieldType{
    31301, "a bit field must have an integer type, not '{0}'"};
inline constexpr Error misplacedBitField{
    31302, "only a struct's field, without an initial value, can have a width"};

inline constexpr Error defaultForOutParam{
    30700, "an 'out' or 'inout' parameter cannot have a default value"};
inline constexpr Error missingDefault{
    30701, "'{0}' needs a default value, as an earlier parameter has one"};
inline constexpr Error noDiscardOnVoid{
    30069, "'{0}' is [NoDiscard], but has no result"};
inline constexpr Error argumentNotConstant{
    40012, "'{0}' must be known at compile time, but this depends on '{1}'"};
inline constexpr Note passedHere{"the value is passed here"};
inline constexpr Error argumentNotPowerOfTwo{
    41300, "'{0}' must be a power of two, but this is {1}"};
inline constexpr Error hasNoBytes{
    41014, "a '{0}' has no bytes to read as another type"};
inline constexpr Error accessorParameters{
    31108, "only 'set' takes a parameter: the new value"};
inline constexpr Error setterParameterType{
    31102, "the new value must have type '{0}', not '{1}'"};
inline constexpr Error existentialByReference{
    52010, "'{0}' holds a value of interface type, so it cannot be passed by "
           "reference; use 'in' or 'inout'"};
inline constexpr Error existentialReference{
    31104, "a 'ref' accessor cannot give '{0}', which holds a value of "
           "interface type; use 'get' and 'set'"};
inline constexpr Error semanticOnLocal{
    31209, "a local variable cannot have the semantic '{0}'"};
inline constexpr Error redeclaredWithOtherError{
    30203, "'{0}' does not throw what it was declared to throw"};

} // namespace shader::frontend::diag

#endif // SHADERDIALECT_FRONTEND_DIAGNOSTICS_DECLARATIONS_H
