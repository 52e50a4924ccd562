// Quotes text for the C-like languages that the compiler writes.

#ifndef SHADERDIALECT_SUPPORT_STRINGLITERAL_H
#define SHADERDIALECT_SUPPORT_STRINGLITERAL_H

#include "llvm/Support/raw_ostream.h"

namespace shader {

/// `text` as a string literal on one line of ASCII.
inline std::string getStringLiteral(llvm::StringRef text) {
  std::string literal = "\"";
  llvm::raw_string_ostream(literal).write_escaped(text) << '"';
  return literal;
}

} // namespace shader

#endif // SHADERDIALECT_SUPPORT_STRINGLITERAL_H
