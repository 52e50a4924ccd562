shader_dialect_library(ShaderDialectLink
  Link.cpp

  LINK
  ShaderDialectIR
  ShaderDialectSupport
  MLIRPass
)
