add_subdirectory(LLVM)
add_subdirectory(SPIRV)
add_subdirectory(Text)
