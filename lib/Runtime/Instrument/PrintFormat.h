// The format of one call of `printf`, which the host applies to logged words.

#ifndef SHADERDIALECT_LIB_RUNTIME_INSTRUMENT_PRINTFORMAT_H
#define SHADERDIALECT_LIB_RUNTIME_INSTRUMENT_PRINTFORMAT_H

#include "ShaderDialect/Runtime/Array.h"
#include "ShaderDialect/Support/PrintFormat.h"

#include "llvm/Support/Error.h"

namespace shader::runtime {

class PrintFormat {
public:
  /// Numbers, each in whole words of the log; or else a string.
  struct Argument {
    llvm::SmallVector<ScalarType> scalars;
    std::string text;
  };

  static llvm::Expected<PrintFormat> parse(llvm::StringRef format,
                                           std::vector<Argument> arguments);

  /// Prints one call, and removes its arguments from the front of `words`.
  void print(llvm::ArrayRef<uint32_t> &words, llvm::raw_ostream &os) const;

private:
  std::vector<PrintPiece> pieces;
  std::vector<Argument> arguments;
  size_t numWords = 0;
};

} // namespace shader::runtime

#endif // SHADERDIALECT_LIB_RUNTIME_INSTRUMENT_PRINTFORMAT_H
