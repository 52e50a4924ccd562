shader_dialect_library(ShaderDialectLink
  EmulateTextures.cpp
  Link.cpp
  LowerSmallFloats.cpp
  ReplaceIntrinsics.cpp
  Routines.cpp
  SeparateStages.cpp
  TranslateTargetCode.cpp

  LINK
  ShaderDialectFrontend
  ShaderDialectIR
  ShaderDialectLegalize
  ShaderDialectOptimize
  ShaderDialectSpecialize
  ShaderDialectSupport
  MLIRPass
)
