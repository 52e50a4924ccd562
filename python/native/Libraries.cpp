// The objects of NumPy and PyTorch that every call uses.

#include "Libraries.h"

namespace shader::python {

static nb::handle keep(nb::object object) { return object.release(); }

static nb::handle intern(const char *name) {
  return keep(stealOrThrow(PyUnicode_InternFromString(name)));
}

const NumPy &NumPy::get() {
  // The package's import makes the first call, so no two threads race for it.
  static const NumPy numPy = [] {
    nb::handle module = keep(nb::module_::import_("numpy"));
    NumPy found = {module, keep(module.attr("ndarray")),
                   keep(module.attr("generic")), keep(module.attr("empty")),
                   keep(module.attr("zeros"))};
    for (auto [index, dtype] : llvm::enumerate(found.dtypes))
      dtype = keep(module.attr("dtype")(
          getTraits(static_cast<Scalar>(index)).dtypeName));
    return found;
  }();
  return numPy;
}

/// `DLPackExchangeAPI` of DLPack 1.2, which nanobind does not declare.
struct Torch::ExchangeAPI {
  uint32_t majorVersion, minorVersion;
  const ExchangeAPI *previous;
  void *allocate, *exportManaged, *importManaged;
  int (*describe)(void *object, nb::dlpack::dltensor *description);
  int (*getCurrentStream)(int32_t deviceType, int32_t device, void **stream);
};

Torch::Torch(nb::handle module)
    : module(module), tensorType(keep(module.attr("Tensor"))),
      empty(keep(module.attr("empty"))),
      emptyLike(keep(module.attr("empty_like"))),
      zeros(keep(module.attr("zeros"))),
      allocationKeywords(
          keep(nb::make_tuple(intern("dtype"), intern("device")))),
      isGradEnabled(keep(module.attr("is_grad_enabled"))),
      forwardMode(keep(nb::module_::import_("torch.autograd.forward_ad"))),
      incrementVersion(keep(nb::module_::import_("torch.autograd.graph")
                                .attr("increment_version"))),
      requiresGradName(intern("requires_grad")), isNegName(intern("is_neg")),
      levelName(intern("_current_level")) {
  for (auto [index, dtype] : llvm::enumerate(dtypes))
    dtype = keep(module.attr(getTraits(static_cast<Scalar>(index)).dtypeName));
  const char *capsuleName = "dlpack_exchange_api";
  nb::object capsule =
      nb::getattr(tensorType, "__dlpack_c_exchange_api__", nb::none());
  if (PyCapsule_IsValid(capsule.ptr(), capsuleName))
    exchange = static_cast<const ExchangeAPI *>(
        PyCapsule_GetPointer(capsule.ptr(), capsuleName));
  while (exchange && exchange->majorVersion != 1)
    exchange = exchange->previous;
}

Torch *Torch::get() {
  static Torch *torch = nullptr;
  static const nb::handle name = intern("torch");
  if (torch)
    return torch;
  nb::handle module = PyDict_GetItem(PyImport_GetModuleDict(), name.ptr());
  if (module && !module.is_none())
    torch = new Torch(keep(nb::module_::import_("torch")));
  return torch;
}

bool Torch::describe(nb::handle tensor,
                     nb::dlpack::dltensor &description) const {
  if (!exchange || !exchange->describe)
    return false;
  if (exchange->describe(tensor.ptr(), &description) != 0)
    throw nb::python_error();
  return true;
}

nb::object Torch::allocate(nb::handle shape, Scalar dtype, int device,
                           bool zeroes) {
  size_t index = device + 1;
  if (index >= devices.size())
    devices.resize(index + 1);
  if (!devices[index]) {
    nb::object make = module.attr("device");
    nb::handle made = keep(device < 0 ? make("cpu") : make("cuda", device));
    devices[index] = made;
  }
  PyObject *arguments[] = {shape.ptr(),
                           dtypes[llvm::to_underlying(dtype)].ptr(),
                           devices[index].ptr()};
  return stealOrThrow(PyObject_Vectorcall(
      (zeroes ? zeros : empty).ptr(), arguments, 1, allocationKeywords.ptr()));
}

nb::object Torch::allocateLike(nb::handle tensor) const {
  return tensor.type().is(tensorType) ? emptyLike(tensor) : nb::object();
}

void *Torch::getCurrentStream(int device) const {
  void *stream = nullptr;
  if (!exchange)
    return PyLong_AsVoidPtr(
        nb::object(module.attr("cuda").attr("current_stream")(device).attr(
                       "cuda_stream"))
            .ptr());
  if (exchange->getCurrentStream(nb::device::cuda::value, device, &stream) != 0)
    throw nb::python_error();
  return stream;
}

bool Torch::requiresGradient(nb::handle tensor) const {
  return nb::getattr(tensor, requiresGradName).is(Py_True);
}

bool Torch::isNegated(nb::handle tensor) const {
  return stealOrThrow(PyObject_CallMethodNoArgs(tensor.ptr(), isNegName.ptr()))
      .is(Py_True);
}

bool Torch::isRecording() const { return isGradEnabled().is(Py_True); }

bool Torch::isInForwardMode() const {
  return nb::cast<int>(nb::getattr(forwardMode, levelName)) >= 0;
}

void Torch::noteWrite(nb::handle tensor) const { incrementVersion(tensor); }

} // namespace shader::python
