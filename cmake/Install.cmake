# The rules for `cmake --install`, and the archive and .deb made from them.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(tools shader-lsp shader-opt shader-translate)
if(SHADER_DIALECT_RUNTIME)
  list(APPEND tools shader-run)
endif()
install(TARGETS ${tools} EXPORT ShaderDialectTools)

# Data files and bindings by name serve shader-run alone.
get_property(libraries GLOBAL PROPERTY SHADER_DIALECT_LIBRARIES)
list(REMOVE_ITEM libraries ShaderDialectRuntime)
install(TARGETS ShaderDialectHeaders ${libraries} EXPORT ShaderDialectLibraries
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/ShaderDialect ${PROJECT_BINARY_DIR}/include/ShaderDialect
  TYPE INCLUDE
  FILES_MATCHING REGEX "\\.(h|def|inc|td)$"
  PATTERN CMakeFiles EXCLUDE
  REGEX "/Runtime/(Bindings|DataFiles|Session)\\.h$" EXCLUDE)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/ShaderDialect)
install(EXPORT ShaderDialectTools NAMESPACE ShaderDialect:: DESTINATION ${package_dir})
install(EXPORT ShaderDialectLibraries NAMESPACE ShaderDialect:: DESTINATION ${package_dir})
write_basic_package_version_file(ShaderDialectConfigVersion.cmake
  COMPATIBILITY SameMajorVersion)
install(FILES
  cmake/AddShaders.cmake
  cmake/ShaderDialectConfig.cmake
  cmake/StaticMLIR.cmake
  ${PROJECT_BINARY_DIR}/ShaderDialectConfigVersion.cmake
  DESTINATION ${package_dir})

install(DIRECTORY examples DESTINATION ${CMAKE_INSTALL_DATADIR}/ShaderDialect)
install(DIRECTORY docs TYPE DOC)
install(FILES CHANGELOG.md LICENSE README.md TYPE DOC)

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_NAME shader-dialect)
set(CPACK_PACKAGE_VENDOR ShaderDialect)
set(CPACK_PACKAGE_CONTACT "The ShaderDialect project")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
  "mesa-vulkan-drivers | vulkan-icd, glslang-tools, spirv-tools")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libmlir-22-dev, llvm-22-dev")
include(CPack)
