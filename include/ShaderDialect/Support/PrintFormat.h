// The formats that `printf` takes: C's conversions, and Vulkan's `%v3f` and
// `%ul`. An argument's own type gives its size and its number of components.

#ifndef SHADERDIALECT_SUPPORT_PRINTFORMAT_H
#define SHADERDIALECT_SUPPORT_PRINTFORMAT_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace shader {

struct PrintedType {
  enum Kind : uint8_t { Integer, Real, String } kind;
  std::string name;
};

/// Text, and then the next argument unless `conversion` is zero.
struct PrintPiece {
  std::string text;
  /// The `%`, flags, width and precision.
  std::string options;
  char conversion = 0;

  bool showsReal() const {
    return llvm::StringRef("aAeEfFgG").contains(conversion);
  }
};

/// Fails if a conversion is malformed, or has no argument that it can show.
llvm::Expected<std::vector<PrintPiece>>
splitPrintFormat(llvm::StringRef format, llvm::ArrayRef<PrintedType> arguments);

} // namespace shader

#endif // SHADERDIALECT_SUPPORT_PRINTFORMAT_H
