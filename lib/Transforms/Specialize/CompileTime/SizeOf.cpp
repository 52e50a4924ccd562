// Measures concrete types, for `sizeof` and `alignof`.

#include "../Existentials/TaggedUnions.h"
#include "../Specializer.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::specialize;

/// The size of `type` without the padding at its end.
static uint64_t getDataEnd(MemoryLayout &layout, Type type, bool rowMajor) {
  if (auto matrix = dyn_cast<MatrixType>(type))
    type = getMatrixStorage(matrix, rowMajor);
  Extent extent = layout.getExtent(type, rowMajor);
  if (extent.size == 0 || extent.unsized)
    return extent.size;
  if (auto array = dyn_cast<ArrayType>(type))
    return extent.size - layout.getArrayStride(array, rowMajor) +
           getDataEnd(layout, array.getElementType(), rowMajor);
  auto record = dyn_cast<StructType>(type);
  if (!record)
    return extent.size;
  FieldAttr last = record.getFields().back();
  return layout.getOffsets(record).back() +
         getDataEnd(layout, last.getType(),
                    layout.isRowMajor(last.getDecorations()));
}

std::optional<Extent> Specializer::getExtent(Type type, LayoutRule rule) {
  // Where a handle is its resource, slangc still measures it as two words.
  bool hasAddresses = shader::LayoutOptions::of(module).usesAddresses();
  DenseMap<Type, Type> stored;
  bool hasSize = !isResource(type);
  auto store = [&](auto &self, Type part) -> Type {
    if (Type known = stored.lookup(part))
      return known;
    Type result =
        mapComponents(part, [&](Type inner) { return self(self, inner); });
    // Without a layout, `sizeof(bool)` is 1.
    if (rule == LayoutRule::Default && getScalarType(part).isSignlessInteger(1))
      result = withScalarType(
          part, IntegerType::get(part.getContext(), 8, IntegerType::Unsigned));
    if (hasAddresses && isResource(part))
      result = VecType::get(
          IntegerType::get(part.getContext(), 32, IntegerType::Unsigned), 2);
    hasSize &= !isa<ContextType>(part);
    if (auto existential = dyn_cast<ExistentialType>(part)) {
      std::optional<uint64_t> size =
          getAnyValueSize(existential, [&](InstanceAttr interface) {
            return templates.lookup(interface).as<InterfaceOp>();
          });
      hasSize &= size.has_value();
      result = getStoredExistential(existential, size.value_or(0));
    }
    return stored[part] = result;
  };
  type = store(store, packs.lower(type));
  if (!hasSize)
    return std::nullopt;
  MemoryLayout layout(rule == LayoutRule::Default ? LayoutRule::Scalar : rule,
                      shader::LayoutOptions::of(module).rowMajor);
  Extent extent = layout.getExtent(type);
  if (rule == LayoutRule::Std430)
    extent.size = getDataEnd(layout, type, layout.isRowMajor());
  return extent;
}
