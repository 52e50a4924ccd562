shader_dialect_tool(ShaderDialectUnitTests
  Dialect/InterfacesTest.cpp
  Driver/CompilerTest.cpp
  Driver/ModuleTest.cpp
  Frontend/CoreLibraryTest.cpp
  Runtime/DeviceTest.cpp
  Runtime/NpyTest.cpp
  Runtime/TextureTest.cpp
  LINK
  ShaderDialectDriver
  ShaderDialectRuntime
  GTest::gtest_main
)

# Linking it makes this the library that the runtime then asks for by name.
add_library(ShaderDialectMockCUDA SHARED EXCLUDE_FROM_ALL Runtime/MockCUDA/MockCUDA.cpp)
set_target_properties(ShaderDialectMockCUDA PROPERTIES OUTPUT_NAME cuda SOVERSION 1)
shader_dialect_tool(ShaderDialectCUDATests NO_MLIR Runtime/MockCUDA/CUDATest.cpp
  LINK ShaderDialectDevice ShaderDialectMockCUDA GTest::gtest_main)

set_target_properties(ShaderDialectCUDATests ShaderDialectUnitTests PROPERTIES
  EXCLUDE_FROM_ALL ON
  RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
