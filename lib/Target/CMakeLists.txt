add_subdirectory(SPIRV)
add_subdirectory(Text)
