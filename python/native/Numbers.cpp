// Scalar types, and the conversion of Python's numbers to them.

#include "Numbers.h"

#include "Libraries.h"

#include "llvm/ADT/APFloat.h"

#include <bit>

namespace shader::python {

static constexpr ScalarTraits scalarTraits[numScalars] = {
    {"bool", "bool", 'b', 1},       {"int8_t", "int8", 'i', 1},
    {"uint8_t", "uint8", 'u', 1},   {"int16_t", "int16", 'i', 2},
    {"uint16_t", "uint16", 'u', 2}, {"int", "int32", 'i', 4},
    {"uint", "uint32", 'u', 4},     {"int64_t", "int64", 'i', 8},
    {"uint64_t", "uint64", 'u', 8}, {"half", "float16", 'f', 2},
    {"float", "float32", 'f', 4},   {"double", "float64", 'f', 8}};

const ScalarTraits &getTraits(Scalar scalar) {
  return scalarTraits[llvm::to_underlying(scalar)];
}

std::optional<Scalar> findScalar(char kind, unsigned size) {
  for (auto [index, traits] : llvm::enumerate(scalarTraits))
    if (traits.kind == kind && traits.size == size)
      return static_cast<Scalar>(index);
  return std::nullopt;
}

const char *getStorageName(Scalar dtype) {
  return getTraits(dtype == Scalar::Bool ? Scalar::UInt8 : dtype).slangName;
}

bool widens(Scalar from, Scalar to) {
  const ScalarTraits &source = getTraits(from), &target = getTraits(to);
  if (source.kind == target.kind)
    return source.size <= target.size;
  return source.kind == 'u' && target.kind == 'i' && source.size < target.size;
}

std::optional<NumericType> NumericType::get(const Type &type) {
  NumericType numeric = {&type, {}};
  while (numeric.component->count > 0 && numeric.component->element) {
    numeric.shape.push_back(numeric.component->count);
    numeric.component = numeric.component->element;
  }
  if (numeric.component->kind != Type::Kind::Scalar)
    return std::nullopt;
  return numeric;
}

std::optional<Scalar> classifyNumber(nb::handle object) {
  if (PyBool_Check(object.ptr()))
    return Scalar::Bool;
  if (PyLong_Check(object.ptr()))
    return Scalar::Int32;
  if (PyFloat_Check(object.ptr()))
    return Scalar::Float;
  if (!isInstance(object, NumPy::get().scalarType))
    return std::nullopt;
  switch (*nb::str(object.attr("dtype").attr("kind")).c_str()) {
  case 'b':
    return Scalar::Bool;
  case 'i':
  case 'u':
    return Scalar::Int32;
  case 'f':
    return Scalar::Float;
  default:
    return std::nullopt;
  }
}

static uint64_t encodeReal(double value, Scalar scalar) {
  if (scalar == Scalar::Double)
    return std::bit_cast<uint64_t>(value);
  if (scalar == Scalar::Float)
    return std::bit_cast<uint32_t>(static_cast<float>(value));
  llvm::APFloat half(value);
  bool isInexact = false;
  half.convert(llvm::APFloat::IEEEhalf(), llvm::APFloat::rmNearestTiesToEven,
               &isInexact);
  return half.bitcastToAPInt().getZExtValue();
}

uint64_t encodeNumber(nb::handle number, Scalar scalar, StringRef path) {
  const ScalarTraits &traits = getTraits(scalar);
  std::optional<Scalar> kind = classifyNumber(number);
  if (!kind || (kind == Scalar::Float && traits.kind != 'f'))
    throwTypeError("'" + path + "' takes " + traits.slangName + ", not " +
                   getClassName(number));

  uint64_t bits = 0;
  bool fits = true;
  if (traits.kind == 'f') {
    bits = encodeReal(PyFloat_AsDouble(number.ptr()), scalar);
  } else if (nb::object integer = stealOrThrow(PyNumber_Long(number.ptr()));
             traits.kind == 'i') {
    int64_t value = PyLong_AsLongLong(integer.ptr());
    fits = llvm::isIntN(8 * traits.size, value);
    bits = value;
  } else {
    bits = PyLong_AsUnsignedLongLong(integer.ptr());
    fits = llvm::isUIntN(traits.kind == 'b' ? 1 : 8 * traits.size, bits);
  }
  if (fits && !PyErr_Occurred())
    return bits;
  PyErr_Clear();
  throwValueError("'" + path + "' takes " + traits.slangName +
                  ", which cannot hold " + nb::str(number).c_str());
}

} // namespace shader::python
