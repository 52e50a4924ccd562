shader_dialect_library(ShaderDialectSPIRVExtras
  Instructions.cpp
  Ops.cpp
  LINK
  MLIRSPIRVDialect
  $<BUILD_INTERFACE:SPIRV-Headers::SPIRV-Headers>
)
