add_subdirectory(Driver)
add_subdirectory(Frontend)
