shader_dialect_library(ShaderDialectParse NO_MLIR
  Lookahead.cpp
  ParseAggregate.cpp
  ParseCallable.cpp
  ParseDecl.cpp
  ParseExpr.cpp
  ParseGenerics.cpp
  ParseModifiers.cpp
  ParsePrimary.cpp
  ParseStmt.cpp
  ParseType.cpp
  ParseVariable.cpp
  Parser.cpp
  TokenCursor.cpp
  LINK
  ShaderDialectAST
  ShaderDialectLex
)
