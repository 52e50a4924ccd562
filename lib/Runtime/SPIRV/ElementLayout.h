// Where the numbers of one element lie in device memory.

#ifndef SHADERDIALECT_LIB_RUNTIME_SPIRV_ELEMENTLAYOUT_H
#define SHADERDIALECT_LIB_RUNTIME_SPIRV_ELEMENTLAYOUT_H

#include "Module.h"

namespace shader::runtime {

struct ElementLayout {
  llvm::SmallVector<ScalarType> columns;
  llvm::SmallVector<uint32_t> offsets;
  /// The distance from one element to the next.
  uint32_t stride = 0;

  /// The layout of `type`, as decorated on the struct member that holds it.
  /// With no `stride`, elements are packed.
  static ElementLayout get(const Type &type, const Member &holder = {},
                           uint32_t stride = 0);
  /// The layout of `count` packed numbers.
  static ElementLayout get(ScalarType type, unsigned count);

  std::string pack(const Array &array) const;
  Array unpack(llvm::StringRef bytes, llvm::ArrayRef<uint64_t> shape) const;

  bool operator==(const ElementLayout &) const = default;
};

} // namespace shader::runtime

#endif // SHADERDIALECT_LIB_RUNTIME_SPIRV_ELEMENTLAYOUT_H
