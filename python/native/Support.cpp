// Shapes and Python's exceptions.

#include "Support.h"

#include "llvm/ADT/StringExtras.h"

#include <numeric>

namespace shader::python {

int64_t getProduct(ArrayRef<int64_t> sizes) {
  return std::accumulate(sizes.begin(), sizes.end(), int64_t{1},
                         std::multiplies());
}

std::string formatShape(ArrayRef<int64_t> shape) {
  return nb::repr(makeTuple(shape)).c_str();
}

nb::tuple makeTuple(ArrayRef<int64_t> shape) {
  nb::object tuple = stealOrThrow(PyTuple_New(std::ssize(shape)));
  for (auto [axis, size] : llvm::enumerate(shape))
    PyTuple_SET_ITEM(tuple.ptr(), axis, nb::int_(size).release().ptr());
  return nb::steal<nb::tuple>(tuple.release());
}

StringRef getClassName(nb::handle object) {
  return Py_TYPE(object.ptr())->tp_name;
}

nb::object importFromPackage(const Twine &module, const char *name) {
  return nb::module_::import_(("shaderdialect." + module).str().c_str())
      .attr(name);
}

void throwError(nb::handle type, const Twine &message) {
  // A diagnostic quotes the source, which may hold any bytes.
  std::string text = message.str();
  PyErr_SetObject(type.ptr(),
                  stealOrThrow(PyUnicode_DecodeUTF8(
                                   text.data(), std::ssize(text), "replace"))
                      .ptr());
  throw nb::python_error();
}

void throwIfFailed(llvm::Error error) {
  if (!error)
    return;
  std::error_code code;
  std::string message;
  handleAllErrors(std::move(error), [&](const llvm::ErrorInfoBase &info) {
    code = info.convertToErrorCode();
    message = info.message();
  });
  // Ctrl-C cancelled the launch, and Python's handler has yet to raise.
  if (PyErr_CheckSignals() != 0)
    throw nb::python_error();
  throwError(code == std::errc::result_out_of_range ? PyExc_IndexError
             : code == std::errc::not_enough_memory ? PyExc_MemoryError
                                                    : PyExc_RuntimeError,
             message);
}

} // namespace shader::python
