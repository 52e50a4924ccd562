shader_dialect_library(ShaderDialectAST NO_MLIR
  ASTContext.cpp
  Builtins.cpp
  Decl.cpp
  Integers.cpp
  Spelling.cpp
  Traversal.cpp
  Val.cpp

  LINK
  ShaderDialectSupport
)
