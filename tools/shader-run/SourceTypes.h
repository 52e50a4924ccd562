// Reads from the compiler's reflection what SPIR-V does not tell of a resource.

#ifndef SHADERDIALECT_TOOLS_SHADERRUN_SOURCETYPES_H
#define SHADERDIALECT_TOOLS_SHADERRUN_SOURCETYPES_H

#include "ShaderDialect/Runtime/Session.h"

#include <string>
#include <vector>

namespace shader::runtime {

class SourceTypes {
public:
  /// Text that is not reflection gives no types.
  explicit SourceTypes(llvm::StringRef reflection);

  /// `name` is that of a binding.
  SourceType find(llvm::StringRef name) const;

private:
  /// Paths such as `scene.albedo`, without subscripts.
  std::vector<std::pair<std::string, SourceType>> types;
};

} // namespace shader::runtime

#endif // SHADERDIALECT_TOOLS_SHADERRUN_SOURCETYPES_H
