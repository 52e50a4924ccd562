# What find_package(ShaderDialect) reads. The tools need nothing else. The
# libraries are defined where MLIR and SPIRV-Tools are present, and
# `COMPONENTS Libraries` insists on them.

include(${CMAKE_CURRENT_LIST_DIR}/ShaderDialectTools.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/AddShaders.cmake)

set(ShaderDialect_Libraries_FOUND FALSE)
get_property(_shader_dialect_languages GLOBAL PROPERTY ENABLED_LANGUAGES)
if(_shader_dialect_languages MATCHES CXX)
  # LLVM's package probes the system with the C compiler.
  enable_language(C)
  include(${CMAKE_CURRENT_LIST_DIR}/StaticMLIR.cmake)
  find_package(SPIRV-Tools QUIET NO_SYSTEM_ENVIRONMENT_PATH)
  if(MLIR_FOUND AND SPIRV-Tools_FOUND)
    include(${CMAKE_CURRENT_LIST_DIR}/ShaderDialectLibraries.cmake)
    set(ShaderDialect_Libraries_FOUND TRUE)
  endif()
endif()
unset(_shader_dialect_languages)

if(ShaderDialect_FIND_REQUIRED_Libraries AND NOT ShaderDialect_Libraries_FOUND)
  set(ShaderDialect_FOUND FALSE)
  set(ShaderDialect_NOT_FOUND_MESSAGE
    "The libraries need a C++ project, libmlir-22-dev, llvm-22-dev and spirv-tools.")
endif()
