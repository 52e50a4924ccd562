// NumPy's `.npy` format: a magic string, a version, the length of a header, the
// header as a Python dictionary, and the data.

#include "ShaderDialect/Runtime/DataFiles.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace shader::runtime;

static constexpr StringLiteral magic = "\x93NUMPY";
/// The letter of each ScalarType::Kind that NumPy has.
static constexpr StringLiteral kindLetters = "fiu";

/// Splits the header off `bytes`, leaving the data.
static Expected<StringRef> takeHeader(StringRef &bytes) {
  if (!bytes.consume_front(magic) || bytes.size() < 6)
    return createStringError("not a .npy file");
  char version = bytes.front();
  if (version < 1 || version > 3)
    return createStringError("unknown version of the .npy format");
  bytes = bytes.drop_front(2);
  size_t length = version == 1 ? support::endian::read16le(bytes.data())
                               : support::endian::read32le(bytes.data());
  bytes = bytes.drop_front(version == 1 ? 2 : 4);
  if (length > bytes.size())
    return createStringError("the .npy header is cut short");
  StringRef header = bytes.take_front(length);
  bytes = bytes.drop_front(length);
  return header;
}

/// The text from the value of `key` to the end of the header.
static StringRef findValue(StringRef header, StringRef key) {
  return header.split(key).second.split(':').second.ltrim();
}

static Expected<ScalarType> parseType(StringRef header) {
  StringRef name = findValue(header, "descr").substr(1).take_until([](char c) {
    return c == '\'' || c == '"';
  });
  if (name == "|b1")
    return ScalarType{ScalarType::Unsigned, 1};
  StringRef rest = name;
  unsigned bytes = 0;
  if ((rest.consume_front("<") || rest.consume_front("|")) &&
      !rest.substr(1).getAsInteger(10, bytes) && isPowerOf2_32(bytes) &&
      bytes <= 8) {
    size_t kind = kindLetters.find(rest.front());
    if (kind != StringRef::npos && (kind != ScalarType::Float || bytes > 1))
      return ScalarType{static_cast<ScalarType::Kind>(kind), bytes};
  }
  return createStringError("the element type '" + name.take_front(16) +
                           "' is not a little-endian integer or float");
}

static Expected<SmallVector<uint64_t>> parseHeaderShape(StringRef header) {
  StringRef text = findValue(header, "shape");
  SmallVector<uint64_t> shape;
  if (text.consume_front("(")) {
    for (uint64_t extent = 0; !text.consumeInteger(10, extent);) {
      shape.push_back(extent);
      text = text.ltrim(", ");
    }
    if (text.starts_with(")"))
      return shape;
  }
  return createStringError("the .npy header has no valid shape");
}

Expected<Array> shader::runtime::decodeNpy(StringRef bytes) {
  StringRef header;
  ScalarType type;
  Array array;
  if (Error error = takeHeader(bytes).moveInto(header))
    return error;
  if (Error error = parseType(header).moveInto(type))
    return error;
  if (Error error = parseHeaderShape(header).moveInto(array.shape))
    return error;
  if (!findValue(header, "fortran_order").starts_with("False"))
    return createStringError(
        "the array is not in C order; save numpy.ascontiguousarray of it");

  uint64_t size = type.bytes;
  for (uint64_t extent : array.shape)
    size = SaturatingMultiply(size, extent);
  if (size != bytes.size())
    return createStringError("the array's shape needs " + Twine(size) +
                             " bytes, but the file holds " +
                             Twine(bytes.size()));
  array.columns = {type};
  array.values.reserve(size / type.bytes);
  for (size_t offset = 0; offset < size; offset += type.bytes)
    array.values.push_back(type.load(bytes.data() + offset));
  return array;
}

std::string shader::runtime::encodeNpy(const Array &array) {
  ScalarType type = array.columns.front();
  if (!all_equal(array.columns) || type.kind == ScalarType::Normalized)
    type = {ScalarType::Float, 8};

  std::string header;
  raw_string_ostream os(header);
  os << "{'descr': '<" << kindLetters[type.kind] << type.bytes
     << "', 'fortran_order': False, 'shape': (";
  for (uint64_t extent : array.getScalarShape())
    os << extent << ", ";
  os << ")}";
  // The format asks for the data to start at a multiple of 64 bytes.
  constexpr size_t prefixSize = magic.size() + 4;
  header.resize(alignTo(prefixSize + header.size() + 1, 64) - prefixSize, ' ');
  header.back() = '\n';

  std::string bytes = magic.str();
  bytes += {1, 0, static_cast<char>(header.size()),
            static_cast<char>(header.size() >> 8)};
  bytes += header;
  size_t start = bytes.size();
  bytes.resize(start + array.values.size() * type.bytes);
  for (auto [index, value] : enumerate(array.values))
    type.store(value, &bytes[start + index * type.bytes]);
  return bytes;
}
