// The `SV_` semantics, and the built-in variables that they are on Vulkan.

#ifndef SHADERDIALECT_LAYOUT_SYSTEMVALUES_H
#define SHADERDIALECT_LAYOUT_SYSTEMVALUES_H

#include "ShaderDialect/Dialect/Intrinsics.h"
#include "ShaderDialect/Dialect/Types.h"

namespace mlir::slangir {

/// Where in a stage's interface a variable stands.
enum class Port : uint8_t {
  Input,
  /// In a vertex of the primitive or the patch that comes in.
  VertexInput,
  Output,
  /// Among the `primitives` of a mesh.
  PrimitiveOutput,
  /// Among the results of a patch function.
  PatchOutput,
};

class StageSet {
public:
  constexpr StageSet(Stage stage) : bits(1U << llvm::to_underlying(stage)) {}
  constexpr StageSet(std::initializer_list<StageSet> parts) {
    for (StageSet part : parts)
      bits |= part.bits;
  }
  bool contains(Stage stage) const { return bits & StageSet(stage).bits; }

private:
  uint32_t bits = 0;
};

struct SystemValue {
  enum class Scalar : uint8_t { Float, Int, UInt, Bool };
  enum class Shape : uint8_t {
    Plain,
    /// The built-in is an array of one element.
    Wrapped,
    /// Every variable with the semantic is a part of one array.
    Joined,
    /// The built-in is an array of `components` elements, and the variable is
    /// the first of them.
    Leading,
  };

  /// As Slang's documentation spells it. The indices of a mesh have none.
  StringLiteral semantic;
  StageSet stages;
  Port port;
  Scalar scalar;
  unsigned components;
  /// A SPIR-V `BuiltIn`. Empty where the value takes a location instead.
  StringLiteral builtin;
  StringLiteral glslName;
  StringLiteral glslExtension = "";
  Shape shape = Shape::Plain;
  /// The semantic to subtract, where D3D counts from the draw's first element.
  StringLiteral relativeTo = "";
  /// The first shader model that has it, or 0 if none does. DXC, which reads
  /// our HLSL, compiles for 6.0 at least.
  unsigned shaderModel = 600;

  /// The built-in's type, or that of its elements.
  Type getType(MLIRContext *context) const;
  /// Whether a variable of this type may have the semantic.
  bool accepts(Type type) const;
};

/// The meaning of `semantic`, which has no index, or null if it has none there.
const SystemValue *lookupSystemValue(StringRef semantic, Stage stage,
                                     Port port);
/// The built-in for the `indices` of a mesh of points, lines or triangles.
const SystemValue &getMeshIndices(Topology topology);
/// Whether `semantic` has a meaning in any stage.
bool isSystemValue(StringRef semantic);
/// The first semantic that stands for `builtin`, or else `builtin` itself.
StringRef getSemantic(StringRef builtin);
/// The built-in that `intrinsic` reads, or an empty string.
StringRef getQueriedBuiltin(Intrinsic::ID intrinsic);

} // namespace mlir::slangir

#endif // SHADERDIALECT_LAYOUT_SYSTEMVALUES_H
