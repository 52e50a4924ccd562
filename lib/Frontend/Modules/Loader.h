// Parses the inputs, and follows `__include` and `import` to the other files.

#ifndef SHADERDIALECT_LIB_FRONTEND_MODULES_LOADER_H
#define SHADERDIALECT_LIB_FRONTEND_MODULES_LOADER_H

#include "ShaderDialect/Frontend/Modules/CoreLibrary.h"

namespace shader::frontend {

/// Returns the inputs' module, then the others in the order of their first
/// import. If that reports an error, so do the syntax errors in function
/// bodies, since nothing will be checked.
SmallVector<ModuleDecl *> loadModules(ASTContext &ast, CoreLibrary &core,
                                      const SourceContext &context);

} // namespace shader::frontend

#endif // SHADERDIALECT_LIB_FRONTEND_MODULES_LOADER_H
