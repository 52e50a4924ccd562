// How HLSL and GLSL spell types, and the declarations and extensions
// that those need.

#include "Spelling.h"

#include "ShaderDialect/Dialect/Decorations.h"
#include "ShaderDialect/Dialect/EmitSL/Ops.h"
#include "ShaderDialect/Dialect/LateSizes.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::to_emitc;
using llvm::formatv;

//===----------------------------------------------------------------------===//
// Declarations
//===----------------------------------------------------------------------===//

void Spelling::requireExtension(StringRef name) {
  if (!isHLSL() && !name.empty())
    extensions.insert(name);
}

Attribute Spelling::getDeclarator(ArrayRef<std::string> qualifiers,
                                  const Twine &type, StringRef name,
                                  StringRef annotation) {
  return emitsl::DeclaratorAttr::get(declarations.getContext(),
                                     llvm::join(qualifiers, " "), type.str(),
                                     name, annotation);
}

void Spelling::declare(Attribute declarator, StringRef initializer) {
  emitsl::GlobalOp::create(
      declarations, declarations.getUnknownLoc(),
      cast<emitsl::DeclaratorAttr>(declarator),
      initializer.empty() ? nullptr : declarations.getStringAttr(initializer));
}

void Spelling::declareRecord(Attribute head, ArrayRef<Attribute> fields,
                             const Twine &instance) {
  StringAttr name = declarations.getStringAttr(instance);
  emitsl::RecordOp::create(declarations, declarations.getUnknownLoc(),
                           cast<emitsl::DeclaratorAttr>(head),
                           declarations.getArrayAttr(fields),
                           name.empty() ? nullptr : name);
}

void Spelling::declareDirective(const Twine &text) {
  emitc::VerbatimOp::create(declarations, declarations.getUnknownLoc(),
                            text.str());
}

void to_emitc::addLayout(Words &qualifiers, ArrayRef<std::string> items) {
  if (!items.empty())
    qualifiers.push_back("layout(" + llvm::join(items, ", ") + ")");
}

bool to_emitc::canInterpolate(Type type) {
  return holdsType(type, [](Type part) {
    return isFloatShaped(part) && !getScalarType(part).isF64();
  });
}

void Spelling::addInterpolation(Words &qualifiers, Type type,
                                DictionaryAttr decorations) const {
  if (hasDecoration(decorations, decoration::perVertex))
    return qualifiers.push_back("pervertexEXT");
  auto addIfWritten = [&](StringRef key) {
    if (hasDecoration(decorations, key))
      qualifiers.push_back(key.str());
  };
  addIfWritten(decoration::precise);
  // A struct's qualifier may reach a flat field, and only one may be printed.
  if (hasDecoration(decorations, decoration::noInterpolation))
    qualifiers.push_back(isHLSL() ? "nointerpolation" : "flat");
  else if (hasDecoration(decorations, decoration::noPerspective) &&
           canInterpolate(type))
    qualifiers.push_back("noperspective");
  if (isHLSL() && !canInterpolate(stripReference(type)))
    return;
  addIfWritten(decoration::centroid);
  addIfWritten(decoration::sample);
}

bool to_emitc::holdsMatrix(Type type) {
  return type.walk([](MatrixType) { return WalkResult::interrupt(); })
      .wasInterrupted();
}

ArrayRef<std::string> Spelling::getFieldNames(StructType type) {
  if (auto known = fieldNames.find(type); known != fieldNames.end())
    return known->second;
  // In HLSL a field hides the type that it is named after from later fields.
  SmallVector<StringRef> wanted, fieldTypes;
  for (FieldAttr field : type.getFields()) {
    wanted.push_back(field.getName().getValue());
    fieldTypes.push_back(getType(field.getType()).split('[').first);
  }
  return fieldNames[type] = names.getFieldNames(
             wanted, isHLSL() ? ArrayRef(fieldTypes) : ArrayRef<StringRef>());
}

