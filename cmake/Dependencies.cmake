# Finds the libraries that this project uses, and names the Debian package of
# each one that is missing.

# A project that adds this one as a subdirectory links against them too.
set(CMAKE_FIND_PACKAGE_TARGETS_GLOBAL ON)
# A conda environment that is on the PATH for its validators also has libraries,
# but not the static ones.
set(CMAKE_FIND_USE_SYSTEM_ENVIRONMENT_PATH OFF)

include(StaticMLIR)
if(NOT MLIR_FOUND)
  message(FATAL_ERROR
    "MLIR 22 is missing. Install libmlir-22-dev, mlir-22-tools and llvm-22-dev, "
    "or set MLIR_DIR.")
endif()

macro(shader_dialect_require name debian_package)
  find_package(${name} QUIET)
  if(NOT ${name}_FOUND)
    message(FATAL_ERROR "${name} is missing. Install ${debian_package}.")
  endif()
endmacro()

shader_dialect_require(Python3 python3)
shader_dialect_require(SPIRV-Headers spirv-headers)
shader_dialect_require(SPIRV-Tools spirv-tools)
if(SHADER_DIALECT_RUNTIME)
  shader_dialect_require(Vulkan libvulkan-dev)
  shader_dialect_require(JPEG libjpeg-dev)
  shader_dialect_require(PNG libpng-dev)
  shader_dialect_require(ZLIB zlib1g-dev)
endif()
if(SHADER_DIALECT_TESTS)
  shader_dialect_require(GTest libgtest-dev)
endif()
unset(CMAKE_FIND_USE_SYSTEM_ENVIRONMENT_PATH)
