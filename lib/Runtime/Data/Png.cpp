// PNG pictures. libpng's simplified interface would apply a file's gamma and
// premultiply 16-bit alpha, so this uses the full one.

#include "Picture.h"

#include "ShaderDialect/Runtime/DataFiles.h"

#include "llvm/ADT/STLExtras.h"

#include <png.h>

#include <csetjmp>

using namespace llvm;
using namespace shader::runtime;

static void onPngError(png_structp png, png_const_charp message) {
  static_cast<Picture *>(png_get_error_ptr(png))->failure = message;
  png_longjmp(png, 1);
}

/// Warnings are about chunks that hold no pixels.
static void onPngWarning(png_structp, png_const_charp) {}

static void readPngBytes(png_structp png, png_bytep data, size_t size) {
  StringRef &rest = *static_cast<StringRef *>(png_get_io_ptr(png));
  if (size > rest.size())
    png_error(png, "the picture is cut short");
  copy(rest.take_front(size), data);
  rest = rest.drop_front(size);
}

static void readPng(png_structp png, png_infop info, Picture &picture) {
  if (setjmp(png_jmpbuf(png)))
    return;
  png_read_info(png, info);
  png_set_expand(png);
  png_set_swap(png);
  int passes = png_set_interlace_handling(png);
  png_read_update_info(png, info);
  picture.width = png_get_image_width(png, info);
  picture.height = png_get_image_height(png, info);
  picture.channels = png_get_channels(png, info);
  picture.bytes = png_get_bit_depth(png, info) / 8;
  if (!picture.allocate())
    return;
  for (int pass = 0; pass < passes; ++pass)
    for (size_t row = 0; row < picture.height; ++row)
      png_read_row(png, picture.getRow(row), nullptr);
}

Expected<Array> shader::runtime::decodePng(StringRef bytes) {
  Picture picture;
  png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &picture,
                                           onPngError, onPngWarning);
  png_infop info = png_create_info_struct(png);
  png_set_read_fn(png, &bytes, readPngBytes);
  readPng(png, info, picture);
  png_destroy_read_struct(&png, &info, nullptr);
  return picture.toArray();
}

static void writePngBytes(png_structp png, png_bytep data, size_t size) {
  static_cast<std::string *>(png_get_io_ptr(png))->append(data, data + size);
}

static void writePng(png_structp png, png_infop info, Picture &picture) {
  constexpr int colorTypes[] = {PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GRAY_ALPHA,
                                PNG_COLOR_TYPE_RGB, PNG_COLOR_TYPE_RGB_ALPHA};
  if (setjmp(png_jmpbuf(png)))
    return;
  png_set_IHDR(png, info, picture.width, picture.height, 8 * picture.bytes,
               colorTypes[picture.channels - 1], PNG_INTERLACE_NONE,
               PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  png_write_info(png, info);
  png_set_swap(png);
  for (size_t row = 0; row < picture.height; ++row)
    png_write_row(png, picture.getRow(row));
  png_write_end(png, nullptr);
}

static Error fillPixels(const Array &array, Picture &picture) {
  auto isInteger = [&](size_t index) {
    return array.columns[index % array.columns.size()].isInteger();
  };
  picture.bytes = array.isDeepPicture ? 2 : 1;
  for (auto [index, value] : enumerate(array.values)) {
    if (!isInteger(index))
      continue;
    if (value < 0 || value > UINT16_MAX)
      return createStringError("a picture cannot hold the integer " +
                               ScalarType().format(value, 20) +
                               "; save a .npy file");
    if (value > UINT8_MAX)
      picture.bytes = 2;
  }
  if (!picture.allocate())
    return createStringError(picture.failure);
  for (auto [index, value] : enumerate(array.values)) {
    ScalarType type = picture.getChannelType();
    if (isInteger(index))
      type.kind = ScalarType::Unsigned;
    type.store(value, &picture.pixels[index * picture.bytes]);
  }
  return Error::success();
}

Expected<std::string> shader::runtime::encodePng(const Array &array) {
  SmallVector<uint64_t> shape = array.getScalarShape();
  if (shape.size() == 2 && array.columns.size() == 1)
    shape.push_back(1);
  if (shape.size() != 3 || shape[2] > 4)
    return createStringError(
        "a picture needs a width, a height and at most 4 channels; bind it "
        "with a shape such as zeros:640x480");
  Picture picture = {.width = static_cast<uint32_t>(shape[1]),
                     .height = static_cast<uint32_t>(shape[0]),
                     .channels = static_cast<unsigned>(shape[2])};
  if (Error error = fillPixels(array, picture))
    return error;

  std::string bytes;
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, &picture,
                                            onPngError, onPngWarning);
  png_infop info = png_create_info_struct(png);
  png_set_write_fn(png, &bytes, writePngBytes, [](png_structp) {});
  writePng(png, info, picture);
  png_destroy_write_struct(&png, &info);
  if (!picture.failure.empty())
    return createStringError(picture.failure);
  return bytes;
}
