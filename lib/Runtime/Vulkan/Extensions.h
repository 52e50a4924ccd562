// The SPIR-V extensions that shaders may use, with what Vulkan needs for each.

#ifndef SHADERDIALECT_LIB_RUNTIME_VULKAN_EXTENSIONS_H
#define SHADERDIALECT_LIB_RUNTIME_VULKAN_EXTENSIONS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace shader::runtime {

struct Extension {
  /// Names in SPIR-V, separated by spaces.
  llvm::StringLiteral spirvNames;
  /// Empty for those that Vulkan 1.3 includes.
  llvm::StringLiteral name = "";
  /// The `sType` of its structure of features, and that one's first members.
  uint32_t structure = 0;
  llvm::StringLiteral features = "";
};

llvm::ArrayRef<Extension> getExtensions();

/// Returns null for an extension that is not in the table.
const Extension *findExtension(llvm::StringRef spirvName);

} // namespace shader::runtime

#endif // SHADERDIALECT_LIB_RUNTIME_VULKAN_EXTENSIONS_H
