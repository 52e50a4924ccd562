add_subdirectory(Diagnose)
add_subdirectory(Link)
add_subdirectory(Optimize)
add_subdirectory(Specialize)
