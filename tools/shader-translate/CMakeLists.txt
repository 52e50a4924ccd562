shader_dialect_tool(shader-translate NO_MLIR STATIC
  shader-translate.cpp
  LINK
  ShaderDialectDriver
  ShaderDialectSupport
)
set(script ${CMAKE_CURRENT_SOURCE_DIR}/DeferConstructors.ld)
target_link_options(shader-translate PRIVATE LINKER:-T,${script})
set_target_properties(shader-translate PROPERTIES LINK_DEPENDS ${script})
