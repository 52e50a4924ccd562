shader_dialect_tool(shader-opt PLUGINS
  shader-opt.cpp
  UpgradeOnLoad.cpp
  LINK
  ShaderDialectPipelines
  ShaderDialectSupport
  MLIROptLib
)

# A pass plugin may call parts of these libraries that no pass of ours does.
target_link_options(shader-opt PRIVATE
  "LINKER:--whole-archive,$<TARGET_FILE:MLIRIR>,$<TARGET_FILE:MLIRTransformUtils>,--no-whole-archive")
