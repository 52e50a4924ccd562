// How GLSL spells types and constants.

#include "GLSL.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::to_emitc;
using llvm::formatv;

/// What goes before `vec` or `mat`.
static std::string getGLSLPrefix(Type scalar) {
  unsigned width = scalar.getIntOrFloatBitWidth();
  if (isa<FloatType>(scalar))
    return width == 16 ? "f16" : width == 64 ? "d" : "";
  if (width == 1)
    return "b";
  return (scalar.isSignedInteger() ? "i" : "u") +
         (width == 32 ? "" : llvm::utostr(width));
}

std::string GLSL::spellTexture(TextureType type, StringRef kind, bool shadow) {
  Type scalar = getScalarType(type.getElementType());
  if (scalar.isInteger(64))
    spelling.requireExtension("GL_EXT_shader_image_int64");
  if (type.getShape() == TextureShape::Subpass)
    kind = "subpassInput";
  return getGLSLPrefix(scalar) + kind.str() + spellTextureShape(type) +
         (shadow ? "Shadow" : "");
}

/// GLSL's `mat3x2` has three vectors of two, as Slang's `float3x2` does.
std::string GLSL::spellShaped(Type type) {
  Type scalar = getScalarType(type);
  requireScalar(scalar);
  auto matrix = dyn_cast<MatrixType>(type);
  std::string name = getGLSLPrefix(scalar) + (matrix ? "mat" : "vec") +
                     llvm::utostr(*getElementCount(type));
  if (matrix && matrix.getRows() != matrix.getColumns())
    name += "x" + llvm::utostr(matrix.getColumns());
  return name;
}

void GLSL::requireScalar(Type type, StringRef family) {
  if (type.isIntOrFloat() && !type.isF64() &&
      !llvm::is_contained({1u, 32u}, type.getIntOrFloatBitWidth()))
    spelling.requireExtension(
        b.getStringAttr("GL_EXT_shader_" + family + "_types_" +
                        (type.isF16() ? "float" : "int") +
                        Twine(type.getIntOrFloatBitWidth())));
}

std::string GLSL::spellType(Type type) {
  if (isa<VecType, MatrixType>(type))
    return spellShaped(type);
  if (isa<AccelerationStructureType>(type))
    return "accelerationStructureEXT";
  if (auto object = dyn_cast<RayObjectType>(type))
    return spellRayObject(object);
  if (auto sampler = dyn_cast<SamplerType>(type))
    return sampler.getComparison() ? "samplerShadow" : "sampler";
  if (auto texture = dyn_cast<TextureType>(type)) {
    if (texture.getAccess() != Access::Read)
      return spellTexture(texture, "image", /*shadow=*/false);
    // Only images have texels of 64 bits.
    if (getScalarType(texture.getElementType()).isInteger(64))
      spelling.missingType = type;
    bool combined = texture.getCombined();
    return spellTexture(texture, combined ? "sampler" : "texture",
                        combined && texture.getShadow());
  }
  requireScalar(type);
  return isa<BufferType>(type) ? "buffer" : spelling.spellCommonType(type);
}

std::string GLSL::spellAggregate(Attribute constant, Type type) {
  StringRef name = spelling.getType(type);
  SmallVector<std::string> parts = spelling.getElementConstants(constant, type);
  if (isa<VecType>(type) && llvm::all_equal(parts))
    parts.resize(1);
  return formatv("{0}({1})", name, llvm::join(parts, ", "));
}