SmallVector<Attribute> Spelling::getFields(StructType type, bool isBlock) {
  SmallVector<Attribute> fields;
  for (auto [index, field] : llvm::enumerate(type.getFields())) {
    DictionaryAttr decorations = field.getDecorations();
    std::optional<int64_t> offset =
        getIntegerDecoration(decorations, decoration::offset);
    Words qualifiers;
    std::string annotation;
    if (isHLSL()) {
      if (auto location =
              getIntegerDecoration(decorations, decoration::location))
        qualifiers.push_back(formatv("[[vk::location({0})]]", *location));
      addInterpolation(qualifiers, field.getType(), decorations);
      for (StringRef key : {decoration::rowMajor, decoration::columnMajor})
        if (hasDecoration(decorations, key) && holdsMatrix(field.getType()))
          qualifiers.push_back(key.str());
      annotation =
          isBlock ? "" : getStringDecoration(decorations, decoration::semantic);
      if (isBlock && offset)
        annotation = formatv("packoffset(c{0}.{1})", *offset / 16,
                             "xyzw"[*offset / 4 & 3]);
    } else if (isBlock && offset) {
      addLayout(qualifiers, formatv("offset = {0}", *offset).str());
    }
    StringRef spelled = getType(field.getType());
    fields.push_back(getDeclarator(qualifiers, spelled,
                                   getFieldNames(type)[index], annotation));
  }
  return fields;
}

StringRef Spelling::getAlias(Type type) {
  StringRef &name = aliases[type];
  if (name.empty()) {
    StringRef spelled = getType(type);
    name = names.addGlobal(spelled);
    declare(getDeclarator({"typedef"}, spelled, name));
  }
  return name;
}

StringRef Spelling::getPointerBlock(Type pointee) {
  StringRef &name = pointerBlocks[pointee];
  if (!name.empty())
    return name;
  requireExtension("GL_EXT_buffer_reference");
  requireExtension("GL_EXT_scalar_block_layout");
  name = names.addGlobal((getType(pointee) + "_pointer").str());
  Words qualifiers;
  addLayout(qualifiers,
            {"buffer_reference", "scalar",
             formatv("buffer_reference_align = {0}",
                     llvm::divideCeil(
                         getScalarType(pointee).getIntOrFloatBitWidth(), 8))});
  declareRecord(getDeclarator(qualifiers, "buffer", name),
                getDeclarator({}, getType(pointee), "value"));
  return name;
}

//===----------------------------------------------------------------------===//
// Types
//===----------------------------------------------------------------------===//

std::string Spelling::spellScalar(Type scalar) {
  unsigned width = scalar.getIntOrFloatBitWidth();
  if (width == 1)
    return "bool";
  if (isa<FloatType>(scalar)) {
    if (width != 16)
      return width == 32 ? "float" : "double";
    requireExtension("GL_EXT_shader_explicit_arithmetic_types_float16");
    return isHLSL() ? "half" : "float16_t";
  }
  std::string name = scalar.isSignedInteger() ? "int" : "uint";
  if (width == 32)
    return name;
  if (width == 8 && isHLSL())
    missingType = scalar;
  requireExtension(declarations.getStringAttr(
      "GL_EXT_shader_explicit_arithmetic_types_int" + Twine(width)));
  return formatv("{0}{1}_t", name, width);
}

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

/// GLSL's `mat3x2` has three vectors of two, as HLSL's `float3x2` does.
std::string Spelling::spellShaped(Type type) {
  Type scalar = getScalarType(type);
  std::string name = spellScalar(scalar);
  auto matrix = dyn_cast<MatrixType>(type);
  if (!isHLSL())
    name = getGLSLPrefix(scalar) + (matrix ? "mat" : "vec");
  name += llvm::utostr(*getElementCount(type));
  if (matrix && (isHLSL() || matrix.getRows() != matrix.getColumns()))
    name += "x" + llvm::utostr(matrix.getColumns());
  return name;
}

