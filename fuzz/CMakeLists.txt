function(add_fuzzer name)
  shader_dialect_tool(${name}-fuzzer NO_MLIR ${ARGN})
  target_link_options(${name}-fuzzer PRIVATE -fsanitize=fuzzer)
endfunction()

add_fuzzer(npy NpyFuzzer.cpp LINK ShaderDialectRuntime)
