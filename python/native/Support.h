// What all of the extension needs: names, shapes and Python's exceptions.

#ifndef SHADERDIALECT_PYTHON_NATIVE_SUPPORT_H
#define SHADERDIALECT_PYTHON_NATIVE_SUPPORT_H

#include "ShaderDialect/Support/Declarations.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"

#include <nanobind/nanobind.h>

namespace shader::python {

namespace nb = nanobind;
using llvm::ArrayRef;
using llvm::SmallVector;
using llvm::StringRef;
using llvm::Twine;

using Type = TypeInfo;
using Scalar = TypeInfo::Scalar;
using Shape = SmallVector<int64_t, 6>;

int64_t getProduct(ArrayRef<int64_t> sizes);
/// As Python prints a tuple.
std::string formatShape(ArrayRef<int64_t> shape);
nb::tuple makeTuple(ArrayRef<int64_t> shape);
/// The name of the class of `object`.
StringRef getClassName(nb::handle object);
/// Imports `name` from the package's Python module `module`.
nb::object importFromPackage(const Twine &module, const char *name);

[[noreturn]] void throwError(nb::handle type, const Twine &message);
[[noreturn]] inline void throwTypeError(const Twine &message) {
  throwError(PyExc_TypeError, message);
}
[[noreturn]] inline void throwValueError(const Twine &message) {
  throwError(PyExc_ValueError, message);
}
/// Raises the exception that suits an error of the runtime.
void throwIfFailed(llvm::Error error);

template <typename T>
T getOrThrow(llvm::Expected<T> value) {
  throwIfFailed(value.takeError());
  return std::move(*value);
}

/// Owns the new reference that a function of Python's C API gave, or throws.
inline nb::object stealOrThrow(PyObject *object) {
  if (!object)
    throw nb::python_error();
  return nb::steal(object);
}

} // namespace shader::python

#endif // SHADERDIALECT_PYTHON_NATIVE_SUPPORT_H
