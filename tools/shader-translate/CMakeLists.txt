shader_dialect_tool(shader-translate NO_MLIR
  shader-translate.cpp
  LINK
  ShaderDialectDriver
  ShaderDialectSupport
)
