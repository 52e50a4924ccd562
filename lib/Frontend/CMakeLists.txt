add_subdirectory(Basic)
add_subdirectory(Lex)
add_subdirectory(AST)
add_subdirectory(Parse)
