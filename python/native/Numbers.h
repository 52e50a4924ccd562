// Scalar types, and the conversion of Python's numbers to them.

#ifndef SHADERDIALECT_PYTHON_NATIVE_NUMBERS_H
#define SHADERDIALECT_PYTHON_NATIVE_NUMBERS_H

#include "Support.h"

namespace shader::python {

struct ScalarTraits {
  const char *slangName;
  /// The same in NumPy and in PyTorch.
  const char *dtypeName;
  /// As NumPy's `dtype.kind`: `b`, `i`, `u` or `f`.
  char kind;
  unsigned size;
};
inline constexpr unsigned numScalars = llvm::to_underlying(Scalar::Double) + 1;

const ScalarTraits &getTraits(Scalar scalar);
std::optional<Scalar> findScalar(char kind, unsigned size);
inline bool isFloat(Scalar scalar) { return getTraits(scalar).kind == 'f'; }
/// The type of a buffer's elements, in Slang, that an array of `dtype` suits.
const char *getStorageName(Scalar dtype);
/// Whether `to` is the same kind of number and holds every value of `from`.
bool widens(Scalar from, Scalar to);

/// A type that is a grid of scalars, and so the last axes of an array.
struct NumericType {
  const Type *component;
  Shape shape;

  static std::optional<NumericType> get(const Type &type);
  Scalar getScalar() const { return component->scalar; }
};

/// What `object` is if it is a number of Python's or NumPy's: `Bool`, `Int32`
/// or `Float`.
std::optional<Scalar> classifyNumber(nb::handle object);
/// The bits of `number` as a `scalar`. Errors name the parameter `path`.
uint64_t encodeNumber(nb::handle number, Scalar scalar, StringRef path);

} // namespace shader::python

#endif // SHADERDIALECT_PYTHON_NATIVE_NUMBERS_H
