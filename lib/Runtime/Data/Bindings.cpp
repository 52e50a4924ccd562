// Evaluates the values of bindings, and matches their names to compiled code.

#include "ShaderDialect/Runtime/Bindings.h"

#include "ShaderDialect/Runtime/DataFiles.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/xxhash.h"

#include <cmath>
#include <random>

using namespace llvm;
using namespace shader::runtime;

/// The most numbers that `zeros` and `random` make.
static constexpr uint64_t maxGeneratedValues = 1 << 28;

Expected<std::vector<Number>> shader::runtime::parseNumbers(StringRef text) {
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

static uint64_t countValues(const Array &array) {
  uint64_t count = array.columns.size();
  for (uint64_t extent : array.shape)
    count = SaturatingMultiply(count, extent);
  return count;
}

static Error fillZeros(StringRef shape, Array &array) {
  if (Error error = parseShape(shape).moveInto(array.shape))
    return error;
  if (countValues(array) > maxGeneratedValues)
    return createStringError("the size is over the limit of " +
                             Twine(maxGeneratedValues) + " numbers");
  array.values.resize(countValues(array));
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

/// Gives a flat list of values the shape of a list of whole elements.
static Error shapeAsList(Array &array) {
  size_t width = array.columns.size();
  if (array.values.empty() || array.values.size() % width != 0)
    return createStringError("an element holds " + Twine(width) +
                             " numbers, but " + Twine(array.values.size()) +
                             " were given");
  array.shape = {array.getNumElements()};
  return Error::success();
}

static Error fillLiterals(StringRef text, Array &array) {
  size_t colon = text.find(':');
  if (Error error = parseNumbers(text.substr(colon + 1)).moveInto(array.values))
    return error;
  if (colon == StringRef::npos)
    return shapeAsList(array);
  if (Error error = parseShape(text.take_front(colon)).moveInto(array.shape))
    return error;
  if (countValues(array) != array.values.size())
    return createStringError("the shape needs " + Twine(countValues(array)) +
                             " numbers, but " + Twine(array.values.size()) +
                             " were given");
  return Error::success();
}

static Error fillFromNpy(StringRef bytes, Array &array) {
  Expected<Array> file = decodeNpy(bytes);
  if (!file)
    return file.takeError();
  array.values = std::move(file->values);
  array.shape = file->shape;
  if (array.columns.size() > 1 && !array.shape.empty())
    array.shape.pop_back();
  if (array.shape.empty() || array.values.empty() ||
      countValues(array) != array.values.size())
    return shapeAsList(array);
  return Error::success();
}

static Error fillFromPng(StringRef bytes, Array &array) {
  Expected<Array> picture = decodePng(bytes);
  if (!picture)
    return picture.takeError();
  size_t channels = picture->columns.size();
  if (array.columns.size() > channels)
    return createStringError("an element holds more numbers than a pixel");
  array.shape = picture->shape;
  for (auto [index, value] : enumerate(picture->values))
    if (index % channels < array.columns.size())
      array.values.push_back(
          array.columns.front().isInteger() ? std::round(255 * value) : value);
  return Error::success();
}

static Error fill(const Binding &binding, Array &array) {
  StringRef text = binding.value;
  if (text.consume_front("pointer:")) {
    if (!binding.getPointee())
      return createStringError("a pointer needs a scalar type, as in "
                               "pointer:float:zeros:64");
    text = text.split(':').second;
  }
  bool isPng = text.ends_with_insensitive(".png");
  if (isPng || text.ends_with_insensitive(".npy")) {
    auto file = MemoryBuffer::getFile(text);
    if (!file)
      return createFileError(text, file.getError());
    StringRef bytes = (*file)->getBuffer();
    return isPng ? fillFromPng(bytes, array) : fillFromNpy(bytes, array);
  }
  if (text.consume_front("zeros:"))
    return fillZeros(text, array);
  if (text.consume_front("random:"))
    return fillRandom(text, binding.seed ^ xxh3_64bits(binding.name), array);
  return fillLiterals(text, array);
}

std::optional<ScalarType> Binding::getPointee() const {
  StringRef text = value;
  if (!text.consume_front("pointer:"))
    return std::nullopt;
  return StringSwitch<std::optional<ScalarType>>(text.split(':').first)
      .Case("half", ScalarType{ScalarType::Float, 2})
      .Case("float", ScalarType{ScalarType::Float, 4})
      .Case("double", ScalarType{ScalarType::Float, 8})
      .Case("int", ScalarType{ScalarType::Signed, 4})
      .Case("int64_t", ScalarType{ScalarType::Signed, 8})
      .Case("uint8_t", ScalarType{ScalarType::Unsigned, 1})
      .Case("uint", ScalarType{ScalarType::Unsigned, 4})
      .Case("uint64_t", ScalarType{ScalarType::Unsigned, 8})
      .Default(std::nullopt);
}

Expected<Array> Binding::evaluate(ArrayRef<ScalarType> columns) const {
  Array array;
  array.columns.assign(columns);
  if (Error error = fill(*this, array))
    return createStringError("cannot bind '" + name +
                             "': " + toString(std::move(error)));
  return array;
}

/// Spells a path as text targets must, with underscores for its dots.
static std::string getKey(StringRef path) {
  return join(split(path, '.'), "_");
}

/// Removes a suffix such as `_0` or `_` from each name in `path`.
static std::string removeSuffixes(StringRef path) {
  SmallVector<std::string> names;
  for (StringRef part : split(path, '.')) {
    StringRef name = part.take_until([](char c) { return c == '['; });
    StringRef stem = name.rtrim("0123456789");
    names.push_back(
        ((stem.consume_back("_") ? stem : name) + part.substr(name.size()))
            .str());
  }
  return join(names, ".");
}

void Bindings::add(Binding binding) {
  std::string key = getKey(binding.name);
  byKey[key] = std::move(binding);
}

const Binding *Bindings::find(StringRef compiledName) const {
  compiledName.consume_front("entryPointParams_");
  for (StringRef path = compiledName; !path.empty();
       path = path.split('.').second)
    for (const std::string &key : {getKey(path), getKey(removeSuffixes(path))})
      if (auto found = byKey.find(key); found != byKey.end())
        return &found->second;
  return nullptr;
}
