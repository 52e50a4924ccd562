// PNG pictures, through libpng's simplified interface.

#include "ShaderDialect/Runtime/DataFiles.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/ScopeExit.h"

#include <png.h>

using namespace llvm;
using namespace shader::runtime;

static constexpr ScalarType channelType = {ScalarType::Normalized, 1};
/// Keeps a small file that claims a huge size from exhausting memory.
static constexpr uint64_t maxPixels = 1 << 26;

Expected<Array> shader::runtime::decodePng(StringRef bytes) {
  png_image image = {.version = PNG_IMAGE_VERSION};
  llvm::scope_exit release([&] { png_image_free(&image); });
  if (!png_image_begin_read_from_memory(&image, bytes.data(), bytes.size()))
    return createStringError(Twine(image.message));
  uint64_t numPixels = uint64_t{image.width} * image.height;
  if (numPixels > maxPixels)
    return createStringError("the picture has more than " + Twine(maxPixels) +
                             " pixels");
  image.format = PNG_FORMAT_RGBA;
  image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
  std::string pixels(4 * numPixels, 0);
  if (!png_image_finish_read(&image, nullptr, pixels.data(), 0, nullptr))
    return createStringError(Twine(image.message));

  Array array;
  array.columns.assign(4, channelType);
  array.shape = {image.height, image.width};
  for (const char &channel : pixels)
    array.values.push_back(channelType.load(&channel));
  return array;
}

Expected<std::string> shader::runtime::encodePng(const Array &array) {
  SmallVector<uint64_t> shape = array.getScalarShape();
  if (shape.size() == 2 && array.columns.size() == 1)
    shape.push_back(1);
  if (shape.size() != 3 || shape[2] > 4)
    return createStringError(
        "a picture needs a width, a height and at most 4 channels; bind it "
        "with a shape such as zeros:640x480");

  constexpr png_uint_32 formats[] = {PNG_FORMAT_GRAY, PNG_FORMAT_GA,
                                     PNG_FORMAT_RGB, PNG_FORMAT_RGBA};
  png_image image = {.version = PNG_IMAGE_VERSION,
                     .width = static_cast<png_uint_32>(shape[1]),
                     .height = static_cast<png_uint_32>(shape[0]),
                     .format = formats[shape[2] - 1]};
  std::string pixels(array.values.size(), 0);
  for (auto [value, channel] : zip_equal(array.values, pixels))
    channelType.store(value, &channel);

  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string bytes(size, 0);
  if (!png_image_write_to_memory(&image, bytes.data(), &size, 0, pixels.data(),
                                 0, nullptr))
    return createStringError(Twine(image.message));
  bytes.resize(size);
  return bytes;
}
