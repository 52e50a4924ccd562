shader_dialect_library(ShaderDialectSupport NO_MLIR
  Capabilities.cpp
  IntegerOperators.cpp
  OutputFiles.cpp
  PrintFormat.cpp
  Stages.cpp
  Target.cpp
)
