add_subdirectory(Basic)
