# Finds MLIR and makes its targets link statically. Loading libLLVM.so takes
# longer than compiling a typical shader.

# The SPIR-V serializer includes generated code that is internal to MLIR, so the
# major version is pinned.
find_package(MLIR 22.1 CONFIG QUIET HINTS /usr/lib/llvm-22/lib/cmake/mlir)
if(NOT MLIR_FOUND)
  return()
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
set_property(TARGET MLIRRemarkStreamer APPEND PROPERTY
  INTERFACE_LINK_LIBRARIES LLVMRemarks)

# MLIR's own targets carry no include path.
if(NOT TARGET ShaderDialect::MLIRHeaders)
  add_library(ShaderDialect::MLIRHeaders INTERFACE IMPORTED GLOBAL)
  target_include_directories(ShaderDialect::MLIRHeaders INTERFACE
    ${LLVM_INCLUDE_DIRS} ${MLIR_INCLUDE_DIRS})
endif()
