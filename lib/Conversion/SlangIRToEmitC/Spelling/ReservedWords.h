// The words that HLSL and GLSL keep for themselves.

#ifndef SHADERDIALECT_LIB_CONVERSION_SLANGIRTOEMITC_SPELLING_RESERVEDWORDS_H
#define SHADERDIALECT_LIB_CONVERSION_SLANGIRTOEMITC_SPELLING_RESERVEDWORDS_H

#include "ShaderDialect/Support/Target.h"

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/StringSet.h"

namespace mlir::slangir::to_emitc {

class ReservedWords {
public:
  explicit ReservedWords(shader::Target target);

  /// A keyword or a built-in type, which nothing may be called.
  bool isKeyword(StringRef name) const;
  /// A built-in function, which only a field may be called.
  bool isFunction(StringRef name) const;

private:
  shader::Target target;
  llvm::StringSet<> keywords, functions;
};

} // namespace mlir::slangir::to_emitc

#endif // SHADERDIALECT_LIB_CONVERSION_SLANGIRTOEMITC_SPELLING_RESERVEDWORDS_H
