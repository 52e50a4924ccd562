shader_dialect_library(ShaderDialectPipelines
  NamedPipelines.cpp
  Pipelines.cpp
  Registration.cpp
  LINK
  ShaderDialectAutodiff
  ShaderDialectBackends
  ShaderDialectDiagnose
  ShaderDialectIR
  ShaderDialectLegalize
  ShaderDialectLink
  ShaderDialectOptimize
  ShaderDialectSpecialize
  MLIRPass
  MLIRTransforms
)

shader_dialect_tablegen(Options.td Options.inc LLVM -gen-opt-parser-defs)
shader_dialect_library(ShaderDialectDriver
  Arguments.cpp
  CompileOptions.cpp
  Compiler.cpp
  Depfile.cpp
  Embedding.cpp
  Module.cpp
  Options.cpp
  LINK
  ShaderDialectFrontend
  ShaderDialectPipelines
  LLVMOption
)
target_include_directories(ShaderDialectDriver PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
set_source_files_properties(Options.cpp PROPERTIES
  COMPILE_DEFINITIONS SHADER_DIALECT_VERSION="${PROJECT_VERSION}")
