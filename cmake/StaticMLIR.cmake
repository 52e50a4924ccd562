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

# The targets named all of libLLVM, so they do not say which parts they use.
set_property(TARGET MLIRRemarkStreamer APPEND PROPERTY
  INTERFACE_LINK_LIBRARIES LLVMRemarks)
set_property(TARGET MLIRLLVMDialect APPEND PROPERTY
  INTERFACE_LINK_LIBRARIES LLVMAsmParser LLVMBitReader LLVMBitWriter LLVMCore)
set_property(TARGET MLIRTargetLLVMIRExport APPEND PROPERTY
  INTERFACE_LINK_LIBRARIES LLVMFrontendOpenMP LLVMTransformUtils)
# The object writer can compress sections, with these.
find_library(SHADER_DIALECT_ZLIB libz.a REQUIRED)
find_library(SHADER_DIALECT_ZSTD libzstd.a REQUIRED)
set_property(TARGET LLVMSupport APPEND PROPERTY
  INTERFACE_LINK_LIBRARIES ${SHADER_DIALECT_ZLIB} ${SHADER_DIALECT_ZSTD})

# MLIR's own targets carry no include path.
if(NOT TARGET ShaderDialect::MLIRHeaders)
  add_library(ShaderDialect::MLIRHeaders INTERFACE IMPORTED GLOBAL)
  target_include_directories(ShaderDialect::MLIRHeaders INTERFACE
    ${LLVM_INCLUDE_DIRS} ${MLIR_INCLUDE_DIRS})
endif()
