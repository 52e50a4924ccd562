shader_dialect_library(ShaderDialectSupport NO_MLIR
  Capabilities.cpp
  OutputFiles.cpp
  Stages.cpp
  Target.cpp
)
