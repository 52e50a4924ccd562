// Flattens parameters to their numbers, and moves arrays to and from bytes.

#include "ElementLayout.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace shader::runtime;

static void addNumber(ScalarType type, uint32_t offset, ElementLayout &layout) {
  layout.columns.push_back(type);
  layout.offsets.push_back(offset);
  layout.stride = std::max(layout.stride, offset + type.bytes);
}

static void addNumbers(const Parameter &part, uint32_t offset,
                       ElementLayout &layout) {
  if (part.kind == Parameter::Kind::Struct)
    for (const Parameter &field : part.members)
      addNumbers(field, offset + field.offset, layout);
  else if (part.kind == Parameter::Kind::Array)
    for (uint64_t index = 0; index < part.count; ++index)
      addNumbers(part.getElement(), offset + index * part.stride, layout);
  else if (part.isPlainData())
    addNumber(part.scalar, offset, layout);
}

ElementLayout ElementLayout::get(const Parameter &element, uint32_t stride) {
  ElementLayout layout = {.stride = stride};
  addNumbers(element, 0, layout);
  return layout;
}

ElementLayout ElementLayout::get(ScalarType type, unsigned count) {
  ElementLayout layout;
  for (unsigned i = 0; i < count; ++i)
    addNumber(type, i * type.bytes, layout);
  return layout;
}

static bool isDense(const ElementLayout &layout) {
  uint32_t size = 0;
  for (ScalarType column : layout.columns)
    size += column.bytes;
  return size == layout.stride;
}

bool ElementLayout::canAlias(const ElementLayout &other) const {
  return (offsets == other.offsets && stride == other.stride) ||
         (isDense(*this) && isDense(other));
}

void ElementLayout::store(size_t index, Number value, char *bytes) const {
  size_t column = index % columns.size();
  columns[column].store(
      value, &bytes[index / columns.size() * stride + offsets[column]]);
}

std::string ElementLayout::pack(const Array &array) const {
  std::string bytes(array.getNumElements() * stride, 0);
  const Number *value = array.values.data();
  for (size_t start = 0; start < bytes.size(); start += stride)
    for (auto [column, offset] : zip_equal(columns, offsets))
      column.store(*value++, &bytes[start + offset]);
  return bytes;
}

std::vector<Number> ElementLayout::unpack(StringRef bytes) const {
  std::vector<Number> values;
  values.reserve(bytes.size() / stride * columns.size());
  for (size_t start = 0; start < bytes.size(); start += stride)
    for (auto [column, offset] : zip_equal(columns, offsets))
      values.push_back(column.load(bytes.data() + start + offset));
  return values;
}
