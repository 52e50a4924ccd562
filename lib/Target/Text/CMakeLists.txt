shader_dialect_library(ShaderDialectTargetText
  Expressions.cpp
  Lines.cpp
  Statements.cpp
  LINK
  ShaderDialectEmitSL
)
