# A project that uses everything ShaderDialect offers to others.

cmake_minimum_required(VERSION 3.25)
project(App CXX)

if(SHADER_DIALECT_URL)
  include(FetchContent)
  FetchContent_Declare(ShaderDialect GIT_REPOSITORY ${SHADER_DIALECT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(ShaderDialect)
else()
  find_package(ShaderDialect 0.1 REQUIRED COMPONENTS Libraries)
endif()

shader_dialect_add_shaders(binaries shaders/fill.slang
  INCLUDE_DIRECTORIES include DEFINITIONS OFFSET=1 REFLECTION)
shader_dialect_add_shaders(texts shaders/fill.slang
  TARGET glsl ENTRY fill OUTPUT_DIRECTORY glsl
  INCLUDE_DIRECTORIES include DEFINITIONS OFFSET=2)

add_executable(embed Embed.cpp)
target_link_libraries(embed PRIVATE ShaderDialect::Driver)

add_library(ReportLoops MODULE ReportLoops.cpp)
target_link_libraries(ReportLoops PRIVATE ShaderDialect::Headers)
