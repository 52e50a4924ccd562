shader_dialect_tablegen(Dialect.td Dialect.h.inc -gen-dialect-decls)
shader_dialect_tablegen(Dialect.td Dialect.cpp.inc -gen-dialect-defs)
shader_dialect_tablegen(Enums.td Enums.h.inc -gen-enum-decls)
shader_dialect_tablegen(Enums.td Enums.cpp.inc -gen-enum-defs)
shader_dialect_tablegen(Attributes.td Attributes.h.inc -gen-attrdef-decls)
shader_dialect_tablegen(Attributes.td Attributes.cpp.inc -gen-attrdef-defs)
shader_dialect_tablegen(Interfaces.td Interfaces.h.inc -gen-op-interface-decls)
shader_dialect_tablegen(Interfaces.td Interfaces.cpp.inc -gen-op-interface-defs)
shader_dialect_tablegen(Types.td Types.h.inc -gen-typedef-decls)
shader_dialect_tablegen(Types.td Types.cpp.inc -gen-typedef-defs)
shader_dialect_tablegen(Intrinsics.td Intrinsics.inc LLVM -gen-searchable-tables)

foreach(topic
    Aggregate
    Arithmetic
    Autodiff
    Control
    Generic
    Memory
    Product
    Ray
    Resource
    Structure
    Target
    Texture
  )
  shader_dialect_tablegen(${topic}Ops.td ${topic}Ops.h.inc -gen-op-decls)
  shader_dialect_tablegen(${topic}Ops.td ${topic}Ops.cpp.inc -gen-op-defs)
endforeach()
