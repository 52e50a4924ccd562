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

/// The element type, such as `<f4`, whose first letter is the byte order.
static StringRef findTypeName(StringRef header) {
  return findValue(header, "descr").substr(1).take_until([](char c) {
    return c == '\'' || c == '"';
  });
}

static Expected<ScalarType> parseType(StringRef header) {
  if (findValue(header, "descr").starts_with("["))
    return createStringError("an array of records is not supported; save "
                             "numpy.lib.recfunctions.structured_to_unstructured"
                             " of it");
  StringRef name = findTypeName(header);
  if (name == "|b1")
    return ScalarType{ScalarType::Unsigned, 1};
  unsigned bytes = 0;
  if (name.find_first_of("<>|=") == 0 &&
      !name.substr(2).getAsInteger(10, bytes) && isPowerOf2_32(bytes) &&
      bytes <= 8) {
    size_t kind = kindLetters.find(name[1]);
    if (kind != StringRef::npos && (kind != ScalarType::Float || bytes > 1))
      return ScalarType{static_cast<ScalarType::Kind>(kind), bytes};
  }
  return createStringError("the element type '" + name.take_front(16) +
                           "' is not an integer or a float of up to 64 bits");
}

static Expected<SmallVector<uint64_t>> parseHeaderShape(StringRef header) {
  StringRef text = findValue(header, "shape");
  SmallVector<uint64_t> shape;
  if (text.consume_front("(")) {
    for (uint64_t extent = 0; !text.consumeInteger(10, extent);) {
      shape.push_back(extent);
      // Python 2 wrote an L after a long integer.
      text = text.ltrim("L, ");
    }
    if (text.starts_with(")"))
      return shape;
  }
  return createStringError("the .npy header has no valid shape");
}

/// Where Fortran order, in which the first axis varies fastest, puts the number
/// that C order has at `index`.
static size_t getFortranIndex(size_t index, ArrayRef<uint64_t> shape) {
  size_t result = 0;
  for (uint64_t extent : reverse(shape)) {
    result = result * extent + index % extent;
    index /= extent;
  }
  return result;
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
  StringRef order = findValue(header, "fortran_order");
  bool isFortran = order.starts_with("True");
  if (!isFortran && !order.starts_with("False"))
    return createStringError("the .npy header has no valid order");

  uint64_t count = countElements(array.shape);
  uint64_t size = SaturatingMultiply<uint64_t>(count, type.bytes);
  if (size != bytes.size())
    return createStringError("the array's shape needs " + Twine(size) +
                             " bytes, but the file holds " +
                             Twine(bytes.size()));
  array.columns = {type};
  array.values.reserve(count);
  bool isBigEndian = findTypeName(header).starts_with(">");
  for (size_t index = 0; index < count; ++index) {
    size_t place = isFortran ? getFortranIndex(index, array.shape) : index;
    const char *number = bytes.data() + place * type.bytes;
    char swapped[8];
    if (isBigEndian)
      std::reverse_copy(number, number + type.bytes, swapped);
    array.values.push_back(type.load(isBigEndian ? swapped : number));
  }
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
  for (uint64_t extent : array.fileShape.value_or(array.getScalarShape()))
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
