shader_dialect_library(ShaderDialectLink
  Link.cpp

  LINK
  ShaderDialectIR
  MLIRPass
)
