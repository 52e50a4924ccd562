// Where the bytes of a type lie, under each packing rule.

#ifndef SHADERDIALECT_LAYOUT_MEMORYLAYOUT_H
#define SHADERDIALECT_LAYOUT_MEMORYLAYOUT_H

#include "ShaderDialect/Dialect/Types.h"
#include "ShaderDialect/Layout/LayoutOptions.h"
#include "llvm/ADT/DenseMap.h"

#include <memory>

namespace mlir::slangir {

struct Extent {
  uint64_t size = 0;
  uint64_t alignment = 1;
  /// Ends in an unsized array, which `size` leaves out.
  bool unsized = false;

  bool isEmpty() const { return size == 0 && !unsized; }
  /// The bytes between two consecutive values in a structured buffer.
  uint64_t getStride() const { return llvm::alignTo(size, alignment); }
};

/// Empty structs take no space and need no alignment. Nor do resources, except
/// under the CUDA rule.
///
/// Majorness belongs to a field and covers the matrices that it holds directly
/// or in arrays, so it travels beside the type.
class MemoryLayout {
public:
  MemoryLayout(LayoutRule rule, bool rowMajorByDefault,
               shader::BufferModel model = shader::BufferModel::ExplicitOffsets)
      : rule(rule), rowMajorByDefault(rowMajorByDefault), model(model) {}

  LayoutRule getRule() const { return rule; }
  shader::BufferModel getModel() const { return model; }
  /// The majorness of a field or global with these decorations, if any.
  bool isRowMajor(DecorationsAttr decorations = {}) const;

  Extent getExtent(Type type, bool rowMajor);
  Extent getExtent(Type type) { return getExtent(type, rowMajorByDefault); }
  ArrayRef<uint64_t> getOffsets(StructType record);
  uint64_t getArrayStride(ArrayType array, bool rowMajor);
  /// The bytes between two rows or, if column-major, two columns.
  uint64_t getMatrixStride(MatrixType matrix, bool rowMajor);

private:
  struct StructLayout {
    Extent extent;
    SmallVector<uint64_t> offsets;
  };

  const StructLayout &getStructLayout(StructType record);
  Extent getScalarExtent(Type scalar) const;
  Extent getSlotExtent(Extent element) const;
  Extent repeat(Extent element, uint64_t count) const;
  bool alignsToRegisters() const;
  bool padsTails() const;

  LayoutRule rule;
  bool rowMajorByDefault;
  shader::BufferModel model;
  DenseMap<Type, std::unique_ptr<StructLayout>> structs;
};

/// Whether the source gives a field of `record` an offset that `model` follows.
bool placesFields(StructType record, shader::BufferModel model);

/// Whether SPIR-V and GLSL have a matrix type for `matrix`.
bool isNativeMatrix(MatrixType matrix);
/// The array of vectors that has the bytes of `matrix`.
ArrayType getMatrixStorage(MatrixType matrix, bool rowMajor);

/// Whether `buffer` is a constant buffer or a parameter block.
bool isParameterGroup(BufferType buffer);

/// Whether `array` is unsized and holds resources. Under the CUDA rule it lies
/// elsewhere, in the buffer that `getElementBuffer` gives.
bool isResourceTable(ArrayType array);
BufferType getElementBuffer(ArrayType array);

/// The rule that the contents of `buffer` follow; never `Default`.
LayoutRule getLayoutRule(BufferType buffer,
                         const shader::LayoutOptions &options,
                         bool isPushConstant = false);
/// The same for what `pointer` points to.
LayoutRule getLayoutRule(PointerType pointer,
                         const shader::LayoutOptions &options);
/// The rule behind a pointer whose type names none.
LayoutRule getAddressedLayoutRule(const shader::LayoutOptions &options);
LayoutRule getByteAddressLayoutRule(const shader::LayoutOptions &options);

} // namespace mlir::slangir

#endif // SHADERDIALECT_LAYOUT_MEMORYLAYOUT_H
