// Makes the source's bytes fit the outputs that hold only Unicode.

#ifndef SHADERDIALECT_SUPPORT_UNICODE_H
#define SHADERDIALECT_SUPPORT_UNICODE_H

#include "llvm/Support/JSON.h"

namespace shader {

/// `text`, with U+FFFD for each byte that is not UTF-8.
inline std::string toUTF8(llvm::StringRef text) {
  return llvm::json::isUTF8(text) ? text.str() : llvm::json::fixUTF8(text);
}

} // namespace shader

#endif // SHADERDIALECT_SUPPORT_UNICODE_H
