shader_dialect_library(ShaderDialectPrepare
  ExpandOperations.cpp
  LegalForm.cpp
  LowerShapes.cpp
  LINK
  ShaderDialectIR
  MLIRPass
)
