// What the readers of pictures share. Their libraries report an error by
// `longjmp`, so all that needs destroying is kept here, outside their frames.

#ifndef SHADERDIALECT_LIB_RUNTIME_DATA_PICTURE_H
#define SHADERDIALECT_LIB_RUNTIME_DATA_PICTURE_H

#include "ShaderDialect/Runtime/Array.h"

#include "llvm/Support/Error.h"

namespace shader::runtime {

struct Picture {
  uint32_t width = 0;
  uint32_t height = 0;
  unsigned channels = 0;
  /// Of one channel, which is little-endian.
  unsigned bytes = 1;
  std::string pixels;
  /// Why the library gave up.
  std::string failure;

  ScalarType getChannelType() const { return {ScalarType::Normalized, bytes}; }
  size_t getRowSize() const { return size_t{width} * channels * bytes; }
  unsigned char *getRow(size_t row) {
    return reinterpret_cast<unsigned char *>(&pixels[row * getRowSize()]);
  }

  /// Makes room for the pixels, or sets `failure`.
  bool allocate();
  /// The pixels, or `failure`.
  llvm::Expected<Array> toArray() const;
};

} // namespace shader::runtime

#endif // SHADERDIALECT_LIB_RUNTIME_DATA_PICTURE_H
