// Evaluates the values of bindings.

#include "../Device/Devices.h"
#include "Elements.h"

#include "ShaderDialect/Runtime/Bindings.h"
#include "ShaderDialect/Runtime/DataFiles.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

#include <cmath>
#include <random>

using namespace llvm;
using namespace shader::runtime;

/// The most numbers that `zeros` and `random` make.
static constexpr uint64_t maxGeneratedValues = 1 << 28;

static Expected<std::vector<Number>> parseNumbers(StringRef text) {
  std::vector<Number> numbers;
  for (StringRef item : split(text, ',')) {
    item = item.trim();
    Number number = item == "true";
    if (item != "true" && item != "false" &&
        (item.empty() || !to_float(item, number)))
      return createStringError("'" + item + "' is not a number");
    numbers.push_back(number);
  }
  return numbers;
}

/// Parses `WIDTHxHEIGHT...` into extents, outermost first.
static Expected<SmallVector<uint64_t>> parseShape(StringRef text) {
  SmallVector<uint64_t> shape;
  for (StringRef item : split(text, 'x')) {
    uint64_t extent = 0;
    if (item.getAsInteger(10, extent) || extent == 0)
      return createStringError("'" + text +
                               "' is not a size such as 64 or 640x480");
    shape.insert(shape.begin(), extent);
  }
  return shape;
}

/// Gives a type to an array that has none, as a byte-address buffer does.
static void chooseWordType(bool isReal, Array &array) {
  if (array.columns.empty())
    array.columns = {{isReal ? ScalarType::Float : ScalarType::Unsigned, 4}};
}

/// Whether `text` holds a number that is not written as an integer.
static bool spellsReal(StringRef text) {
  return any_of(split(text, ','), [](StringRef item) {
    item = item.trim().ltrim("+-");
    APInt integer;
    return item != "true" && item != "false" &&
           item.getAsInteger(item.starts_with_insensitive("0x") ? 0 : 10,
                             integer);
  });
}

static Error fillZeros(StringRef shape, Array &array) {
  chooseWordType(/*isReal=*/false, array);
  if (Error error = parseShape(shape).moveInto(array.shape))
    return error;
  uint64_t count = countElements(array.getScalarShape());
  if (count > maxGeneratedValues)
    return createStringError("the size is over the limit of " +
                             Twine(maxGeneratedValues) + " numbers");
  array.values.resize(count);
  return Error::success();
}

static Error fillRandom(StringRef arguments, uint64_t seed, Array &array) {
  auto [shape, range] = arguments.split(':');
  auto [lowText, highText] = range.split(':');
  Number low = 0;
  Number high = 1;
  if (!range.empty() && (highText.empty() || !to_float(lowText, low) ||
                         !to_float(highText, high)))
    return createStringError("'" + range + "' is not a range such as -1:1");
  // Nobody asks for the integers of [0, 1) or of [-1, 1).
  chooseWordType(high <= 1 || spellsReal(lowText) || spellsReal(highText),
                 array);
  if (Error error = fillZeros(shape, array))
    return error;
  // The standard fixes this engine's output, but no distribution's.
  std::mt19937_64 engine(seed);
  for (auto [index, value] : enumerate(array.values)) {
    value = low + (high - low) * (engine() * 0x1p-64L);
    if (array.columns[index % array.columns.size()].isInteger())
      value = std::floor(value);
  }
  return Error::success();
}

static Error fillLiterals(StringRef text, Array &array) {
  size_t colon = text.find(':');
  StringRef numbers = text.substr(colon + 1);
  if (Error error = parseNumbers(numbers).moveInto(array.values))
    return error;
  chooseWordType(spellsReal(numbers), array);
  if (colon == StringRef::npos)
    return shapeAsList(array);
  if (Error error = parseShape(text.take_front(colon)).moveInto(array.shape))
    return error;
  uint64_t count = countElements(array.shape);
  if (array.imageAxes != 0 && array.values.size() % count == 0)
    return padChannels(array.values.size() / count, array);
  count = countElements(array.getScalarShape());
  if (count != array.values.size())
    return createStringError("the shape needs " + Twine(count) +
                             " numbers, but " + Twine(array.values.size()) +
                             " were given");
  return Error::success();
}

static Error fillFromNumPy(Expected<Array> file, Array &array) {
  if (!file)
    return file.takeError();
  ScalarType type = file->columns.front();
  if (array.columns.empty() && !type.isInteger() && type.bytes != 4)
    return createStringError(
        "the file holds " + type.getName() +
        "s, and a byte-address buffer has no type to convert them to; put "
        "float: or " +
        type.getName() + ": before its name");
  chooseWordType(!type.isInteger(), array);
  return takeNumPyArray(std::move(*file), array);
}

