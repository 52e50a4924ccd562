add_subdirectory(Basic)
add_subdirectory(Lex)
