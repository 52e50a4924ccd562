get_target_property(headers SPIRV-Headers::SPIRV-Headers INTERFACE_INCLUDE_DIRECTORIES)
set(grammars spirv.core.grammar.json extinst.glsl.std.450.grammar.json)
list(TRANSFORM grammars PREPEND ${headers}/spirv/unified1/)
set(script ${CMAKE_CURRENT_SOURCE_DIR}/tabulate_grammar.py)
add_custom_command(OUTPUT Grammar.inc
  COMMAND Python3::Interpreter ${script} ${grammars} Grammar.inc
  DEPENDS ${script} ${grammars}
  VERBATIM)
add_custom_target(ShaderDialectGrammar DEPENDS Grammar.inc)
add_dependencies(ShaderDialectGenerated ShaderDialectGrammar)

shader_dialect_library(ShaderDialectSPIRVExtras
  Grammar.cpp
  Ops.cpp
  LINK
  MLIRSPIRVDialect
  $<BUILD_INTERFACE:SPIRV-Headers::SPIRV-Headers>
)
target_include_directories(ShaderDialectSPIRVExtras PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
