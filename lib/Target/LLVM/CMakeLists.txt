llvm_map_components_to_libnames(llvm_libraries NVPTXCodeGen nativecodegen Passes)
shader_dialect_library(ShaderDialectTargetLLVM
  MachineCode.cpp
  LINK
  MLIRBuiltinToLLVMIRTranslation
  MLIRLLVMToLLVMIRTranslation
  ${llvm_libraries}
)
