// Converts numbers to and from their bytes and their text.

#include "ShaderDialect/Runtime/Array.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/raw_ostream.h"

#include <algorithm>
#include <cmath>
#include <cstring>

using namespace llvm;
using namespace shader::runtime;

static Number decodeFloat(uint64_t bits, unsigned bytes) {
  if (bytes == 8)
    return bit_cast<double>(bits);
  if (bytes == 4)
    return bit_cast<float>(static_cast<uint32_t>(bits));
  return APFloat(APFloat::IEEEhalf(), APInt(16, bits)).convertToDouble();
}

static uint64_t encodeFloat(Number value, unsigned bytes) {
  if (bytes == 8)
    return bit_cast<uint64_t>(static_cast<double>(value));
  if (bytes == 4)
    return bit_cast<uint32_t>(static_cast<float>(value));
  APFloat half(static_cast<double>(value));
  bool losesInfo = false;
  half.convert(APFloat::IEEEhalf(), APFloat::rmNearestTiesToEven, &losesInfo);
  return half.bitcastToAPInt().getZExtValue();
}

/// Clamps `value` to a range, taking NaN to the range's low end.
static Number saturate(Number value, Number low, Number high) {
  return std::fmin(std::fmax(value, low), high);
}

static uint64_t encodeInteger(Number value) {
  value = saturate(value, INT64_MIN, UINT64_MAX);
  return value < 0 ? static_cast<uint64_t>(static_cast<int64_t>(value))
                   : static_cast<uint64_t>(value);
}

Number ScalarType::load(const char *address) const {
  uint64_t bits = 0;
  std::memcpy(&bits, address, bytes);
  switch (kind) {
  case Float:
    return decodeFloat(bits, bytes);
  case Signed:
    return SignExtend64(bits, 8 * bytes);
  case Unsigned:
    return bits;
  case Normalized:
    return static_cast<Number>(bits) / maxUIntN(8 * bytes);
  }
  llvm_unreachable("unknown kind of scalar");
}

void ScalarType::store(Number value, char *address) const {
  if (kind == Normalized)
    value = std::round(saturate(value, 0, 1) * maxUIntN(8 * bytes));
  uint64_t bits =
      kind == Float ? encodeFloat(value, bytes) : encodeInteger(value);
  std::memcpy(address, &bits, bytes);
}

Number ScalarType::round(Number value) const {
  char stored[8];
  store(value, stored);
  return load(stored);
}

bool ScalarType::canHold(Number value) const {
  if (kind == Normalized)
    return value >= 0 && value <= 1;
  if (kind == Float)
    return std::isfinite(round(value)) == std::isfinite(value);
  return round(value) == value;
}

std::string ScalarType::getName() const {
  if (kind == Float)
    return bytes == 2 ? "half" : bytes == 4 ? "float" : "double";
  std::string bits = std::to_string(8 * bytes);
  if (kind == Normalized)
    return "unorm" + bits;
  return (kind == Signed ? "int" : "uint") + (bytes == 4 ? "" : bits + "_t");
}

std::string ScalarType::format(Number value, unsigned digits) const {
  // Drivers differ in the sign that they give to NaN and to zero.
  if (std::isnan(value))
    return "nan";
  if (value == 0)
    return "0";
  constexpr unsigned integerDigits = 20;
  std::string text;
  raw_string_ostream(text) << llvm::format(
      "%.*Lg", isInteger() ? integerDigits : digits, value);
  return text;
}

SmallVector<uint64_t> Array::getScalarShape() const {
  SmallVector<uint64_t> result = shape;
  if (columns.size() > 1)
    result.push_back(columns.size());
  return result;
}

void Array::dropColumns(unsigned count) {
  size_t width = columns.size();
  columns.pop_back_n(count);
  size_t kept = 0;
  for (size_t index = 0; index < values.size(); ++index)
    if (index % width < columns.size())
      values[kept++] = values[index];
  values.resize(kept);
}

uint64_t shader::runtime::countElements(ArrayRef<uint64_t> shape) {
  uint64_t count = 1;
  for (uint64_t extent : shape)
    count = SaturatingMultiply(count, extent);
  return count;
}
