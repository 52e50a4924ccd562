shader_dialect_library(ShaderDialectLayout
  Bindings.cpp
  LayoutOptions.cpp
  Locations.cpp
  MemoryLayout.cpp
  ProgramLayout.cpp
  RayData.cpp
  Reflection.cpp
  SystemValues.cpp
  TypeLayouts.cpp
  TypeReflection.cpp
  UsedParts.cpp
  Workgroups.cpp

  LINK
  ShaderDialectIR
  ShaderDialectSupport
)
