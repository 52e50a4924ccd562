// How WGSL spells types and constants.

#include "WGSL.h"

#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Layout/MemoryLayout.h"
#include "ShaderDialect/Transforms/Legalize/Atomics.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::to_emitc;
using llvm::formatv;

/// WGSL's `mat3x2f` has three vectors of two, as Slang's `float3x2` does.
std::string WGSL::spellNumeric(Type type) {
  Type scalar = getScalarType(type);
  if (scalar.isInteger(1))
    return type == scalar
               ? "bool"
               : formatv("vec{0}<bool>", *getElementCount(type)).str();
  if (scalar.isF16())
    spelling.requireExtension("f16");
  else if (!scalar.isF32() && !scalar.isInteger(32) && !spelling.missingType)
    spelling.missingType = scalar;
  StringRef letter = scalar.isF16()             ? "h"
                     : isa<FloatType>(scalar)   ? "f"
                     : scalar.isSignedInteger() ? "i"
                                                : "u";
  if (auto matrix = dyn_cast<MatrixType>(type))
    return formatv("mat{0}x{1}{2}", matrix.getRows(), matrix.getColumns(),
                   letter);
  if (auto vector = dyn_cast<VecType>(type))
    return formatv("vec{0}{1}", vector.getSize(), letter);
  return scalar.isF16() ? "f16" : (letter + "32").str();
}

/// A field gets a `@size` if the next is placed further than it would lie. A
/// last field without a name is padding, which the one before takes in.
static SmallVector<Words, 0> getSizeAttributes(StructType record) {
  ArrayRef<FieldAttr> fields = record.getFields();
  SmallVector<Words, 0> attributes(fields.size());
  if (!record.getDecorations().getExplicitLayout())
    return attributes;
  MemoryLayout layout(LayoutRule::Std430, /*rowMajorByDefault=*/true);
  ArrayRef<uint64_t> offsets = layout.getOffsets(record);
  for (size_t index = 1; index < fields.size(); ++index) {
    uint64_t start = offsets[index - 1], next = offsets[index];
    uint64_t end = start + layout.getExtent(fields[index - 1].getType()).size;
    Extent extent = layout.getExtent(fields[index].getType());
    if (index + 1 == fields.size() && fields[index].getName().empty()) {
      attributes.pop_back();
      next += extent.size;
    } else if (next == llvm::alignTo(end, extent.alignment)) {
      continue;
    }
    attributes[index - 1].push_back(formatv("@size({0})", next - start));
  }
  return attributes;
}

std::string WGSL::spellStruct(StructType record) {
  SmallVector<Words, 0> attributes =
      outputs.contains(record) ? outputs.at(record) : getSizeAttributes(record);
  SmallVector<Attribute> fields;
  for (auto [own, field, name] : llvm::zip_first(
           attributes, record.getFields(), spelling.getFieldNames(record)))
    fields.push_back(
        spelling.getDeclarator(own, spelling.getType(field.getType()), name));
  StringRef name = converter.names.addGlobal(getDisplayName(record));
  spelling.declareRecord(spelling.getDeclarator({}, "struct", name), fields);
  return name.str();
}

std::string WGSL::spellType(Type type) {
  if (isAtomicCell(type))
    return formatv("atomic<{0}>", spelling.getType(getElementTypeAt(type, 0)));
  if (auto record = dyn_cast<StructType>(type))
    return spellStruct(record);
  if (auto array = dyn_cast<ArrayType>(type))
    return formatv("array<{0}{1}{2}>", spelling.getType(array.getElementType()),
                   array.isSized() ? ", " : "", spelling.spellSize(array));
  if (auto sampler = dyn_cast<SamplerType>(type))
    return sampler.getComparison() ? "sampler_comparison" : "sampler";
  // Only the declaration of these spells their type.
  return isa<BufferType, TextureType>(type) ? "handle" : spellNumeric(type);
}

std::string WGSL::spellAggregate(Attribute constant, Type type) {
  StringRef name = spelling.getType(type);
  if (!isa<VecType>(type) && isZeroConstant(constant))
    return (name + "()").str();
  SmallVector<std::string> parts = spelling.getElementConstants(constant, type);
  if (isa<VecType>(type) && llvm::all_equal(parts))
    parts.resize(1);
  return formatv("{0}({1})", name, llvm::join(parts, ", "));
}
