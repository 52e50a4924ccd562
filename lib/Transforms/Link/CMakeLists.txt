shader_dialect_library(ShaderDialectLink
  Link.cpp
  LowerSmallFloats.cpp
  ReplaceDoubleIntrinsics.cpp
  Routines.cpp

  LINK
  ShaderDialectFrontend
  ShaderDialectIR
  ShaderDialectLegalize
  ShaderDialectOptimize
  ShaderDialectSpecialize
  ShaderDialectSupport
  MLIRPass
)
