shader_dialect_tool(embed-stdlib NO_MLIR EmbedStdlib.cpp LINK ShaderDialectParse)
set_target_properties(embed-stdlib PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

set(stdlib ${PROJECT_SOURCE_DIR}/stdlib)
file(GLOB core_files CONFIGURE_DEPENDS ${stdlib}/*.slang)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${stdlib}/*.slangh)
file(GLOB modules CONFIGURE_DEPENDS ${stdlib}/modules/*.slang)
set(generated EmbeddedLibrary.cpp EmbeddedSources.cpp)
list(TRANSFORM generated PREPEND ${CMAKE_CURRENT_BINARY_DIR}/)
add_custom_command(OUTPUT ${generated}
  COMMAND embed-stdlib ${generated} ${core_files} --modules ${modules}
  DEPENDS embed-stdlib ${core_files} ${headers} ${modules}
  COMMENT "Embedding the standard library"
  VERBATIM)

shader_dialect_library(ShaderDialectModules NO_MLIR
  CoreLibrary.cpp
  LibrarySources.cpp
  Loader.cpp
  Program.cpp
  ${generated}
  LINK
  ShaderDialectCheck
  ShaderDialectParse
)
target_include_directories(ShaderDialectModules PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
# clang-tidy must be able to read each batch before anything is built, and only
# the language server links the library's sources.
set_source_files_properties(${generated} LibrarySources.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
