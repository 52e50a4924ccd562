add_subdirectory(Driver)
