// The objects of NumPy and PyTorch that every call uses, looked up once. They
// are never released, as Python is gone by the time that statics are.

#ifndef SHADERDIALECT_PYTHON_NATIVE_LIBRARIES_H
#define SHADERDIALECT_PYTHON_NATIVE_LIBRARIES_H

#include "Numbers.h"

#include <nanobind/ndarray.h>

namespace shader::python {

inline bool isInstance(nb::handle object, nb::handle type) {
  return PyObject_TypeCheck(object.ptr(),
                            reinterpret_cast<PyTypeObject *>(type.ptr()));
}

struct NumPy {
  static const NumPy &get();

  nb::handle module, arrayType, scalarType, empty, zeros;
  nb::handle dtypes[numScalars];
};

class Torch {
public:
  /// Null until the program has imported it.
  static Torch *get();

  bool isTensor(nb::handle object) const {
    return isInstance(object, tensorType);
  }
  /// Describes `tensor` until Python code next runs. Fails if this PyTorch is
  /// too old for DLPack's exchange functions.
  bool describe(nb::handle tensor, nb::dlpack::dltensor &description) const;
  /// `device` is the index of a CUDA device, or -1 for the CPU.
  nb::object allocate(nb::handle shape, Scalar dtype, int device, bool zeroes);
  /// Costs half as much. Null if `tensor` is of a subclass, which would spread.
  nb::object allocateLike(nb::handle tensor) const;
  void *getCurrentStream(int device) const;

  bool requiresGradient(nb::handle tensor) const;
  /// Whether `tensor` is a view that negates what its memory holds.
  bool isNegated(nb::handle tensor) const;
  bool isRecording() const;
  /// Whether tensors may carry tangents, which nothing on them reveals.
  bool isInForwardMode() const;
  /// Makes autograd notice a write to `tensor`.
  void noteWrite(nb::handle tensor) const;

private:
  explicit Torch(nb::handle module);
  struct ExchangeAPI;

  const ExchangeAPI *exchange = nullptr;
  nb::handle module, tensorType, empty, emptyLike, zeros, allocationKeywords;
  nb::handle isGradEnabled, forwardMode, incrementVersion;
  nb::handle requiresGradName, isNegName, levelName;
  nb::handle dtypes[numScalars];
  SmallVector<nb::handle> devices;
};

} // namespace shader::python

#endif // SHADERDIALECT_PYTHON_NATIVE_LIBRARIES_H
