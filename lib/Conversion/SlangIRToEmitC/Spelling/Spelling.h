// How HLSL and GLSL spell types and constants, and the declarations and
// extensions that those need.

#ifndef SHADERDIALECT_LIB_CONVERSION_SLANGIRTOEMITC_SPELLING_SPELLING_H
#define SHADERDIALECT_LIB_CONVERSION_SLANGIRTOEMITC_SPELLING_SPELLING_H

#include "Names.h"

#include "ShaderDialect/Conversion/LegalForm.h"

#include "mlir/IR/Builders.h"

#include <set>

namespace mlir::slangir::to_emitc {

/// A list of qualifiers, such as `flat in` or the contents of `layout(...)`.
using Words = SmallVector<std::string, 4>;

class Spelling {
public:
  /// Declarations go to the end of `output`.
  Spelling(shader::Target target, Names &names, MLIRContext *context,
           Block &output)
      : target(target), names(names), declarations(context) {
    declarations.setInsertionPointToEnd(&output);
  }

  bool isHLSL() const { return target == shader::Target::HLSL; }

  /// Such as `float3[4]`. Declares a struct on its first use.
  StringRef getType(Type type);
  /// The type of an array of `element`, whose own sizes come last.
  std::string spellArray(StringRef element, ArrayType array) const;
  /// Gives the name of a constant that may be the size of arrays.
  void nameSize(StringAttr symbol, StringRef name) { sizes[symbol] = name; }
  /// A texture's type on GLSL, as `kind`: "texture", "sampler" or "image".
  std::string getGLSLTexture(TextureType type, StringRef kind, bool shadow);
  /// Valid until another struct is spelled.
  ArrayRef<std::string> getFieldNames(StructType type);
  /// The fields as declarators, with their offsets if they form a block.
  SmallVector<Attribute> getFields(StructType type, bool isBlock = false);

  /// On HLSL, a struct or an array is a list that only initializes.
  std::string getConstant(Attribute value, Type type);
  /// A constant that may stand anywhere; a list becomes a global.
  std::string getConstantExpression(Attribute value, Type type);
  /// A name for an array type, which is how an HLSL function returns one.
  StringRef getAlias(Type type);
  /// The GLSL block through which an address reaches a `pointee`.
  StringRef getPointerBlock(Type pointee);

  /// The qualifiers of an input or an output.
  void addInterpolation(Words &qualifiers, Type type,
                        DictionaryAttr decorations) const;
  Attribute getDeclarator(ArrayRef<std::string> qualifiers, const Twine &type,
                          StringRef name, StringRef annotation = "");
  void declare(Attribute declarator, StringRef initializer = "");
  void declareRecord(Attribute head, ArrayRef<Attribute> fields,
                     const Twine &instance = "");
  void declareDirective(const Twine &text);

  void requireExtension(StringRef name);
  const std::set<StringRef> &getExtensions() const { return extensions; }
  /// A scalar that was asked for and that the language lacks, or null.
  Type getMissingType() const { return missingType; }

private:
  std::string spellType(Type type);
  std::string spellScalar(Type scalar);
  std::string spellShaped(Type type);
  std::string spellHLSLResource(Type type);
  std::string spellNumber(Attribute value);
  std::string spellBits(const APFloat &value, Type type);
  std::string spellFloat(const APFloat &value, Type type);

  shader::Target target;
  Names &names;
  OpBuilder declarations;
  std::set<StringRef> extensions;
  Type missingType;
  DenseMap<Type, StringAttr> types;
  DenseMap<StringAttr, StringRef> sizes;
  DenseMap<Type, SmallVector<std::string>> fieldNames;
  DenseMap<Type, StringRef> aliases, pointerBlocks;
  DenseMap<std::pair<Attribute, Type>, StringRef> constants;
};

/// `layout(...)`, or nothing if there are no `items`.
void addLayout(Words &qualifiers, ArrayRef<std::string> items);
/// False for integers and doubles, which are always flat.
bool canInterpolate(Type type);
bool holdsMatrix(Type type);

} // namespace mlir::slangir::to_emitc

#endif // SHADERDIALECT_LIB_CONVERSION_SLANGIRTOEMITC_SPELLING_SPELLING_H
