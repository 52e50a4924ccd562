// Spells constants.

#include "ShaderDialect/Conversion/SlangIRToEmitC/Spelling.h"
#include "ShaderDialect/Dialect/Constants.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <charconv>

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::to_emitc;
using llvm::formatv;

/// The fewest digits that read back as `value`.
template <typename Real>
static std::string spellShortest(Real value) {
  std::array<char, 32> buffer;
  std::string text(buffer.data(),
                   std::to_chars(buffer.begin(), buffer.end(), value).ptr);
  return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

/// An infinity or a NaN, whose bits may be the data that the source means.
std::string Spelling::spellBits(const APFloat &value, Type type) {
  APFloat single = value;
  bool losesBits = false;
  single.convert(APFloat::IEEEsingle(), APFloat::rmTowardZero, &losesBits);
  if (type.isF64() && (losesBits || value.isSignaling())) {
    uint64_t bits = value.bitcastToAPInt().getZExtValue();
    return formatv(language.traits.doubleFromBits, llvm::Lo_32(bits),
                   llvm::Hi_32(bits));
  }
  std::string text =
      formatv(language.traits.floatFromBits,
              (type.isF32() ? value : single).bitcastToAPInt().getZExtValue());
  return type.isF32() ? text : (getType(type) + "(" + text + ")").str();
}

std::string Spelling::spellFloat(const APFloat &value, Type type) {
  if (!value.isFinite())
    return spellBits(value, type);
  const LanguageTraits &traits = language.traits;
  if (type.isF64())
    return spellShortest(value.convertToDouble()) + traits.doubleSuffix.str();
  // The shortest form of the largest float lies above it, which WGSL refuses.
  return (type.isF32() && value.isLargest()
              ? spellShortest(value.convertToDouble())
              : spellShortest(value.convertToFloat())) +
         (type.isF32() ? traits.floatSuffix : traits.halfSuffix).str();
}

std::string Spelling::spellNumber(Attribute value) {
  Type type = cast<TypedAttr>(value).getType();
  StringRef name = getType(type);
  if (auto real = dyn_cast<FloatAttr>(value))
    return spellFloat(real.getValue(), type);
  APInt bits = cast<IntegerAttr>(value).getValue();
  unsigned width = bits.getBitWidth();
  if (width == 1)
    return bits.isOne() ? "true" : "false";
  bool isSigned = type.isSignedInteger();
  if (width < 32)
    return formatv("{0}({1})", name, llvm::toString(bits, 10, isSigned));
  std::string suffix = isSigned ? "" : "u";
  if (width == 64)
    suffix += language.traits.int64Suffix;
  // The digits of the least integer are out of range without their sign.
  if (isSigned && bits.isMinSignedValue())
    return formatv("({0}{1} - 1)", (bits + 1).getSExtValue(), suffix);
  // Masks and hash constants read better in hexadecimal.
  if (!isSigned && bits.ugt(0xffffff))
    return formatv("{0:x}{1}", bits.getZExtValue(), suffix);
  return llvm::toString(bits, 10, isSigned) + suffix;
}

std::string Spelling::getConstant(Attribute value, Type type) {
  if (isa<UndefAttr>(value))
    value = getZeroConstant(type);
  if (isa<PointerType>(type))
    return getConstant(value, declarations.getIntegerType(64, false));
  if (!isAggregate(type))
    return spellNumber(isa<ZeroAttr>(value) ? getZeroConstant(type) : value);
  return language.spellAggregate(value, type);
}

SmallVector<std::string> Spelling::getElementConstants(Attribute value,
                                                       Type type) {
  return llvm::map_to_vector(
      llvm::seq(*getElementCount(type)), [&](int64_t index) {
        return getConstant(getConstantElement(value, type, index),
                           getElementTypeAt(type, index));
      });
}

std::string Spelling::getConstantExpression(Attribute value, Type type) {
  if (StringRef known = constants.lookup({value, type}); !known.empty())
    return known.str();
  std::string text = getConstant(value, type);
  if (text.front() != '{')
    return text;
  StringRef name = constants[{value, type}] =
      names.addGlobal("k" + getDisplayName(type));
  declare(getDeclarator({"static", "const"}, getType(type), name), text);
  return name.str();
}
