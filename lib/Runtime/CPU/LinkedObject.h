// An ELF object, linked into this process.

#ifndef SHADERDIALECT_LIB_RUNTIME_CPU_LINKEDOBJECT_H
#define SHADERDIALECT_LIB_RUNTIME_CPU_LINKEDOBJECT_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <memory>

namespace shader::runtime {

struct LinkedObject {
  /// Links `object` against the C library, and finds the function `symbol`.
  static llvm::Expected<LinkedObject> link(llvm::StringRef object,
                                           llvm::StringRef symbol);

  void *function = nullptr;
  /// No call needs more, since shaders do not recurse.
  uint64_t stackSize = 0;
  /// Keeps the code and its data mapped.
  std::shared_ptr<void> memory;
};

} // namespace shader::runtime

#endif // SHADERDIALECT_LIB_RUNTIME_CPU_LINKEDOBJECT_H
