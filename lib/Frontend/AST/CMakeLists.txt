shader_dialect_library(ShaderDialectAST NO_MLIR
  ASTContext.cpp
  Builtins.cpp
  Decl.cpp
  Integers.cpp
  Traversal.cpp
  Val.cpp
)
