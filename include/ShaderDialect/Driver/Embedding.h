// Writes compiled code as an array in a C header.

#ifndef SHADERDIALECT_DRIVER_EMBEDDING_H
#define SHADERDIALECT_DRIVER_EMBEDDING_H

#include "llvm/ADT/StringRef.h"

#include <string>

namespace shader {

struct Embedding {
  enum class Style : uint8_t {
    None,
    /// A string for text, and 32-bit words for a binary.
    Natural,
    String,
    U8,
    U16,
    U32,
    U64,
  };

  Style style = Style::None;
  std::string name = "data";

  explicit operator bool() const { return style != Style::None; }
  /// Defines the array `name`, and `name_sizeInBytes`.
  std::string format(llvm::StringRef code, bool isText) const;
};

} // namespace shader

#endif // SHADERDIALECT_DRIVER_EMBEDDING_H
