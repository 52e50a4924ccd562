shader_dialect_library(ShaderDialectBasic NO_MLIR
  Diagnostics.cpp
  Identifier.cpp
  SourceManager.cpp
)
