get_target_property(headers SPIRV-Headers::SPIRV-Headers INTERFACE_INCLUDE_DIRECTORIES)
set(grammars spirv.core.grammar.json extinst.glsl.std.450.grammar.json)
list(TRANSFORM grammars PREPEND ${headers}/spirv/unified1/)
list(APPEND grammars ${CMAKE_CURRENT_SOURCE_DIR}/NewerGrammar.txt)
set(script ${CMAKE_CURRENT_SOURCE_DIR}/tabulate_grammar.py)
add_custom_command(OUTPUT Grammar.inc
  COMMAND Python3::Interpreter ${script} ${grammars} Grammar.inc
  DEPENDS ${script} ${grammars}
  VERBATIM)
add_custom_target(ShaderDialectGrammar DEPENDS Grammar.inc)
add_dependencies(ShaderDialectGenerated ShaderDialectGrammar)

shader_dialect_library(ShaderDialectSPIRVGrammar NO_MLIR Grammar.cpp)
add_dependencies(ShaderDialectSPIRVGrammar ShaderDialectGrammar)
target_include_directories(ShaderDialectSPIRVGrammar PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

shader_dialect_library(ShaderDialectSPIRVExtras
  Ops.cpp
  LINK
  ShaderDialectSPIRVGrammar
  MLIRSPIRVDialect
  $<BUILD_INTERFACE:SPIRV-Headers::SPIRV-Headers>
)
