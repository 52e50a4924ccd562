shader_dialect_library(ShaderDialectEmitSL
  Ops.cpp
  LINK
  ShaderDialectIR
  MLIREmitCDialect
)
