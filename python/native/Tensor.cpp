// Arrays with any strides: `Tensor` and `RWTensor` of
// stdlib/modules/tensor.slang, and `TensorView` of stdlib/slangtorch.slang.

#include "WholeKind.h"

#include "llvm/Support/FormatVariadic.h"

namespace shader::python {

/// The shader computes positions as `int`s.
static constexpr int64_t mostScalars = INT32_MAX;
static constexpr size_t mostViewAxes = 5;

namespace {
class TensorKind : public WholeKind {
public:
  bool takes(const Type &type) const override {
    return type.isBuiltin &&
           (type.baseName == "Tensor" || type.baseName == "RWTensor");
  }

  void infer(const Type &type, const Array &array,
             Inference &inference) const override;
  Access check(const Node &node, const Array &array) const override;
  std::string specialize(StringRef name, const Operand &operand) const override;
  void set(const Place &place, Operand &operand) const override;
};

class TensorViewKind : public WholeKind {
public:
  bool takes(const Type &type) const override {
    return type.isBuiltin && type.baseName == "TensorView";
  }

  void infer(const Type &type, const Array &array,
             Inference &inference) const override {
    inference.matchArray(*type.arguments[0], array.dtype, array.shape);
  }

  Access check(const Node &node, const Array &array) const override;
  void set(const Place &place, Operand &operand) const override;
};
} // namespace

//===----------------------------------------------------------------------===//
// What both share
//===----------------------------------------------------------------------===//

static NumericType getElement(const Node &node) {
  return *NumericType::get(*node.type->arguments[0]);
}

[[noreturn]] static void throwWrongDType(const Node &node, const Array &array) {
  throwMismatch(PyExc_TypeError, node,
                getTraits(getElement(node).getScalar()).dtypeName,
                array.describe());
}

static void checkExtent(const Node &node, const Array &array) {
  Shape element = getElement(node).shape;
  if (ArrayRef(array.shape).take_back(element.size()) != ArrayRef(element))
    throwMismatch(PyExc_ValueError, node,
                  "an array whose last axes are " + formatShape(element),
                  array.describe());
  if (std::max(array.getSize(), array.getSpan().count) > mostScalars)
    throwMismatch(PyExc_ValueError, node,
                  "at most " + Twine(mostScalars) + " numbers",
                  array.describe());
}

/// Sets all that `__ElementPlace` needs, but for the outer axes.
static void setValues(const Place &place, const Node &node,
                      const Array &array) {
  int64_t steps[] = {0, 0};
  size_t rank = getElement(node).shape.size();
  llvm::copy(ArrayRef(array.strides).take_back(rank), std::end(steps) - rank);
  place.getField("elementStrides").setIntegers(steps);
  place.getField("strides").setIntegers(array.strides);
  place.getField("offset").setInteger(array.getSpan().origin);
  place.getField("values").setBuffer(array);
}

//===----------------------------------------------------------------------===//
// Tensor and RWTensor
//===----------------------------------------------------------------------===//

void TensorKind::infer(const Type &type, const Array &array,
                       Inference &inference) const {
  size_t rank =
      inference.matchArray(*type.arguments[0], array.dtype, array.shape);
  if (rank < array.shape.size())
    inference.matchNumber(*type.arguments[1],
                          static_cast<int64_t>(array.shape.size() - rank));
}

WholeKind::Access TensorKind::check(const Node &node,
                                    const Array &array) const {
  NumericType element = getElement(node);
  if (array.dtype != element.getScalar())
    throwWrongDType(node, array);
  int64_t rank = node.type->arguments[1]->count + std::ssize(element.shape);
  if (std::ssize(array.shape) != rank)
    throwMismatch(PyExc_ValueError, node,
                  "an array of " + Twine(rank) + " axes", array.describe());
  checkExtent(node, array);
  return {.isDifferentiable = isFloat(element.getScalar()),
          .isWritten = node.type->baseName == "RWTensor"};
}

static bool hasTangents(const Operand &operand) {
  return llvm::any_of(operand.tangents,
                      [](const Array &array) { return bool(array); });
}

std::string TensorKind::specialize(StringRef name,
                                   const Operand &operand) const {
  return llvm::formatv("{0}.__specialize({1}, {2}, {3})", name,
                       hasTangents(operand), bool(operand.gradient),
                       operand.value.isContiguous());
}

void TensorKind::set(const Place &place, Operand &operand) const {
  const Node &node = operand.node;
  place.getField("shape").setIntegers(operand.value.shape);
  setValues(place, node, operand.value);

  if (hasTangents(operand)) {
    if (operand.tangents.size() > 1)
      throwError(PyExc_NotImplementedError,
                 "'" + node.path + "' is a " + node.type->name +
                     ", whose elements take one forward derivative at most, "
                     "and so two backward passes");
    Array &tangent = operand.tangents.front();
    if (!tangent.isContiguous())
      tangent = tangent.copy();
    place.getField("hasTangents").setInteger(1);
    place.getField("tangents").setBuffer(tangent);
  }
  if (!operand.gradient)
    return;
  if (node.isWritten && hasTangents(operand)) {
    // What is differentiated is the tangents, so the seed is theirs.
    const Array &seed = operand.tangents.emplace_back(operand.gradient);
    place.getField("tangentGradients").setBuffer(seed);
    Home home;
    home.add(seed, node.path);
    operand.gradient = home.allocate(seed.shape, getElement(node).getScalar(),
                                     /*zeroes=*/true);
  }
  place.getField("hasGradients").setInteger(1);
  place.getField("gradients").setBuffer(operand.gradient);
}

//===----------------------------------------------------------------------===//
// TensorView
//===----------------------------------------------------------------------===//

/// Programs for slangtorch keep a `uint` in a tensor of `int32`.
static bool isStoredAs(Scalar scalar, Scalar dtype) {
  const ScalarTraits &wanted = getTraits(scalar), &given = getTraits(dtype);
  return scalar == dtype ||
         (wanted.kind == 'u' && given.kind == 'i' && wanted.size == given.size);
}

/// A view does not count as written. Its type does not tell whether it is, and
/// a new version would spoil the tensors that a program has saved for backward.
WholeKind::Access TensorViewKind::check(const Node &node,
                                        const Array &array) const {
  if (!array.dtype || !isStoredAs(getElement(node).getScalar(), *array.dtype))
    throwWrongDType(node, array);
  if (array.shape.size() > mostViewAxes)
    throwMismatch(PyExc_ValueError, node,
                  "at most " + Twine(mostViewAxes) + " axes", array.describe());
  if (array.getSize() != 0)
    checkExtent(node, array);
  if (array.isReadOnly || array.isBroadcast())
    throwMismatch(PyExc_RuntimeError, node,
                  "a writable array with memory for each element",
                  "one that is read-only or broadcast; call contiguous()");
  return {};
}

void TensorViewKind::set(const Place &place, Operand &operand) const {
  const Array &array = operand.value;
  Shape sizes = array.shape;
  sizes.resize(mostViewAxes, 1);
  place.getField("sizes").setIntegers(sizes);
  place.getField("dimensionCount").setInteger(std::ssize(array.shape));
  place.getField("address").setInteger(reinterpret_cast<intptr_t>(array.data));
  if (array.getSize() != 0)
    setValues(place, operand.node, array);
}

const WholeKind &getTensorKind() {
  static const TensorKind kind;
  return kind;
}

const WholeKind &getTensorViewKind() {
  static const TensorViewKind kind;
  return kind;
}

} // namespace shader::python
