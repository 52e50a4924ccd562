// Spells the types that the languages have in common, and declares them.

#include "ShaderDialect/Conversion/SlangIRToEmitC/Spelling.h"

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

bool to_emitc::canInterpolate(Type type) {
  return holdsType(type, [](Type part) {
    return isFloatShaped(part) && !getScalarType(part).isF64();
  });
}

void to_emitc::addSampling(Words &qualifiers, VaryingAttr varying) {
  for (Interpolation bit : {Interpolation::Centroid, Interpolation::Sample})
    if (bitEnumContainsAny(varying.getInterpolation(), bit))
      qualifiers.push_back(stringifyInterpolation(bit));
}

void to_emitc::addInterpolation(Words &qualifiers, Type type,
                                DecorationsAttr decorations, StringRef flat) {
  if (decorations.getPrecise())
    qualifiers.push_back("precise");
  // A struct's qualifier may reach a flat field, and only one may be printed.
  Interpolation written = decorations.getVarying().getInterpolation();
  if (bitEnumContainsAny(written, Interpolation::Flat))
    qualifiers.push_back(flat.str());
  else if (bitEnumContainsAny(written, Interpolation::NoPerspective) &&
           canInterpolate(type))
    qualifiers.push_back("noperspective");
}

void to_emitc::addDirection(Words &qualifiers, Value argument,
                            ParameterAttr source) {
  if (isa<RefType>(argument.getType()))
    qualifiers.push_back(
        source && source.getDirection() == Direction::Out ? "out" : "inout");
}

bool to_emitc::holdsMatrix(Type type) {
  return type.walk([](MatrixType) { return WalkResult::interrupt(); })
      .wasInterrupted();
}

ArrayRef<std::string> Spelling::getFieldNames(StructType type) {
  if (auto known = fieldNames.find(type); known != fieldNames.end())
    return known->second;
  SmallVector<StringRef> wanted, fieldTypes;
  for (FieldAttr field : type.getFields()) {
    wanted.push_back(field.getName().getValue());
    fieldTypes.push_back(getType(field.getType()).split('[').first);
  }
  return fieldNames[type] = names.getFieldNames(
             wanted, language.traits.fieldsHideTypes ? ArrayRef(fieldTypes)
                                                     : ArrayRef<StringRef>());
}

SmallVector<Attribute> Spelling::getFields(StructType type, bool isBlock) {
  SmallVector<Attribute> fields;
  for (auto [field, name] : llvm::zip(type.getFields(), getFieldNames(type)))
    fields.push_back(language.declareField(field, name, isBlock));
  return fields;
}

//===----------------------------------------------------------------------===//
// Types
//===----------------------------------------------------------------------===//

std::string to_emitc::spellScalar(Type scalar) {
  unsigned width = scalar.getIntOrFloatBitWidth();
  if (width == 1)
    return "bool";
  if (scalar.isF64())
    return "double";
  std::string name = isa<FloatType>(scalar)     ? "float"
                     : scalar.isSignedInteger() ? "int"
                                                : "uint";
  return width == 32 ? name : formatv("{0}{1}_t", name, width);
}

std::string to_emitc::spellTextureShape(TextureType type) {
  static constexpr StringLiteral shapes[] = {"1D",   "2D",     "3D",
                                             "Cube", "Buffer", ""};
  return (shapes[llvm::to_underlying(type.getShape())] +
          (type.getMultisampled() ? "MS" : "") +
          (type.getArrayed() ? "Array" : ""))
      .str();
}

std::string Spelling::spellSize(ArrayType array) const {
  std::optional<int64_t> count = getElementCount(array);
  return count ? llvm::utostr(*count) : sizes.lookup(getLateSize(array)).str();
}

std::string Spelling::spellArray(StringRef element, ArrayType array) const {
  size_t inner = element.find('[');
  return formatv("{0}[{1}]{2}", element.take_front(inner), spellSize(array),
                 element.substr(inner));
}

std::string Spelling::spellCommonType(Type type) {
  return TypeSwitch<Type, std::string>(type)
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
        return getType(declarations.getIntegerType(64, /*isSigned=*/false))
            .str();
      })
      .Default([&](Type scalar) { return spellScalar(scalar); });
}

StringRef Spelling::getType(Type type) {
  if (StringAttr known = types.lookup(type))
    return known;
  StringAttr spelled = declarations.getStringAttr(language.spellType(type));
  return types[type] = spelled;
}
