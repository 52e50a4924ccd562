shader_dialect_tablegen(Passes.td Passes.h.inc -gen-pass-decls -name Autodiff)
