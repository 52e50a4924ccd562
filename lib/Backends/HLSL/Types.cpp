// How HLSL spells types and constants.

#include "HLSL.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::to_emitc;
using llvm::formatv;

/// A name for an array type, which a result and a template argument need.
StringRef HLSL::getAlias(Type type) {
  StringRef &name = aliases[type];
  if (name.empty()) {
    StringRef spelled = spelling.getType(type);
    name = converter.names.addGlobal(spelled);
    spelling.declare(spelling.getDeclarator({"typedef"}, spelled, name));
  }
  return name;
}

std::string HLSL::spellResource(Type type) {
  if (auto buffer = dyn_cast<BufferType>(type)) {
    StringRef prefix = getAccessPrefix(buffer.getAccess());
    if (buffer.getKind() == BufferKind::ByteAddress)
      return (prefix + "ByteAddressBuffer").str();
    Type element = buffer.getElementType();
    StringRef name =
        isa<ArrayType>(element) ? getAlias(element) : spelling.getType(element);
    if (buffer.getKind() == BufferKind::Structured)
      return formatv("{0}StructuredBuffer<{1}>", prefix, name);
    return formatv("ConstantBuffer<{0}>", name);
  }
  auto texture = cast<TextureType>(type);
  StringRef kind = texture.getShape() == TextureShape::Buffer ? "" : "Texture";
  return formatv("{0}{1}{2}<{3}>", getAccessPrefix(texture.getAccess()), kind,
                 spellTextureShape(texture),
                 spelling.getType(texture.getElementType()));
}

std::string HLSL::spellType(Type type) {
  if (isa<BufferType, TextureType>(type))
    return spellResource(type);
  if (qualifiedPayloads.contains(type))
    return spellPayload(cast<StructType>(type));
  if (isa<AccelerationStructureType>(type))
    return "RaytracingAccelerationStructure";
  // The flags of a query are among those that it begins with.
  if (auto object = dyn_cast<RayObjectType>(type))
    return object.getKind() == RayObjectKind::Query ? "RayQuery<RAY_FLAG_NONE>"
                                                    : "dx::HitObject";
  if (auto sampler = dyn_cast<SamplerType>(type))
    return sampler.getComparison() ? "SamplerComparisonState" : "SamplerState";
  if (auto vector = dyn_cast<VecType>(type))
    return formatv("{0}{1}", spelling.getType(vector.getElementType()),
                   vector.getSize());
  if (auto matrix = dyn_cast<MatrixType>(type))
    return formatv("{0}{1}x{2}", spelling.getType(matrix.getElementType()),
                   matrix.getRows(), matrix.getColumns());
  if (type.isInteger(8))
    spelling.missingType = type;
  return type.isF16() ? "half" : spelling.spellCommonType(type);
}

std::string HLSL::spellAggregate(Attribute constant, Type type) {
  StringRef name = spelling.getType(type);
  // glslang fills a matrix with garbage when it casts an integer to one.
  if (isa<ZeroAttr>(constant) && isa<StructType>(type) && !holdsMatrix(type))
    return formatv("({0})0", name);
  SmallVector<std::string> parts = spelling.getElementConstants(constant, type);
  if (isa<VecType>(type) && llvm::all_equal(parts))
    return formatv("({0}){1}", name, parts.front());
  if (isa<ArrayType, StructType>(type))
    return "{" + llvm::join(parts, ", ") + "}";
  return formatv("{0}({1})", name, llvm::join(parts, ", "));
}
