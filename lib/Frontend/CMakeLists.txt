add_subdirectory(Basic)
add_subdirectory(Lex)
add_subdirectory(AST)
add_subdirectory(Parse)
add_subdirectory(Check)
add_subdirectory(Modules)
add_subdirectory(IRGen)

shader_dialect_library(ShaderDialectFrontend
  Describer.cpp
  Frontend.cpp
  FrontendDiagnostics.cpp
  LINK
  ShaderDialectIRGen
)