static Error fillFromPicture(Expected<Array> picture, Array &array) {
  chooseWordType(/*isReal=*/false, array);
  return picture ? takePicture(*picture, array) : picture.takeError();
}

/// `name` is that of the binding, which may pick an array of an archive.
static Error fillFromFile(StringRef path, StringRef name, Array &array) {
  StringRef member;
  if (size_t place = path.rfind_insensitive(".npz:");
      place != StringRef::npos) {
    member = path.substr(place + 5);
    path = path.take_front(place + 4);
  }
  auto file = MemoryBuffer::getFile(path, /*IsText=*/false,
                                    /*RequiresNullTerminator=*/false);
  if (!file)
    return createFileError(path, file.getError());
  StringRef bytes = (*file)->getBuffer();
  std::string extension = sys::path::extension(path).lower();
  auto decode = [&]() -> Error {
    if (extension == ".npy")
      return fillFromNumPy(decodeNpy(bytes), array);
    if (extension == ".npz")
      return fillFromNumPy(
          decodeNpz(bytes, member.empty() ? name : member, member.empty()),
          array);
    if (extension == ".png")
      return fillFromPicture(decodePng(bytes), array);
    if (extension == ".jpg" || extension == ".jpeg")
      return fillFromPicture(decodeJpeg(bytes), array);
    if (extension == ".obj")
      return fillFromNumPy(decodeObj(bytes), array);
    return createStringError(
        "only .npy, .npz, .png, .jpg and .obj files are read");
  };
  if (Error error = decode())
    return createFileError(path, std::move(error));
  return Error::success();
}

/// Whether `text` ends as a file's name does, and no list of numbers can.
static bool isPath(StringRef text) {
  StringRef extension = sys::path::extension(text).substr(1);
  Number number = 0;
  return text.contains('/') || text.contains_insensitive(".npz:") ||
         (!extension.empty() && isAlpha(extension.front()) &&
          all_of(extension, isAlnum) &&
          !to_float(text.substr(text.find_last_of(",:") + 1), number));
}

/// Removes a type such as `float:` from the start of `text`.
static std::optional<ScalarType> consumeType(StringRef &text) {
  for (auto kind :
       {ScalarType::Float, ScalarType::Signed, ScalarType::Unsigned})
    for (unsigned bytes : {2, 4, 8, 1})
      if (ScalarType type = {kind, bytes};
          (bytes > 1 || type.isInteger()) &&
          text.consume_front(type.getName() + ":"))
        return type;
  return std::nullopt;
}

static Error checkRanges(const Array &array) {
  for (auto [index, value] : enumerate(array.values))
    if (ScalarType type = array.columns[index % array.columns.size()];
        !type.canHold(value))
      return createStringError("element " +
                               Twine(index / array.columns.size()) + " has " +
                               ScalarType().format(value, 15) + ", which '" +
                               type.getName() + "' cannot hold");
  return Error::success();
}

static Error fill(const Binding &binding, Array &array) {
  StringRef text = binding.value;
  bool isPointer = text.consume_front("pointer:");
  if (std::optional<ScalarType> type = consumeType(text)) {
    if (array.columns.empty())
      array.columns = {*type};
    if (!all_of(array.columns, [&](ScalarType each) { return each == type; }))
      return createStringError("its numbers are not of type '" +
                               type->getName() + "'");
  } else if (isPointer) {
    return createStringError("a pointer needs a scalar type, as in "
                             "pointer:float:zeros:64");
  }
  bool isUntyped = array.columns.empty();
  if (text.consume_front("zeros:"))
    return fillZeros(text, array);
  if (Error error =
          text.consume_front("random:")
              ? fillRandom(text, binding.seed ^ xxh3_64bits(binding.name),
                           array)
          : isPath(text) ? fillFromFile(text, binding.name, array)
                         : fillLiterals(text, array))
    return error;
  // A word holds an `int` as well as a `uint`.
  if (isUntyped && array.columns.front().isInteger())
    for (Number &value : array.values)
      if (value < 0 && value >= INT32_MIN)
        value += 0x1p32L;
  return checkRanges(array);
}

std::optional<ScalarType> Binding::getPointee() const {
  StringRef text = value;
  return text.consume_front("pointer:") ? consumeType(text) : std::nullopt;
}

Expected<Array> Binding::evaluate(ArrayRef<ScalarType> columns,
                                  unsigned imageAxes) const {
  Array array = {.columns = to_vector(columns), .imageAxes = imageAxes};
  if (Error error = fill(*this, array))
    return cannotBind(name, toString(std::move(error)));
  return array;
}
