shader_dialect_tablegen(Ops.td Ops.h.inc -gen-op-decls)
shader_dialect_tablegen(Ops.td Ops.cpp.inc -gen-op-defs)
