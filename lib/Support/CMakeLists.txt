shader_dialect_library(ShaderDialectSupport NO_MLIR
  Capabilities.cpp
  OutputFiles.cpp
  Target.cpp
)
