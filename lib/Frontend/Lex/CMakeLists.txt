shader_dialect_library(ShaderDialectLex NO_MLIR
  Condition.cpp
  DiagnosticPrinter.cpp
  Directive.cpp
  Lexer.cpp
  Literals.cpp
  Macros.cpp
  Precedence.cpp
  Preprocessor.cpp
  SourceContext.cpp
  Token.cpp
  WarningPragma.cpp
  LINK
  ShaderDialectBasic
)
