# Finds MLIR and makes its targets link statically. Loading libLLVM.so takes
# longer than compiling a typical shader.

# The SPIR-V serializer includes generated code that is internal to MLIR, so the
# major version is pinned.
find_package(MLIR 22.1 CONFIG QUIET HINTS /usr/lib/llvm-22/lib/cmake/mlir)
if(NOT MLIR_FOUND)
  message(FATAL_ERROR
    "MLIR 22 is missing. Install libmlir-22-dev, mlir-22-tools and llvm-22-dev, "
    "or set MLIR_DIR.")
endif()

foreach(target IN LISTS MLIR_EXPORTED_TARGETS)
  get_target_property(dependencies ${target} INTERFACE_LINK_LIBRARIES)
  if(dependencies)
    list(TRANSFORM dependencies REPLACE "^LLVM$" LLVMSupport)
    set_target_properties(${target} PROPERTIES
      INTERFACE_LINK_LIBRARIES "${dependencies}")
  endif()
endforeach()
set_target_properties(LLVMSupport PROPERTIES
  INTERFACE_LINK_LIBRARIES LLVMDemangle)
