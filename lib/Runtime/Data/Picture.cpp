// Holds the pixels of a picture while a library decodes it.

#include "Picture.h"

using namespace llvm;
using namespace shader::runtime;

bool Picture::allocate() {
  // Keeps a small file that claims a huge size from exhausting memory.
  constexpr uint64_t maxPixels = 1 << 26;
  if (uint64_t{width} * height > maxPixels) {
    failure =
        "the picture has more than " + std::to_string(maxPixels) + " pixels";
    return false;
  }
  pixels.resize(height * getRowSize());
  return true;
}

Expected<Array> Picture::toArray() const {
  if (!failure.empty())
    return createStringError(failure);
  Array array;
  array.columns.assign(channels, getChannelType());
  array.shape = {height, width};
  array.values.reserve(pixels.size() / bytes);
  for (size_t offset = 0; offset < pixels.size(); offset += bytes)
    array.values.push_back(getChannelType().load(&pixels[offset]));
  return array;
}
