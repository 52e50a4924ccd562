add_subdirectory(Optimize)
