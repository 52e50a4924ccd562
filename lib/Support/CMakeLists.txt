shader_dialect_library(ShaderDialectSupport NO_MLIR
  OutputFiles.cpp
)
