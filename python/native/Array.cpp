// Views arrays through DLPack or, for NumPy, the cheaper buffer protocol.

#include "Array.h"

#include "llvm/ADT/ScopeExit.h"

namespace shader::python {

using runtime::DeviceKind;

Location Location::parse(nb::handle name) {
  nb::str text(name);
  auto [kind, number] = StringRef(text.c_str()).split(':');
  unsigned index = 0;
  if (kind == "cuda" && (number.empty() || !number.getAsInteger(10, index)))
    return {DeviceKind::CUDA, static_cast<int>(index)};
  if (number.empty() && (kind == "cpu" || kind == "vulkan"))
    return {kind == "cpu" ? DeviceKind::CPU : DeviceKind::Vulkan};
  throwValueError("'_device' takes 'cpu', 'cuda', 'cuda:N' or 'vulkan', not " +
                  Twine(nb::repr(name).c_str()));
}

std::string Location::getName() const {
  if (kind == DeviceKind::CUDA)
    return "cuda:" + std::to_string(index);
  return isCPU() ? "cpu" : "vulkan";
}

Shape getContiguousStrides(ArrayRef<int64_t> shape) {
  Shape strides(shape.size());
  int64_t stride = 1;
  for (size_t axis = shape.size(); axis-- != 0; stride *= shape[axis])
    strides[axis] = stride;
  return strides;
}

//===----------------------------------------------------------------------===//
// Views
//===----------------------------------------------------------------------===//

/// NumPy's letter for the kind of a format of Python's `struct` module. One
/// with a byte order is not the machine's, or is not aligned.
static char getKindOfFormat(StringRef format) {
  if (format.size() != 1)
    return 0;
  for (auto [letters, kind] : {std::pair<StringRef, char>{"fde", 'f'},
                               {"bhilq", 'i'},
                               {"BHILQ", 'u'},
                               {"?", 'b'}})
    if (letters.contains(format[0]))
      return kind;
  return 0;
}

static void viewNumPy(Array &array, StringRef path) {
  Py_buffer buffer;
  if (PyObject_GetBuffer(array.owner.ptr(), &buffer, PyBUF_RECORDS_RO) != 0) {
    PyErr_Clear();
    throwTypeError("'" + path + "' takes numbers, not an array of " +
                   nb::str(array.owner.attr("dtype")).c_str());
  }
  llvm::scope_exit release([&] { PyBuffer_Release(&buffer); });
  StringRef format = buffer.format;
  array.data = static_cast<char *>(buffer.buf);
  array.itemSize = buffer.itemsize;
  array.isReadOnly = buffer.readonly != 0;
  array.hasRecords = format.starts_with("T{") && array.itemSize != 0;
  bool isAligned = !format.consume_front("=") && !format.consume_front("^");
  array.dtype = findScalar(getKindOfFormat(format), array.itemSize);
  array.shape.assign(buffer.shape, buffer.shape + buffer.ndim);
  Py_ssize_t itemSize = std::max<Py_ssize_t>(buffer.itemsize, 1);
  for (Py_ssize_t stride : ArrayRef(buffer.strides, buffer.ndim)) {
    isAligned &= stride % itemSize == 0;
    array.strides.push_back(stride / itemSize);
  }
  if (!isAligned)
    throwValueError("'" + path +
                    "' is not aligned to its elements; pass a copy");
}

static void viewDLPack(Array &array, const nb::dlpack::dltensor &tensor,
                       StringRef path) {
  using Code = nb::dlpack::dtype_code;
  auto code = static_cast<Code>(tensor.dtype.code);
  char kind = code == Code::Float  ? 'f'
              : code == Code::Int  ? 'i'
              : code == Code::UInt ? 'u'
              : code == Code::Bool ? 'b'
                                   : 0;
  array.itemSize = tensor.dtype.bits / 8;
  if (tensor.dtype.lanes == 1)
    array.dtype = findScalar(kind, array.itemSize);
  array.data = static_cast<char *>(tensor.data) + tensor.byte_offset;
  array.shape.assign(tensor.shape, tensor.shape + tensor.ndim);
  if (tensor.strides)
    array.strides.assign(tensor.strides, tensor.strides + tensor.ndim);
  else
    array.strides = getContiguousStrides(array.shape);

  int device = tensor.device.device_type;
  if (device == nb::device::cuda::value ||
      device == nb::device::cuda_managed::value)
    array.location = {DeviceKind::CUDA, tensor.device.device_id};
  else if (device != nb::device::cpu::value &&
           device != nb::device::cuda_host::value)
    throwValueError("'" + path +
                    "' is on a device that is neither cpu nor cuda");
  if (!tensor.data && array.getSize() != 0)
    throwValueError("'" + path + "' has no memory of its own");
}

static void viewThroughCapsule(Array &array, nb::handle source,
                               StringRef path) {
  nb::ndarray<> writable;
  array.isReadOnly = !nb::try_cast(source, writable, /*convert=*/false);
  if (!array.isReadOnly)
    array.lease = nb::ndarray<nb::ro>(writable);
  else if (!nb::try_cast(source, array.lease, /*convert=*/false))
    throwTypeError("'" + path + "' is a " + getClassName(source) +
                   " that DLPack cannot describe");
  const auto &lease = array.lease;
  viewDLPack(array,
             {.data = const_cast<void *>(lease.data()),
              .device = {lease.device_type(), lease.device_id()},
              .ndim = static_cast<int32_t>(lease.ndim()),
              .dtype = lease.dtype(),
              .shape = const_cast<int64_t *>(lease.shape_ptr()),
              .strides = const_cast<int64_t *>(lease.stride_ptr())},
             path);
}

static void viewTorch(Array &array, Torch &torch, StringRef path) {
  array.library = Library::Torch;
  if (torch.isNegated(array.owner))
    throwValueError("'" + path + "' is a negated view; call resolve_neg()");
  nb::dlpack::dltensor tensor;
  try {
    if (!torch.describe(array.owner, tensor))
      return viewThroughCapsule(array, array.owner.attr("detach")(), path);
  } catch (nb::python_error &error) {
    nb::raise_from(error, PyExc_TypeError,
                   "'%s' is not a dense tensor on cpu or cuda",
                   path.str().c_str());
  }
  viewDLPack(array, tensor, path);
}

Array Array::view(nb::handle object, StringRef path) {
  Array array;
  PyObject *raw = object.ptr();
  if (PyFloat_Check(raw) || PyLong_Check(raw) || PyTuple_Check(raw) ||
      PyList_Check(raw))
    return array;
  array.owner = nb::borrow(object);
  if (isInstance(object, NumPy::get().arrayType)) {
    viewNumPy(array, path);
  } else if (Torch *torch = Torch::get(); torch && torch->isTensor(object)) {
    viewTorch(array, *torch, path);
  } else if (isInstance(object, NumPy::get().scalarType)) {
    array.owner.reset();
  } else if (nb::hasattr(object, "__dlpack__")) {
    array.library = Library::Other;
    viewThroughCapsule(array, object, path);
  } else if (PyObject_CheckBuffer(raw)) {
    array.owner = NumPy::get().module.attr("asarray")(
        stealOrThrow(PyMemoryView_FromObject(raw)));
    viewNumPy(array, path);
  } else {
    array.owner.reset();
  }
  return array;
}

//===----------------------------------------------------------------------===//
// Questions
//===----------------------------------------------------------------------===//

bool Array::isContiguous() const {
  int64_t expected = 1;
  for (auto [size, stride] :
       llvm::zip(llvm::reverse(shape), llvm::reverse(strides))) {
    if (size != 1 && stride != expected)
      return getSize() == 0;
    expected *= size;
  }
  return true;
}

bool Array::isBroadcast() const {
  for (auto [size, stride] : llvm::zip(shape, strides))
    if (size > 1 && stride == 0)
      return getSize() != 0;
  return false;
}

Array::Span Array::getSpan() const {
  Span span = {.count = 1};
  for (auto [size, stride] : llvm::zip(shape, strides)) {
    if (size == 0)
      return {};
    int64_t reach = (size - 1) * std::abs(stride);
    span.count += reach;
    span.origin += stride < 0 ? reach : 0;
  }
  return span;
}

llvm::MutableArrayRef<char> Array::getBytes() const {
  Span span = getSpan();
  return {data - (span.origin * itemSize),
          static_cast<size_t>(span.count * itemSize)};
}

bool Array::mayOverlap(const Array &other) const {
  ArrayRef<char> ours = getBytes(), theirs = other.getBytes();
  return ours.begin() < theirs.end() && theirs.begin() < ours.end();
}

std::string Array::describe() const {
  std::string type =
      dtype ? getTraits(*dtype).dtypeName
            : nb::str(nb::getattr(owner, "dtype", nb::str("an unknown type")))
                  .c_str();
  return "an array of " + type + " with shape " + formatShape(shape);
}

Array Array::copy(std::optional<Scalar> newDType) const {
  nb::object name = nb::none();
  if (newDType)
    name = nb::str(getTraits(*newDType).dtypeName);
  return view(importFromPackage("_arrays", "copy")(owner, name), "a copy");
}

void Array::checkWritable(StringRef path) const {
  if (isReadOnly)
    throwValueError("'" + path + "' is written to, and its array is read-only");
  if (isBroadcast())
    throwValueError("'" + path +
                    "' is written to, and its elements share memory");
}

void Array::noteWrite() const {
  if (library == Library::Torch)
    Torch::get()->noteWrite(owner);
}

//===----------------------------------------------------------------------===//
// Allocation
//===----------------------------------------------------------------------===//

void Home::add(const Array &array, StringRef path) {
  if (model && model->location != array.location)
    throwValueError("'" + path + "' is on " + array.location.getName() +
                    ", and '" + modelPath + "' is on " +
                    model->location.getName());
  if (!model || array.library > model->library) {
    model = &array;
    modelPath = path;
  }
}

runtime::Stream Home::getStream() const {
  if (getLibrary() != Library::Torch || model->location.isCPU())
    return nullptr;
  return Torch::get()->getCurrentStream(model->location.index);
}

Array Home::allocate(ArrayRef<int64_t> shape, Scalar dtype, bool zeroes) const {
  if (getLibrary() == Library::Torch && !zeroes && model->dtype == dtype &&
      shape == ArrayRef(model->shape) && model->isContiguous())
    if (nb::object like = Torch::get()->allocateLike(model->owner);
        like.is_valid())
      return Array::view(like, "a result");
  nb::tuple sizes = makeTuple(shape);
  Location location = getLocation();
  const NumPy &numPy = NumPy::get();
  nb::object object;
  if (getLibrary() == Library::Torch)
    object = Torch::get()->allocate(
        sizes, dtype, location.isCPU() ? -1 : location.index, zeroes);
  else if (location.isCPU())
    object = (zeroes ? numPy.zeros : numPy.empty)(
        sizes, numPy.dtypes[llvm::to_underlying(dtype)]);
  else
    object = importFromPackage("_arrays", "zeros_beside")(
        model->owner, sizes, getTraits(dtype).dtypeName);
  return Array::view(object, "a result");
}

nb::object Home::release(const Array &array) const {
  if (!array)
    return nb::none();
  if (getLibrary() == Library::Other && array.library == Library::NumPy)
    return importFromPackage("_arrays", "move_beside")(model->owner,
                                                       array.owner);
  return array.owner;
}

} // namespace shader::python
