shader_dialect_library(ShaderDialectDiagnose
  CheckAssertions.cpp
  CheckCapabilities.cpp
  CheckDerivatives.cpp
  CheckInitialization.cpp
  CheckRecursion.cpp
  CheckReturns.cpp
  DerivativeTaint.cpp
  ForwardFlow.cpp

  LINK
  ShaderDialectIR
  ShaderDialectSupport
  MLIRPass
)
