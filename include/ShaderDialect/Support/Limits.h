// The limits that turn a runaway input into an error. docs/limits.md lists
// them.

#ifndef SHADERDIALECT_SUPPORT_LIMITS_H
#define SHADERDIALECT_SUPPORT_LIMITS_H

#include <cstdint>

namespace shader::limits {

/// Nested expressions, statements, declarations or types.
inline constexpr unsigned nesting = 1024;
/// Nested `#include`s, and nested imports.
inline constexpr unsigned includeDepth = 256;
/// `#include` directives that one file may execute.
inline constexpr unsigned includes = 1 << 14;
/// Tokens in one file after preprocessing.
inline constexpr unsigned fileTokens = 1 << 23;
/// Macro invocations within macro invocations.
inline constexpr unsigned macroDepth = 256;
/// Tokens that macro expansion may produce in one file.
inline constexpr unsigned macroTokens = 1 << 22;
/// Specializations of one generic, each required by the one before.
inline constexpr unsigned specializationDepth = 512;
/// Specializations of one generic in all.
inline constexpr unsigned specializations = 1 << 16;
/// Types that values of one interface may hold.
inline constexpr unsigned existentialCases = 4096;
/// Bytes of an interface value in a buffer.
inline constexpr unsigned existentialBytes = 1 << 16;
/// Times that dispatching on those types may reveal more of them.
inline constexpr unsigned existentialRounds = 64;
/// Operations that evaluating one constant may run.
inline constexpr unsigned compileTimeSteps = 1 << 18;
/// Statements that the calls in one compile-time constant may run.
inline constexpr unsigned constantSteps = 1 << 16;
/// Iterations of a `[ForceUnroll]` loop.
inline constexpr unsigned unrolledIterations = 4096;
/// Operations that unrolling and inlining may grow one function to.
inline constexpr unsigned functionOperations = 1 << 20;
/// Operations that specializing, and that inlining, may add to a module.
inline constexpr unsigned moduleOperations = 1 << 21;
/// Elements of one value, counted through its arrays and structs. A vector or
/// a matrix is one element.
inline constexpr int64_t arrayElements = 1 << 24;
/// Fields of one struct, with those of its fields; and names and numbers in one
/// type when it is written out.
inline constexpr unsigned typeParts = 1 << 16;
/// Interfaces that one type conforms to by inheritance.
inline constexpr unsigned inheritedInterfaces = 4096;
/// Expressions that default values and `defer`s may add to one function.
inline constexpr unsigned repeatedExpressions = 1 << 18;
/// Errors reported before the compiler stops.
inline constexpr unsigned errors = 100;

} // namespace shader::limits

#endif // SHADERDIALECT_SUPPORT_LIMITS_H
