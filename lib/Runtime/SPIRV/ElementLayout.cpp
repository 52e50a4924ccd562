// Flattens SPIR-V types to their numbers, and moves arrays to and from bytes.

#include "ElementLayout.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace shader::runtime;
using spv::Op;

static void addNumber(ScalarType type, uint32_t offset, ElementLayout &layout) {
  layout.columns.push_back(type);
  layout.offsets.push_back(offset);
  layout.stride = std::max(layout.stride, offset + type.bytes);
}

/// A SPIR-V column is a Slang row, so this lists a matrix row by row.
static void addMatrix(const Type &matrix, const Member &holder, uint32_t offset,
                      ElementLayout &layout) {
  ScalarType scalar = matrix.element->element->scalar;
  uint32_t inner = scalar.bytes;
  uint32_t outer =
      holder.matrixStride ? holder.matrixStride : matrix.element->count * inner;
  if (holder.isRowMajor)
    std::swap(inner, outer);
  for (uint32_t i = 0; i < matrix.count; ++i)
    for (uint32_t j = 0; j < matrix.element->count; ++j)
      addNumber(scalar, offset + i * outer + j * inner, layout);
}

/// Lists, row by row, a matrix that the compiler has made an array of columns.
static void addColumns(const Type &array, uint32_t offset,
                       ElementLayout &layout) {
  const Type &column = *array.element;
  ScalarType scalar = (column.element ? *column.element : column).scalar;
  for (uint32_t row = 0; row < std::max(column.count, 1u); ++row)
    for (uint32_t index = 0; index < array.count; ++index)
      addNumber(scalar, offset + index * array.stride + row * scalar.bytes,
                layout);
}

static bool holdsColumns(const Type &record) {
  return StringRef(record.name).contains("_ColumnMajor") &&
         record.members.size() == 1 && record.members[0].name == "columns" &&
         record.members[0].type->isArray();
}

static void addType(const Type &type, const Member &holder, uint32_t offset,
                    ElementLayout &layout) {
  switch (type.opcode) {
  case Op::OpTypeStruct:
    if (holdsColumns(type))
      return addColumns(*type.members[0].type, offset, layout);
    for (const Member &member : type.members)
      addType(*member.type, member, offset + member.offset, layout);
    break;
  case Op::OpTypeMatrix:
    addMatrix(type, holder, offset, layout);
    break;
  case Op::OpTypeVector:
  case Op::OpTypeArray: {
    uint32_t stride = type.stride ? type.stride : type.element->scalar.bytes;
    for (uint32_t i = 0; i < type.count; ++i)
      addType(*type.element, holder, offset + i * stride, layout);
    break;
  }
  default:
    // Our HLSL keeps the floats that atomics update in words, and says so.
    bool holdsFloat = StringRef(holder.name).contains("_asuint");
    addNumber(
        {holdsFloat ? ScalarType::Float : type.scalar.kind, type.scalar.bytes},
        offset, layout);
  }
}

ElementLayout ElementLayout::get(const Type &type, const Member &holder,
                                 uint32_t stride) {
  ElementLayout layout = {.stride = stride};
  addType(type, holder, 0, layout);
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

void ElementLayout::store(size_t index, Number value,
                          std::string &bytes) const {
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
