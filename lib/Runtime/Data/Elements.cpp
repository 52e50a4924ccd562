// Finds the elements in an array's axes, and refuses to regroup numbers across
// them.

#include "Elements.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MathExtras.h"

#include <array>
#include <cmath>

using namespace llvm;
using namespace shader::runtime;

Error shader::runtime::shapeAsList(Array &array) {
  size_t width = array.columns.size();
  if (array.values.empty() || array.values.size() % width != 0)
    return createStringError("an element holds " + Twine(width) +
                             " numbers, but " + Twine(array.values.size()) +
                             " were given");
  array.shape = {array.getNumElements()};
  return Error::success();
}

Error shader::runtime::padChannels(uint64_t channels, Array &array) {
  size_t width = array.columns.size();
  // A narrower texture reads the first channels of RGBA, as on any device.
  if (channels > width && channels != 4)
    return createStringError("the value has " + Twine(channels) +
                             " channels, but a texel has only " + Twine(width));
  array.numPadded = width - std::min<size_t>(width, channels);
  if (channels > width)
    array.fileShape.reset();
  if (channels == width)
    return Error::success();
  std::vector<Number> given = std::exchange(array.values, {});
  for (size_t start = 0; start < given.size(); start += channels)
    for (size_t channel = 0; channel < width; ++channel)
      array.values.push_back(channel < channels ? given[start + channel]
                                                : channel == 3);
  return Error::success();
}

static std::string spellShape(ArrayRef<uint64_t> shape) {
  auto spell = [](uint64_t extent) { return utostr(extent); };
  return "(" + join(map_range(shape, spell), ", ") + ")";
}

/// An axis after those of the image counts channels.
static Error shapeAsImage(Array &array) {
  if (array.shape.size() > array.imageAxes + 1)
    return createStringError("the shape " + spellShape(array.shape) +
                             " has too many axes for an image of " +
                             Twine(array.imageAxes) + " and its channels");
  return padChannels(
      array.shape.size() > array.imageAxes ? array.shape.pop_back_val() : 1,
      array);
}

/// The last axes make up one element, or the last one lists whole elements.
static Error shapeAsBuffer(Array &array) {
  ArrayRef<uint64_t> shape = *array.fileShape;
  size_t width = array.columns.size();
  for (size_t count = 0; count <= shape.size(); ++count) {
    if (countElements(shape.take_back(count)) != width)
      continue;
    array.shape.pop_back_n(count);
    return array.shape.empty() ? shapeAsList(array) : Error::success();
  }
  if (shape.back() % width == 0) {
    array.shape.back() /= width;
    return Error::success();
  }
  return createStringError("an element holds " + Twine(width) +
                           " numbers, which the shape " + spellShape(shape) +
                           " does not end in; reshape the array");
}

Error shader::runtime::takeNumPyArray(Array file, Array &array) {
  array.values = std::move(file.values);
  array.fileShape = array.shape = file.shape;
  if (array.values.empty())
    return createStringError("the array is empty");
  if (array.imageAxes != 0 &&
      array.shape.size() >= std::min(array.imageAxes, 2u))
    return shapeAsImage(array);
  if (array.columns.size() > 1 &&
      is_contained(array.shape, array.values.size()))
    return shapeAsList(array);
  return array.shape.empty() ? shapeAsList(array) : shapeAsBuffer(array);
}

static std::array<Number, 4> toRGBA(ArrayRef<Number> pixel) {
  Number alpha = pixel.size() % 2 == 0 ? pixel.back() : 1;
  if (pixel.size() <= 2)
    return {pixel[0], pixel[0], pixel[0], alpha};
  return {pixel[0], pixel[1], pixel[2], alpha};
}

Error shader::runtime::takePicture(const Array &picture, Array &array) {
  size_t channels = picture.columns.size();
  size_t width = array.columns.size();
  if (width > 4)
    return createStringError("an element holds more numbers than a pixel");
  unsigned bytes = picture.columns.front().bytes;
  array.shape = picture.shape;
  array.isDeepPicture = bytes == 2;
  for (size_t start = 0; start < picture.values.size(); start += channels) {
    ArrayRef<Number> pixel = ArrayRef(picture.values).slice(start, channels);
    std::array<Number, 4> rgba = toRGBA(pixel);
    // A shader may well expect every channel in a buffer of scalars.
    if (array.imageAxes == 0 && width < 3 &&
        (rgba[0] != rgba[1] || rgba[0] != rgba[2]))
      return createStringError(
          "the picture is in colour, which an element of " + Twine(width) +
          " cannot hold; use one of 3 or 4 "
          "numbers, or a texture");
    for (auto [type, value] :
         zip(array.columns, width == channels ? pixel : ArrayRef(rgba)))
      array.values.push_back(
          type.isInteger() ? std::round(maxUIntN(8 * bytes) * value) : value);
  }
  return Error::success();
}
