// Where the numbers of one element lie in device memory.

#ifndef SHADERDIALECT_LIB_RUNTIME_DATA_ELEMENTLAYOUT_H
#define SHADERDIALECT_LIB_RUNTIME_DATA_ELEMENTLAYOUT_H

#include "ShaderDialect/Runtime/Parameter.h"

namespace shader::runtime {

struct ElementLayout {
  llvm::SmallVector<ScalarType> columns;
  llvm::SmallVector<uint32_t> offsets;
  /// The distance from one element to the next.
  uint32_t stride = 0;

  /// The numbers and pointers in `element`. With no `stride`, elements are
  /// packed.
  static ElementLayout get(const Parameter &element, uint32_t stride = 0);
  /// The layout of `count` packed numbers.
  static ElementLayout get(ScalarType type, unsigned count);

  /// Whether memory that has this layout can be read as having `other`: their
  /// numbers lie in the same places, or neither has padding.
  bool canAlias(const ElementLayout &other) const;

  /// Stores the number that `Array::values` would have at `index`.
  void store(size_t index, Number value, char *bytes) const;
  std::string pack(const Array &array) const;
  std::vector<Number> unpack(llvm::StringRef bytes) const;

  bool operator==(const ElementLayout &) const = default;
};

} // namespace shader::runtime

#endif // SHADERDIALECT_LIB_RUNTIME_DATA_ELEMENTLAYOUT_H
