// Keyword modifiers, and attributes in square brackets.

#ifndef SHADERDIALECT_FRONTEND_AST_MODIFIERS_H
#define SHADERDIALECT_FRONTEND_AST_MODIFIERS_H

#include "ShaderDialect/Frontend/AST/Val.h"

namespace shader::frontend {

// clang-format off
enum class Modifier : uint8_t {
  Public, Internal, Private,
  Static, Const, Uniform, GroupShared, Extern, Export, Inline, Constexpr,
  Override, Dyn, Prefix, Postfix,
  /// `inout` is In and Out.
  In, Out, Ref, ConstRef,
  NoDiff, Unorm, Snorm, RowMajor, ColumnMajor,
  Precise, Volatile, GloballyCoherent, ReadOnly, WriteOnly, Restrict,
  Linear, NoInterpolation, NoPerspective, Centroid, Sample,
  /// `matrix<T, R, C, L>` where `L` is generic, so that it has no known layout.
  GenericLayout,
  /// The roles of a geometry or mesh shader's parameters.
  Point, Line, Triangle, LineAdj, TriangleAdj,
  Vertices, Indices, Primitives, Payload,
  /// `__exported import`.
  Exported,
  /// The members of this variable are visible beside it (`cbuffer`).
  Transparent,
  /// Made by the compiler, not written by the user.
  Synthesized,
};
// clang-format on

/// The bit of `modifier` in a mask.
constexpr uint64_t maskOf(Modifier modifier) {
  return uint64_t{1} << static_cast<unsigned>(modifier);
}

inline constexpr uint64_t meshOutputModifiers = maskOf(Modifier::Vertices) |
                                                maskOf(Modifier::Indices) |
                                                maskOf(Modifier::Primitives);
/// Those from `Point` to `Payload`.
inline constexpr uint64_t roleModifiers =
    2 * maskOf(Modifier::Payload) - maskOf(Modifier::Point);

/// `[name(arguments)]`. Modifiers with arguments, such as
/// `__target_intrinsic(...)` and `__implicit_conversion(...)`, are attributes
/// too. The parser gives each one spelling, such as `vk::binding`.
struct Attribute {
  StringRef name;
  SourceLoc loc;
  SmallVector<Expr *, 2> arguments;
  /// Checked: each argument's compile-time integer, or null if it is none.
  SmallVector<IntVal *, 2> values;
  /// Checked: it names a struct that has `[__AttributeUsage]`.
  bool isUserDefined = false;
};

/// The argument at `index` if it is a name or a string; else empty. `attribute`
/// may be null.
StringRef getWord(const Attribute *attribute, unsigned index = 0);

struct Modifiers {
  uint64_t mask = 0;
  SmallVector<Attribute *, 1> attributes;

  bool has(Modifier modifier) const { return mask & maskOf(modifier); }
  void add(Modifier modifier) { mask |= maskOf(modifier); }
  /// The first attribute called `name`, or null.
  Attribute *find(StringRef name) const;
};

} // namespace shader::frontend

#endif // SHADERDIALECT_FRONTEND_AST_MODIFIERS_H
