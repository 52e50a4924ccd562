configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

add_custom_target(ShaderDialectTestTools)
add_custom_target(check-shader-dialect
  COMMAND ${LLVM_TOOLS_BINARY_DIR}/lit -sv ${CMAKE_CURRENT_BINARY_DIR}
  COMMENT "Running the tests"
  USES_TERMINAL)
add_dependencies(check-shader-dialect ShaderDialectTestTools)
add_dependencies(ShaderDialectTestTools
  shader-opt
  shader-run
  shader-translate
  ShaderDialectUnitTests
)
