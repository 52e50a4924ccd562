function(add_fuzzer name)
  shader_dialect_tool(${name}-fuzzer ${ARGN})
  target_link_options(${name}-fuzzer PRIVATE -fsanitize=fuzzer)
endfunction()

add_fuzzer(frontend FrontendFuzzer.cpp LINK ShaderDialectDriver)
add_fuzzer(npy NO_MLIR NpyFuzzer.cpp LINK ShaderDialectRuntime)
