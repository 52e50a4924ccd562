// Spells types and compile-time values as the source does, for diagnostics.

#include "ShaderDialect/Dialect/Types.h"

#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::slangir;

namespace {
class Speller {
public:
  template <typename T>
  std::string run(T value) {
    spell(value);
    return isFull() ? text.substr(0, maxLength) + "..." : text;
  }

private:
  /// A name can double in length with each level of generic arguments.
  static constexpr size_t maxLength = 160;

  bool isFull() const { return text.size() > maxLength; }
  void spell(Type type);
  void spell(Attribute value);
  void spellInteger(IntegerType type);
  void spellBuffer(BufferType type);
  void spellTexture(TextureType type);
  void spellGeneric(StringRef name, ArrayRef<Attribute> arguments);

  template <typename Range>
  void spellAll(const Range &range, StringRef separator = ", ") {
    llvm::interleave(range, os, [&](auto item) { spell(item); }, separator);
  }

  std::string text;
  llvm::raw_string_ostream os{text};
};
} // namespace

void Speller::spellInteger(IntegerType type) {
  if (type.getWidth() == 1) {
    os << "bool";
    return;
  }
  os << (type.isUnsigned() ? "uint" : "int");
  if (type.getWidth() != 32)
    os << type.getWidth() << "_t";
}

void Speller::spellBuffer(BufferType type) {
  static constexpr StringLiteral names[] = {
      "StructuredBuffer", "ByteAddressBuffer", "ConstantBuffer",
      "ParameterBlock", "TextureBuffer"};
  os << getAccessPrefix(type.getAccess())
     << names[llvm::to_underlying(type.getKind())];
  if (type.getKind() != BufferKind::ByteAddress)
    spellGeneric("", TypeAttr::get(type.getElementType()));
}

void Speller::spellTexture(TextureType type) {
  static constexpr StringLiteral shapes[] = {"1D",   "2D",     "3D",
                                             "Cube", "Buffer", "SubpassInput"};
  os << getAccessPrefix(type.getAccess());
  if (type.getShape() < TextureShape::Buffer)
    os << (type.getCombined() ? "Sampler" : "Texture");
  os << shapes[llvm::to_underlying(type.getShape())]
     << (type.getMultisampled() ? "MS" : "")
     << (type.getArrayed() ? "Array" : "");
  spellGeneric("", TypeAttr::get(type.getElementType()));
}

void Speller::spellGeneric(StringRef name, ArrayRef<Attribute> arguments) {
  os << name;
  // The source leaves witnesses implicit.
  auto written = llvm::filter_to_vector(arguments, [](Attribute argument) {
    if (auto pack = dyn_cast<ArrayAttr>(argument))
      return !pack.empty() && isa<IntegerAttr>(pack[0]);
    return !isa<InstanceAttr, LookupAttr, UnitAttr>(argument);
  });
  if (written.empty())
    return;
  os << '<';
  spellAll(written);
  os << '>';
}

void Speller::spell(Type type) {
  if (isFull())
    return;
  TypeSwitch<Type>(type)
      .Case([&](IntegerType integer) { spellInteger(integer); })
      .Case([&](FloatType real) {
        os << (real.isF32()                ? "float"
               : real.isF64()              ? "double"
               : real.isF16()              ? "half"
               : real.isBF16()             ? "BFloat16"
               : isa<Float8E5M2Type>(real) ? "FloatE5M2"
                                           : "FloatE4M3");
      })
      .Case([&](VecType vector) {
        spell(vector.getElementType());
        spell(vector.getSizeAttr());
      })
      .Case([&](MatrixType matrix) {
        spell(matrix.getElementType());
        spellAll(std::array{matrix.getRowsAttr(), matrix.getColumnsAttr()},
                 "x");
      })
      .Case([&](ArrayType array) {
        spell(array.getElementType());
        os << '[';
        if (array.isSized())
          spell(array.getSizeAttr());
        os << ']';
      })
      .Case([&](StructType record) {
        spellGeneric(record.getName(), record.getArguments().getValue());
      })
      .Case([&](ParamType param) { os << param.getName().getValue(); })
      .Case([&](AssociatedType member) { os << member.getKey().getValue(); })
      .Case([&](ContextType) { os << "Context"; })
      .Case([&](PackType pack) { spellAll(pack.getTypes()); })
      .Case([&](ExistentialType any) { spellAll(any.getInterfaces(), " & "); })
      .Case([&](RefType ref) { spell(ref.getValueType()); })
      .Case([&](PointerType pointer) {
        spell(pointer.getPointee());
        os << '*';
      })
      .Case([&](BufferType buffer) { spellBuffer(buffer); })
      .Case([&](TextureType texture) { spellTexture(texture); })
      .Case([&](AccelerationStructureType) {
        os << "RaytracingAccelerationStructure";
      })
      .Case([&](RayObjectType object) {
        os << (object.getKind() == RayObjectKind::Query ? "RayQuery"
                                                        : "HitObject");
      })
      .Case([&](SamplerType sampler) {
        os << (sampler.getComparison() ? "SamplerComparisonState"
                                       : "SamplerState");
      })
      .Default([&](Type other) { os << other; });
}

void Speller::spell(Attribute value) {
  if (isFull())
    return;
  TypeSwitch<Attribute>(value)
      .Case([&](TypeAttr type) { spell(type.getValue()); })
      .Case([&](IntegerAttr integer) { os << integer.getValue(); })
      .Case([&](ArrayAttr pack) { spellAll(pack); })
      .Case([&](ParamAttr param) { os << param.getName().getValue(); })
      .Case([&](LookupAttr lookup) { os << lookup.getKey().getValue(); })
      .Case([&](InstanceAttr instance) {
        spellGeneric(instance.getSymbol().getValue(),
                     instance.getArguments().getValue());
      })
      .Default([&](Attribute other) { os << other; });
}

std::string slangir::getDisplayName(Type type) { return Speller().run(type); }

std::string slangir::getDisplayName(Attribute value) {
  return Speller().run(value);
}

StringRef slangir::getAccessPrefix(Access access) {
  if (access == Access::RasterOrdered)
    return "RasterizerOrdered";
  return access == Access::Read ? "" : "RW";
}
