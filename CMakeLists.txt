cmake_minimum_required(VERSION 3.25)

# Unless told otherwise, use the compiler that built MLIR. It is also the faster
# one on MLIR's headers. A wheel's build always has a CXX: the one that built Python.
if(NOT CMAKE_CXX_COMPILER AND (SKBUILD OR NOT DEFINED ENV{CXX}) AND NOT CMAKE_TOOLCHAIN_FILE)
  find_program(SHADER_DIALECT_CLANG clang++-22)
  if(SHADER_DIALECT_CLANG)
    set(CMAKE_CXX_COMPILER ${SHADER_DIALECT_CLANG})
  endif()
endif()
set(CMAKE_USER_MAKE_RULES_OVERRIDE ${CMAKE_CURRENT_LIST_DIR}/cmake/DefaultFlags.cmake)

project(ShaderDialect VERSION 0.2.0 LANGUAGES C CXX
  DESCRIPTION "A compiler for the Slang shading language, built on MLIR")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

# Most of a file's compile time, and of clang-tidy's, goes to MLIR's headers, so
# files share it in batches. A debug build, which is for editing, does not.
if(NOT DEFINED CMAKE_UNITY_BUILD AND CMAKE_BUILD_TYPE MATCHES "^(Release)?$")
  set(CMAKE_UNITY_BUILD ON)
endif()
if(NOT DEFINED CMAKE_UNITY_BUILD_BATCH_SIZE)
  set(CMAKE_UNITY_BUILD_BATCH_SIZE 16)
endif()

option(SHADER_DIALECT_WERROR "Treat compiler warnings as errors" OFF)
option(SHADER_DIALECT_RUNTIME "Build shader-run and the devices, which need Vulkan's headers" ${PROJECT_IS_TOP_LEVEL})
include(CMakeDependentOption)
cmake_dependent_option(SHADER_DIALECT_TESTS "Configure the tests" ${PROJECT_IS_TOP_LEVEL}
  SHADER_DIALECT_RUNTIME OFF)
cmake_dependent_option(SHADER_DIALECT_PYTHON "Build the Python package" OFF
  SHADER_DIALECT_RUNTIME OFF)
option(SHADER_DIALECT_INSTALL "Add install and package rules" ${PROJECT_IS_TOP_LEVEL})
option(SHADER_DIALECT_SANITIZE "Build with ASan and UBSan, and build the fuzzers" OFF)

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
include(Dependencies)
include(AddShaderDialect)
include(AddShaders)

add_subdirectory(include/ShaderDialect)
add_subdirectory(lib)
add_subdirectory(tools)
if(SHADER_DIALECT_PYTHON)
  add_subdirectory(python)
endif()
if(SHADER_DIALECT_TESTS)
  add_subdirectory(unittests)
  add_subdirectory(test)
  add_subdirectory(fuzz)
endif()
if(SHADER_DIALECT_INSTALL)
  include(Install)
endif()
if(PROJECT_IS_TOP_LEVEL)
  include(ReferenceDocs)
endif()
