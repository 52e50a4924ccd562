shader_dialect_tool(ShaderDialectUnitTests
  ${PROJECT_SOURCE_DIR}/cmake/Precompiled/Empty.cpp
  LINK
  GTest::gtest_main
)
set_target_properties(ShaderDialectUnitTests PROPERTIES
  EXCLUDE_FROM_ALL ON
  RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
