// Spells types and constants once each, and collects the declarations and the
// extensions that they need.

#ifndef SHADERDIALECT_CONVERSION_SLANGIRTOEMITC_SPELLING_H
#define SHADERDIALECT_CONVERSION_SLANGIRTOEMITC_SPELLING_H

#include "ShaderDialect/Conversion/LegalForm.h"
#include "ShaderDialect/Conversion/SlangIRToEmitC/Names.h"

#include "mlir/IR/Builders.h"

#include <set>

namespace mlir::slangir::to_emitc {

/// A list of qualifiers, such as `flat in` or the contents of `layout(...)`.
using Words = SmallVector<std::string, 4>;

class Spelling {
public:
  /// Declarations go to the end of `output`.
  Spelling(Language &language, Names &names, MLIRContext *context,
           Block &output)
      : language(language), names(names), declarations(context) {
    declarations.setInsertionPointToEnd(&output);
  }

  /// Such as `float3[4]`. Declares a struct on its first use.
  StringRef getType(Type type);
  /// Scalars, pointers, arrays and structs as C has them.
  std::string spellCommonType(Type type);
  /// The type of an array of `element`, whose own sizes come last.
  std::string spellArray(StringRef element, ArrayType array) const;
  /// A number or a constant's name; empty for an unsized array.
  std::string spellSize(ArrayType array) const;
  /// Gives the name of a constant that may be the size of arrays.
  void nameSize(StringAttr symbol, StringRef name) { sizes[symbol] = name; }
  /// Valid until another struct is spelled.
  ArrayRef<std::string> getFieldNames(StructType type);
  /// The fields as declarators, with their offsets if they form a block.
  SmallVector<Attribute> getFields(StructType type, bool isBlock = false);

  /// May give a list in braces, which only initializes a variable.
  std::string getConstant(Attribute value, Type type);
  /// A constant that may stand anywhere; a list becomes a global.
  std::string getConstantExpression(Attribute value, Type type);
  SmallVector<std::string> getElementConstants(Attribute value, Type type);

  Attribute getDeclarator(ArrayRef<std::string> qualifiers, const Twine &type,
                          StringRef name, StringRef annotation = "");
  void declare(Attribute declarator, StringRef initializer = "");
  void declareRecord(Attribute head, ArrayRef<Attribute> fields,
                     const Twine &instance = "");
  void declareDirective(const Twine &text);

  void requireExtension(StringRef name) {
    if (!name.empty())
      extensions.insert(name);
  }
  const std::set<StringRef> &getExtensions() const { return extensions; }
  /// A scalar that was asked for and that the language lacks, or null.
  Type missingType;

private:
  std::string spellNumber(Attribute value);
  std::string spellBits(const APFloat &value, Type type);
  std::string spellFloat(const APFloat &value, Type type);

  Language &language;
  Names &names;
  OpBuilder declarations;
  std::set<StringRef> extensions;
  DenseMap<Type, StringAttr> types;
  DenseMap<StringAttr, StringRef> sizes;
  DenseMap<Type, SmallVector<std::string>> fieldNames;
  DenseMap<std::pair<Attribute, Type>, StringRef> constants;
};

/// Such as `float` or `uint16_t`.
std::string spellScalar(Type scalar);
/// Such as `2DMSArray`.
std::string spellTextureShape(TextureType type);
/// Adds `centroid` and `sample`, where the source has them.
void addSampling(Words &qualifiers, VaryingAttr varying);
/// `flat` is the language's word for no interpolation.
void addInterpolation(Words &qualifiers, Type type, DecorationsAttr decorations,
                      StringRef flat);
/// Adds `out` or `inout` for a reference. `source` may be null.
void addDirection(Words &qualifiers, Value argument, ParameterAttr source);
/// False for integers and doubles, which are always flat.
bool canInterpolate(Type type);
bool holdsMatrix(Type type);

} // namespace mlir::slangir::to_emitc

#endif // SHADERDIALECT_CONVERSION_SLANGIRTOEMITC_SPELLING_H
