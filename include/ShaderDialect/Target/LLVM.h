// Compiles the LLVM dialect to PTX, or to an object file for a CPU.

#ifndef SHADERDIALECT_TARGET_LLVM_H
#define SHADERDIALECT_TARGET_LLVM_H

#include "mlir/IR/BuiltinOps.h"

namespace shader {

/// A machine that LLVM generates code for.
struct Processor {
  std::string triple;
  std::string name;
  std::string features;

  static Processor getGPU(llvm::StringRef chip);
  /// An empty `name` is this machine.
  static Processor getCPU(llvm::StringRef name);

  /// The floats in its widest vector, and at least 8.
  unsigned getVectorLanes() const;
};

struct LLVMOptions {
  Processor processor;
  /// LLVM's passes, if any, in the syntax of `opt -passes`.
  std::string passes;
  bool assembly = false;
  /// Whether instructions may move down to the blocks that use them.
  bool sinks = true;
};

void registerLLVMDialect(mlir::DialectRegistry &registry);

llvm::LogicalResult writeMachineCode(mlir::ModuleOp module,
                                     const LLVMOptions &options,
                                     llvm::raw_ostream &os);

} // namespace shader

#endif // SHADERDIALECT_TARGET_LLVM_H
