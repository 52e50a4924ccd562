// Maps slangir's types and constants to those of the spirv dialect.

#ifndef SHADERDIALECT_LIB_CONVERSION_SLANGIRTOSPIRV_TYPES_H
#define SHADERDIALECT_LIB_CONVERSION_SLANGIRTOSPIRV_TYPES_H

#include "Builder.h"

#include "ShaderDialect/Conversion/LegalForm.h"

#include "llvm/ADT/MapVector.h"

namespace mlir::slangir::to_spirv {

class TypeMap {
public:
  explicit TypeMap(Builder &builder) : builder(builder) {}

  /// The type of a value, or of a parameter that is a reference.
  Type get(Type type);
  SmallVector<Type> get(TypeRange types);
  /// What a global holds. Its decorations give a layout or a format.
  Type getForGlobal(Type type, DecorationsAttr decorations);

  /// `value` as `spirv.slang.constant` takes it.
  Attribute getConstant(Attribute value, Type type);

  /// Lets `op` be the length of the arrays whose size names `symbol`.
  void addSpecConstant(StringAttr symbol, Operation *op) {
    specConstants.insert({symbol, op});
  }

private:
  Type getArray(Type element, ArrayType like, unsigned stride);
  Type convert(Type type);
  Type getWithStrides(Type type, ArrayRef<int64_t> strides);
  Type getStruct(StringRef name, ArrayRef<FieldAttr> fields, bool hasLayout,
                 bool isBlock);
  Type getBlock(BufferType type, DecorationsAttr decorations);
  Type getImage(TextureType type, DecorationsAttr decorations);

  Builder &builder;
  DenseMap<Type, Type> types;
  DenseMap<std::pair<Type, Attribute>, Type> blocks;
  llvm::MapVector<StringAttr, Operation *> specConstants;
  llvm::StringMap<unsigned> structCounts;
};

} // namespace mlir::slangir::to_spirv

#endif // SHADERDIALECT_LIB_CONVERSION_SLANGIRTOSPIRV_TYPES_H
