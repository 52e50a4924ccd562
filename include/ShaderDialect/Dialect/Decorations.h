// The keys of the `decorations` dictionaries on globals, fields, parameters,
// results, structs and functions. Integers are compile-time integers.

#ifndef SHADERDIALECT_DIALECT_DECORATIONS_H
#define SHADERDIALECT_DIALECT_DECORATIONS_H

#include "ShaderDialect/Dialect/Attributes.h"

#include "mlir/IR/BuiltinAttributes.h"

namespace mlir::slangir::decoration {

using Key = llvm::StringLiteral;

// Differentiation.

/// On a field that carries a derivative: its field's name in `Differential`.
inline constexpr Key derivativeMember = "derivative_member";
/// Unit, on a field that the source declares `no_diff`.
inline constexpr Key noDiff = "no_diff";
/// An attribute of a `detach` that the source did not ask for: the name of the
/// type that has no differential, or an empty string.
inline constexpr Key unasked = "unasked";
/// Unit, on a struct whose differential holds more than its fields' own.
/// Splitting such a struct into fields would lose its derivative.
inline constexpr Key opaqueDerivative = "opaque_derivative";
/// Unit, on a parameter or a result that may hold floats and is `no_diff` not
/// by request, but because its declared type has no differential.
inline constexpr Key plainType = "plain_type";
/// Unit, on a function that is differentiable though its source does not say
/// so.
inline constexpr Key impliedDerivative = "implied_derivative";
/// Unit, on the field that says whether an `Optional` holds a value.
inline constexpr Key guard = "guard";
/// Unit, on the struct that an existential became: a tag, then the cases.
inline constexpr Key taggedUnion = "tagged_union";
/// Unit, on the struct that stands for an enum as a generic argument, so that
/// it differs from its underlying type, which is the struct's one field.
inline constexpr Key enumeration = "enum";
/// Unit, on the struct that a pack became.
inline constexpr Key pack = "pack";

// Stage inputs and outputs.

/// A string, as written, with its index: "TEXCOORD1".
inline constexpr Key semantic = "semantic";
inline constexpr Key location = "location";
/// The second operand of `vk::index`, for dual-source blending.
inline constexpr Key index = "index";
/// Each of these five is a unit.
inline constexpr Key noInterpolation = "nointerpolation";
inline constexpr Key noPerspective = "noperspective";
inline constexpr Key centroid = "centroid";
inline constexpr Key sample = "sample";
inline constexpr Key precise = "precise";
/// Unit, on an entry point's `uniform` parameter.
inline constexpr Key uniform = "uniform";
/// A location, on a field or parameter that has a semantic.
inline constexpr Key sourceLocation = "source_location";
/// Each a unit, on a private global that the source declares `in` or `out`.
inline constexpr Key stageInput = "stage_input";
inline constexpr Key stageOutput = "stage_output";

// Bindings.

/// From `vk::binding`.
inline constexpr Key binding = "binding";
inline constexpr Key set = "set";
/// From `register(t3, space1)`: "t", 3 and 1.
inline constexpr Key registerClass = "register_class";
inline constexpr Key registerIndex = "register_index";
inline constexpr Key registerSpace = "register_space";
/// From a combined texture's second `register`, which is its sampler's.
inline constexpr Key samplerIndex = "sampler_index";
/// Unit.
inline constexpr Key pushConstant = "push_constant";
inline constexpr Key constantId = "constant_id";
inline constexpr Key inputAttachmentIndex = "input_attachment_index";
/// A string: "rgba8".
inline constexpr Key imageFormat = "image_format";
/// Unit, for `globallycoherent`.
inline constexpr Key coherent = "coherent";
/// "unorm" or "snorm", on a texture whose element type has that modifier.
inline constexpr Key normalized = "normalized";

// Memory layout.

/// In bytes, from `vk::offset` or `packoffset`.
inline constexpr Key offset = "offset";
/// Each a unit.
inline constexpr Key rowMajor = "row_major";
inline constexpr Key columnMajor = "column_major";
/// "std140", "std430" or "scalar", on a global with that word in `layout(...)`.
inline constexpr Key writtenLayout = "written_layout";
/// Unit, on a field that holds the base struct.
inline constexpr Key base = "base";
/// Unit, on the struct that holds the members of a `cbuffer`.
inline constexpr Key cbuffer = "cbuffer";

/// For reflection: an array with an array for each user-defined attribute, of
/// its name and then its arguments.
inline constexpr Key userAttributes = "user_attributes";

/// On a function: an array for it and for each parent that has a `[require]`.
/// Those hold an array of names for each attribute.
inline constexpr Key require = "require";

// Entry points.

/// An array of three integers; an instance names a specialization constant.
inline constexpr Key numThreads = "numthreads";
inline constexpr Key waveSize = "wave_size";
/// Unit.
inline constexpr Key earlyDepthStencil = "earlydepthstencil";
/// "quad" or "linear": which four threads of a compute shader are neighbours.
inline constexpr Key derivativeGroup = "derivative_group";
/// Each a unit.
inline constexpr Key maximallyReconverges = "maximally_reconverges";
inline constexpr Key quadDerivatives = "quad_derivatives";
inline constexpr Key requireFullQuads = "require_full_quads";

// The legal form, which docs/ir.md describes.

/// A string: the name of a SPIR-V `BuiltIn`.
inline constexpr Key builtin = "builtin";
/// A string: the GLSL extension that declares a built-in variable.
inline constexpr Key extension = "extension";
/// "any", "greater" or "less", on an entry point that writes the depth.
inline constexpr Key depthReplacing = "depth_replacing";
/// Unit, on a fragment's input that is an array with a value for each vertex.
inline constexpr Key perVertex = "per_vertex";
/// Unit, on a buffer that shares its binding with another view of its memory.
inline constexpr Key aliased = "aliased";
/// Unit, on a structured buffer that was a byte-address one.
inline constexpr Key byteAddress = "byte_address";
/// Unit, on a struct whose fields all have offsets.
inline constexpr Key explicitLayout = "explicit_layout";
/// A dense i64 array of bytes, one for each level of array, outermost first.
inline constexpr Key arrayStrides = "array_strides";
/// In bytes, between a matrix's vectors.
inline constexpr Key matrixStride = "matrix_stride";

} // namespace mlir::slangir::decoration

namespace mlir::slangir {

// Each of these accepts a null dictionary.

inline bool hasDecoration(DictionaryAttr decorations, StringRef key) {
  return decorations && decorations.contains(key);
}

inline bool hasDerivativeMember(FieldAttr field) {
  return field.getDecorations().contains(decoration::derivativeMember);
}

/// Null where absent, or of another kind.
template <typename Kind = Attribute>
Kind getDecoration(DictionaryAttr decorations, StringRef key) {
  return decorations ? decorations.getAs<Kind>(key) : Kind();
}

inline std::optional<int64_t> getIntegerDecoration(DictionaryAttr decorations,
                                                   StringRef key) {
  auto value = getDecoration<IntegerAttr>(decorations, key);
  return value ? std::optional(value.getValue().getSExtValue()) : std::nullopt;
}

/// Empty where absent.
inline StringRef getStringDecoration(DictionaryAttr decorations,
                                     StringRef key) {
  auto value = getDecoration<StringAttr>(decorations, key);
  return value ? value.getValue() : StringRef();
}

} // namespace mlir::slangir

#endif // SHADERDIALECT_DIALECT_DECORATIONS_H
