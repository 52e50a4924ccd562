shader_dialect_library(ShaderDialectTargetText
  Declarations.cpp
  Expressions.cpp
  Lines.cpp
  Statements.cpp
  LINK
  ShaderDialectEmitSL
)
