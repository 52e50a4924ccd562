shader_dialect_library(ShaderDialectPipelines
  Registration.cpp
  LINK
  MLIRPass
  MLIRTransforms
)
