shader_dialect_tablegen(Options.td Options.inc LLVM -gen-opt-parser-defs)
shader_dialect_tool(shader-run
  Execute.cpp
  Gradient/Check.cpp
  Gradient/FiniteDifference.cpp
  Gradient/Harness.cpp
  Gradient/Signature.cpp
  Job.cpp
  Results.cpp
  Shaders.cpp
  shader-run.cpp
  LINK
  ShaderDialectDriver
  ShaderDialectIR
  ShaderDialectRuntime
  ShaderDialectSupport
)
target_include_directories(shader-run PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
