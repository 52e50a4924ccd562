shader_dialect_tool(shader-opt PLUGINS
  shader-opt.cpp
  LINK
  ShaderDialectPipelines
  MLIROptLib
  LLVMRemarks
)
