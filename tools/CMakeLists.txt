add_subdirectory(shader-opt)
