// Structured and byte-address buffers, which take an array's memory as it is.

#include "WholeKind.h"

namespace shader::python {

namespace {
/// What the element of a buffer is made of.
struct Contents {
  void add(const Type &type, int64_t repeats) {
    if (type.kind == Type::Kind::Scalar) {
      isMixed |= scalar && scalar != type.scalar;
      scalar = type.scalar;
      count += repeats;
    } else if (type.element && type.count > 0) {
      add(*type.element, repeats * type.count);
    } else if (type.fields.empty()) {
      isMixed = true;
    }
    for (const VariableInfo &field : type.fields)
      add(*field.type, repeats);
  }

  std::optional<Scalar> scalar;
  bool isMixed = false;
  int64_t count = 0;
};

class BufferKind : public WholeKind {
public:
  bool takes(const Type &type) const override {
    return type.kind == Type::Kind::Buffer;
  }

  void infer(const Type &type, const Array &array,
             Inference &inference) const override {
    if (type.element)
      inference.matchArray(*type.element, array.dtype, array.shape);
  }

  Access check(const Node &node, const Array &array) const override;
  void set(const Place &place, Operand &operand) const override;
};
} // namespace

static void checkElements(const Node &node, const Array &array) {
  const Type &element = *node.type->element;
  Contents contents;
  contents.add(element, 1);
  bool isRecord = !NumericType::get(element);
  if (isRecord && (array.hasRecords || array.dtype == Scalar::UInt8))
    return;
  if (contents.isMixed)
    throwMismatch(PyExc_TypeError, node, "records, or their bytes as uint8",
                  array.describe());
  if (array.dtype != contents.scalar)
    throwMismatch(PyExc_TypeError, node, getTraits(*contents.scalar).dtypeName,
                  array.describe());
  // A flat array has no axes to get wrong.
  if (isRecord || array.shape.size() < 2)
    return;
  Shape shape = NumericType::get(element)->shape;
  if (ArrayRef(array.shape).take_back(shape.size()) != ArrayRef(shape))
    throwMismatch(PyExc_ValueError, node,
                  "an array whose last axes are " + formatShape(shape),
                  array.describe());
}

WholeKind::Access BufferKind::check(const Node &node,
                                    const Array &array) const {
  if (!array.dtype && !array.hasRecords)
    throwMismatch(PyExc_TypeError, node, "an array of numbers",
                  array.describe());
  if (node.type->element)
    checkElements(node, array);
  if (!array.isContiguous())
    throwMismatch(PyExc_ValueError, node, "a contiguous array",
                  array.describe() + " and strides " +
                      formatShape(array.strides));
  return {.isWritten = node.type->isWritable};
}

/// What a device may assume of the address of `type`: CUDA loads a `float4` in
/// one instruction.
static uint64_t getAlignment(const Type &type) {
  if (type.kind == Type::Kind::Scalar)
    return getTraits(type.scalar).size;
  uint64_t alignment = type.element ? getAlignment(*type.element) : 1;
  if (type.kind == Type::Kind::Vector && type.count != 3)
    alignment = std::min<uint64_t>(alignment * type.count, 16);
  for (const VariableInfo &field : type.fields)
    alignment = std::max(alignment, getAlignment(*field.type));
  return alignment;
}

/// The size of an element is the device's to say, so it is checked only here.
static void checkLayout(const Node &node, const Array &array, int64_t stride) {
  Contents contents;
  contents.add(*node.type->element, 1);
  bool fits = array.getSize() * array.itemSize % stride == 0;
  if (array.hasRecords)
    fits = array.itemSize == stride;
  else if (array.dtype != Scalar::UInt8 &&
           contents.count * array.itemSize != stride)
    fits =
        !array.shape.empty() && array.shape.back() * array.itemSize == stride;
  if (!fits)
    throwMismatch(PyExc_ValueError, node,
                  "elements of " + Twine(stride) + " bytes", array.describe());
}

void BufferKind::set(const Place &place, Operand &operand) const {
  const Node &node = operand.node;
  Array &array = operand.value;
  const Type *element = node.type->element;
  if (element && place.getStride() != 0)
    checkLayout(node, array, place.getStride());
  uint64_t alignment = element ? getAlignment(*element) : 4;
  if (!array.isContiguous() ||
      reinterpret_cast<uintptr_t>(array.data) % alignment != 0) {
    if (node.type->isWritable)
      throwMismatch(PyExc_ValueError, node,
                    "a contiguous array that is aligned to " +
                        Twine(alignment) + " bytes",
                    "a view into another");
    array = array.copy();
  }
  place.setBuffer(array);
}

const WholeKind &getBufferKind() {
  static const BufferKind kind;
  return kind;
}

} // namespace shader::python
