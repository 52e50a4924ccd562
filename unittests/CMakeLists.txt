shader_dialect_tool(ShaderDialectUnitTests
  Dialect/InterfacesTest.cpp
  Driver/CompilerTest.cpp
  Driver/ModuleTest.cpp
  Frontend/CoreLibraryTest.cpp
  Runtime/NpyTest.cpp
  LINK
  ShaderDialectDriver
  ShaderDialectRuntime
  GTest::gtest_main
)
set_target_properties(ShaderDialectUnitTests PROPERTIES
  EXCLUDE_FROM_ALL ON
  RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
