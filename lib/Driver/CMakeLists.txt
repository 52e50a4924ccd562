shader_dialect_library(ShaderDialectPipelines
  NamedPipelines.cpp
  Pipelines.cpp
  Registration.cpp
  LINK
  ShaderDialectAutodiff
  ShaderDialectDiagnose
  ShaderDialectIR
  ShaderDialectLegalize
  ShaderDialectLink
  ShaderDialectOptimize
  ShaderDialectSpecialize
  ShaderDialectToEmitC
  ShaderDialectToSPIRV
  MLIRPass
  MLIRTransforms
)

shader_dialect_tablegen(Options.td Options.inc LLVM -gen-opt-parser-defs)
shader_dialect_library(ShaderDialectDriver
  Arguments.cpp
  CompileOptions.cpp
  Compiler.cpp
  Depfile.cpp
  Emit.cpp
  Options.cpp
  LINK
  ShaderDialectFrontend
  ShaderDialectPipelines
  ShaderDialectTargetSPIRV
  ShaderDialectTargetText
  LLVMOption
  MLIRParser
)
target_include_directories(ShaderDialectDriver PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
set_source_files_properties(Options.cpp PROPERTIES
  COMPILE_DEFINITIONS SHADER_DIALECT_VERSION="${PROJECT_VERSION}")
