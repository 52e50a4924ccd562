if(NOT SHADER_DIALECT_SANITIZE)
  # Every build compiles these, so that they keep up with the code that they call.
  add_library(ShaderDialectFuzzers OBJECT EXCLUDE_FROM_ALL)
  shader_dialect_configure(ShaderDialectFuzzers PRIVATE
    FrontendFuzzer.cpp NpyFuzzer.cpp SanitizerDefaults.cpp SourceMutator.cpp)
  set_target_properties(ShaderDialectFuzzers PROPERTIES UNITY_BUILD OFF)
  add_dependencies(ShaderDialectTestTools ShaderDialectFuzzers)
  return()
endif()

function(add_fuzzer name)
  shader_dialect_tool(${name}-fuzzer ${ARGN})
  target_link_options(${name}-fuzzer PRIVATE -fsanitize=fuzzer)
endfunction()

add_fuzzer(frontend FrontendFuzzer.cpp SourceMutator.cpp LINK ShaderDialectDriver)
add_fuzzer(npy NO_MLIR NpyFuzzer.cpp LINK ShaderDialectRuntime)
