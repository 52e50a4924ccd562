add_subdirectory(Conversion)
add_subdirectory(Dialect)
add_subdirectory(Dialect/SPIRVExtras)
add_subdirectory(Transforms)
