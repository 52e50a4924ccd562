shader_dialect_tool(embed-stdlib NO_MLIR EmbedStdlib.cpp LINK ShaderDialectParse)
set_target_properties(embed-stdlib PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

set(stdlib ${PROJECT_SOURCE_DIR}/stdlib)
file(GLOB core_files CONFIGURE_DEPENDS ${stdlib}/*.slang)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${stdlib}/*.slangh)
file(GLOB modules CONFIGURE_DEPENDS ${stdlib}/modules/*.slang)
add_custom_command(OUTPUT EmbeddedLibrary.cpp
  COMMAND embed-stdlib EmbeddedLibrary.cpp ${core_files} --modules ${modules}
  DEPENDS embed-stdlib ${core_files} ${headers} ${modules}
  COMMENT "Embedding the standard library"
  VERBATIM)

shader_dialect_library(ShaderDialectModules NO_MLIR
  CoreLibrary.cpp
  Loader.cpp
  Program.cpp
  ${CMAKE_CURRENT_BINARY_DIR}/EmbeddedLibrary.cpp
  LINK
  ShaderDialectCheck
  ShaderDialectParse
)
target_include_directories(ShaderDialectModules PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
# clang-tidy must be able to read each batch before anything is built.
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/EmbeddedLibrary.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
