shader_dialect_tool(shader-opt
  shader-opt.cpp
  LINK
  ShaderDialectPipelines
  MLIROptLib
  LLVMRemarks
)
