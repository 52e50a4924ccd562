shader_dialect_library(ShaderDialectDiagnose
  CheckAssertions.cpp
  CheckCapabilities.cpp
  CheckDerivatives.cpp
  CheckInitialization.cpp
  CheckInterfaceValues.cpp
  CheckRecursion.cpp
  CheckReturns.cpp
  CheckSpreadMatrices.cpp
  DerivativeTaint.cpp
  ForwardFlow.cpp

  LINK
  ShaderDialectIR
  ShaderDialectSupport
  MLIRPass
)