static std::string spellTextureShape(TextureType type) {
  static constexpr StringLiteral shapes[] = {"1D",   "2D",     "3D",
                                             "Cube", "Buffer", ""};
  return (shapes[llvm::to_underlying(type.getShape())] +
          (type.getMultisampled() ? "MS" : "") +
          (type.getArrayed() ? "Array" : ""))
      .str();
}

std::string Spelling::getGLSLTexture(TextureType type, StringRef kind,
                                     bool shadow) {
  Type scalar = getScalarType(type.getElementType());
  if (scalar.isInteger(64))
    requireExtension("GL_EXT_shader_image_int64");
  if (type.getShape() == TextureShape::Subpass)
    kind = "subpassInput";
  return getGLSLPrefix(scalar) + kind.str() + spellTextureShape(type) +
         (shadow ? "Shadow" : "");
}

std::string Spelling::spellHLSLResource(Type type) {
  if (auto buffer = dyn_cast<BufferType>(type)) {
    StringRef prefix = buffer.getAccess() == Access::Read ? "" : "RW";
    if (buffer.getKind() == BufferKind::ByteAddress)
      return (prefix + "ByteAddressBuffer").str();
    Type element = buffer.getElementType();
    StringRef name =
        isa<ArrayType>(element) ? getAlias(element) : getType(element);
    if (buffer.getKind() == BufferKind::Structured)
      return formatv("{0}StructuredBuffer<{1}>", prefix, name);
    return formatv("ConstantBuffer<{0}>", name);
  }
  auto texture = cast<TextureType>(type);
  StringRef kind = texture.getShape() == TextureShape::Buffer ? "" : "Texture";
  return formatv("{0}{1}{2}<{3}>",
                 texture.getAccess() == Access::Read ? "" : "RW", kind,
                 spellTextureShape(texture), getType(texture.getElementType()));
}

std::string Spelling::spellArray(StringRef element, ArrayType array) const {
  size_t inner = element.find('[');
  std::optional<int64_t> count = getElementCount(array);
  return formatv("{0}[{1}]{2}", element.take_front(inner),
                 count ? llvm::utostr(*count)
                       : sizes.lookup(getLateSize(array)).str(),
                 element.substr(inner));
}

std::string Spelling::spellType(Type type) {
  return TypeSwitch<Type, std::string>(type)
      .Case<VecType, MatrixType>([&](Type) { return spellShaped(type); })
      .Case([&](ArrayType array) {
        return spellArray(getType(array.getElementType()), array);
      })
      .Case([&](StructType record) {
        SmallVector<Attribute> fields = getFields(record);
        StringRef name = names.addGlobal(getDisplayName(record));
        declareRecord(getDeclarator({}, "struct", name), fields);
        return name.str();
      })
      .Case([&](PointerType) {
        return spellScalar(declarations.getIntegerType(64, /*isSigned=*/false));
      })
      .Case([&](SamplerType sampler) {
        if (sampler.getComparison())
          return isHLSL() ? "SamplerComparisonState" : "samplerShadow";
        return isHLSL() ? "SamplerState" : "sampler";
      })
      .Case([&](TextureType texture) {
        if (isHLSL())
          return spellHLSLResource(type);
        if (texture.getAccess() != Access::Read)
          return getGLSLTexture(texture, "image", /*shadow=*/false);
        bool combined = texture.getCombined();
        return getGLSLTexture(texture, combined ? "sampler" : "texture",
                              combined && texture.getShadow());
      })
      .Case([&](BufferType) {
        return isHLSL() ? spellHLSLResource(type) : "buffer";
      })
      .Default([&](Type scalar) { return spellScalar(scalar); });
}

StringRef Spelling::getType(Type type) {
  if (StringAttr known = types.lookup(type))
    return known;
  StringAttr spelled = declarations.getStringAttr(spellType(type));
  return types[type] = spelled;
}
