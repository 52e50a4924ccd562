// Reads offsets, strides and formats from SPIR-V's decorations.

#include "Describe.h"

#include "../Vulkan/Formats.h"

using namespace llvm;
using namespace shader::runtime;
using spv::Op;

static Parameter describeMatrix(ScalarType scalar, uint32_t rows,
                                uint32_t rowStride, uint32_t columns,
                                uint32_t columnStride) {
  return Parameter::getArray(
      Parameter::getArray(Parameter::getScalar(scalar), columns, columnStride),
      rows, rowStride);
}

/// Whether `record` is a matrix that the compiler has made an array of columns.
static bool holdsColumns(const Type &record) {
  return StringRef(record.name).contains("_ColumnMajor") &&
         record.members.size() == 1 && record.members[0].name == "columns" &&
         record.members[0].type->isArray();
}

static Parameter describeStruct(const Type &type) {
  if (holdsColumns(type)) {
    const Type &array = *type.members[0].type;
    const Type &column = *array.element;
    ScalarType scalar = (column.element ? *column.element : column).scalar;
    return describeMatrix(scalar, std::max(column.count, 1u), scalar.bytes,
                          array.count, array.stride);
  }
  Parameter record;
  for (const Member &member : type.members)
    record.addField(member.name, member.offset,
                    describeData(*member.type, member));
  return record;
}

Parameter shader::runtime::describeData(const Type &type,
                                        const Member &holder) {
  switch (type.opcode) {
  case Op::OpTypeStruct:
    return describeStruct(type);
  case Op::OpTypeMatrix: {
    // A SPIR-V column is a Slang row.
    const Type &row = *type.element;
    uint32_t inner = row.element->scalar.bytes;
    uint32_t outer =
        holder.matrixStride ? holder.matrixStride : row.count * inner;
    if (holder.isRowMajor)
      std::swap(inner, outer);
    return describeMatrix(row.element->scalar, type.count, outer, row.count,
                          inner);
  }
  case Op::OpTypeVector:
  case Op::OpTypeArray:
  case Op::OpTypeRuntimeArray:
    return Parameter::getArray(describeData(*type.element, holder), type.count,
                               type.stride ? type.stride
                                           : type.element->scalar.bytes);
  case Op::OpTypePointer:
    return Parameter::getAddress(Parameter::Kind::Pointer);
  default:
    // Our HLSL keeps the floats that atomics update in words, and says so.
    bool holdsFloat = StringRef(holder.name).contains("_asuint");
    return Parameter::getScalar(
        {holdsFloat ? ScalarType::Float : type.scalar.kind, type.scalar.bytes});
  }
}

Parameter shader::runtime::describeUniforms(const Variable &variable,
                                            const Type &block) {
  Parameter record = describeData(block);
  if (!variable.isUsedWhole && variable.type == &block && !holdsColumns(block))
    for (auto [index, field] : enumerate(record.members))
      field.setUsed(variable.usedMembers.contains(index));
  return record;
}

Expected<TextureType> shader::runtime::describeImage(const ImageType &image) {
  bool isBuffer = image.dimension == spv::Dim::Buffer;
  if (image.isMultisampled || (image.dimension > spv::Dim::Cube && !isBuffer))
    return createStringError(
        "multisampled images and subpass inputs are not supported");
  TextureType type = {
      // Both enumerations start with one to three dimensions, and the cube.
      .shape = isBuffer ? TextureType::Shape::Buffer
                        : static_cast<TextureType::Shape>(image.dimension),
      .isArray = image.isArray,
      .scalar = {image.kind, 4},
      .channels = image.isDepth ? 1u : 4u,
      .hasFormat = image.format != spv::ImageFormat::Unknown,
      .isDepth = image.isDepth};
  if (type.hasFormat)
    if (Error error = setFormat(type, image.format))
      return error;
  return type;
}
