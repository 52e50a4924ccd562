shader_dialect_tablegen(Options.td Options.inc LLVM -gen-opt-parser-defs)
shader_dialect_tool(shader-run
  Execute.cpp
  Gradient/Check.cpp
  Gradient/FiniteDifference.cpp
  Gradient/GradientBuffers.cpp
  Gradient/Harness.cpp
  Gradient/Judge.cpp
  Gradient/Measurements.cpp
  Gradient/Runner.cpp
  Gradient/Signature.cpp
  Gradient/WithMemory.cpp
  Job.cpp
  Results.cpp
  Shaders.cpp
  SourceTypes.cpp
  Steps.cpp
  Targets.cpp
  shader-run.cpp
  LINK
  ShaderDialectDriver
  ShaderDialectIR
  ShaderDialectRuntime
  ShaderDialectSupport
)
target_include_directories(shader-run PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
