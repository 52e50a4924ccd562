configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

add_custom_target(ShaderDialectTestTools)
add_custom_target(check-shader-dialect
  COMMAND ${LLVM_TOOLS_BINARY_DIR}/lit -sv ${CMAKE_CURRENT_BINARY_DIR}
  COMMENT "Running the tests"
  USES_TERMINAL)
add_dependencies(check-shader-dialect ShaderDialectTestTools)
add_dependencies(ShaderDialectTestTools
  shader-lsp
  shader-opt
  shader-run
  shader-translate
  ShaderDialectCUDATests
  ShaderDialectUnitTests
)
if(SHADER_DIALECT_PYTHON)
  add_dependencies(ShaderDialectTestTools ShaderDialectPython)
endif()

# A test builds these in a project of their own. This tells clang-tidy their flags.
add_library(ShaderDialectOutsideSources OBJECT EXCLUDE_FROM_ALL)
shader_dialect_configure(ShaderDialectOutsideSources PRIVATE
  Install/Inputs/app/Embed.cpp Install/Inputs/app/ReportLoops.cpp)
