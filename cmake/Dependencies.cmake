# Finds the libraries that this project uses besides MLIR, and names the Debian
# package of each one that is missing.

macro(shader_dialect_require name debian_package)
  find_package(${name} QUIET)
  if(NOT ${name}_FOUND)
    message(FATAL_ERROR "${name} is missing. Install ${debian_package}.")
  endif()
endmacro()

shader_dialect_require(SPIRV-Tools spirv-tools)
if(SHADER_DIALECT_RUNTIME)
  shader_dialect_require(SPIRV-Headers spirv-headers)
  shader_dialect_require(Vulkan libvulkan-dev)
  shader_dialect_require(PNG libpng-dev)
endif()
if(SHADER_DIALECT_TESTS)
  shader_dialect_require(GTest libgtest-dev)
endif()
