// JPEG pictures, through libjpeg.

#include "Picture.h"

#include "ShaderDialect/Runtime/DataFiles.h"

#include <csetjmp>
#include <cstdio>

// This needs `FILE` declared first.
#include <jpeglib.h>

using namespace llvm;
using namespace shader::runtime;

namespace {
struct JpegReader {
  jpeg_decompress_struct jpeg = {};
  jpeg_error_mgr errors = {};
  std::jmp_buf onFailure;
  Picture picture;
};
} // namespace

static void onJpegError(j_common_ptr jpeg) {
  auto &reader = *static_cast<JpegReader *>(jpeg->client_data);
  char message[JMSG_LENGTH_MAX];
  jpeg->err->format_message(jpeg, message);
  reader.picture.failure = message;
  std::longjmp(reader.onFailure, 1);
}

/// A level below zero means damage, after which the library invents pixels.
static void onJpegMessage(j_common_ptr jpeg, int level) {
  if (level < 0)
    onJpegError(jpeg);
}

static void readJpeg(StringRef bytes, JpegReader &reader) {
  if (setjmp(reader.onFailure))
    return;
  jpeg_decompress_struct &jpeg = reader.jpeg;
  jpeg_create_decompress(&jpeg);
  jpeg_mem_src(&jpeg, bytes.bytes_begin(), bytes.size());
  jpeg_read_header(&jpeg, TRUE);
  if (jpeg.out_color_space != JCS_RGB &&
      jpeg.out_color_space != JCS_GRAYSCALE) {
    reader.picture.failure = "only grey and RGB pictures are read, not CMYK";
    return;
  }
  reader.picture.channels = jpeg.num_components;
  reader.picture.width = jpeg.image_width;
  reader.picture.height = jpeg.image_height;
  if (!reader.picture.allocate())
    return;
  jpeg_start_decompress(&jpeg);
  while (jpeg.output_scanline < jpeg.output_height) {
    JSAMPROW row = reader.picture.getRow(jpeg.output_scanline);
    jpeg_read_scanlines(&jpeg, &row, 1);
  }
}

Expected<Array> shader::runtime::decodeJpeg(StringRef bytes) {
  JpegReader reader;
  reader.jpeg.err = jpeg_std_error(&reader.errors);
  reader.jpeg.client_data = &reader;
  reader.errors.error_exit = onJpegError;
  reader.errors.emit_message = onJpegMessage;
  readJpeg(bytes, reader);
  jpeg_destroy_decompress(&reader.jpeg);
  return reader.picture.toArray();
}
