// The module that a conversion to LLVM builds, and what its kernels share.

#ifndef SHADERDIALECT_CONVERSION_SLANGIRTOLLVM_OUTPUT_H
#define SHADERDIALECT_CONVERSION_SLANGIRTOLLVM_OUTPUT_H

#include "ShaderDialect/Backends/Backend.h"
#include "ShaderDialect/Layout/MemoryLayout.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/BuiltinOps.h"

#include <map>

namespace mlir::slangir::to_llvm {

struct Options {
  shader::BoundsChecks boundsChecks = shader::BoundsChecks::None;
  bool takesLaunchBlock = false;
  /// Whether denormals are kept, where flushing them is faster.
  bool precise = false;
  /// The chip, as LLVM names it; empty for the default.
  std::string processor;
};

class Output {
public:
  Output(ModuleOp source, Options options);

  const SymbolTable sourceSymbols;
  const Options options;
  const shader::LayoutOptions layoutOptions;

  /// Replaces the contents of the source with what was built.
  void finish();

  MemoryLayout &getLayout(LayoutRule rule = LayoutRule::CUDA);
  /// A struct with a field for each of the module's parameters.
  StructType getParameters() const { return parameters; }
  std::optional<unsigned> findParameter(Operation *global) const;

  /// A function that is `internal` gets another name if its own is taken.
  LLVM::LLVMFuncOp addFunction(const Twine &name, Type result,
                               ArrayRef<Type> inputs, bool internal = true);
  LLVM::LLVMFuncOp findFunction(StringRef name) const;
  /// An uninitialized variable of `bytes`, likewise renamed if `internal`.
  LLVM::GlobalOp addVariable(const Twine &name, uint64_t bytes,
                             uint64_t alignment, unsigned space,
                             bool internal = true);
  LLVM::GlobalOp findVariable(StringRef name) const;
  /// Constant memory with `bytes`. Equal ones are shared.
  LLVM::GlobalOp getData(StringRef bytes, unsigned space);
  /// Constant memory of at least `bytes` zeros.
  LLVM::GlobalOp getZeros(uint64_t bytes, unsigned space);

private:
  std::string getFreeName(const Twine &name);

  ModuleOp source;
  OwningOpRef<ModuleOp> module;
  SymbolTable symbols;
  std::map<LayoutRule, MemoryLayout> layouts;
  StructType parameters;
  DenseMap<Operation *, unsigned> parameterIndices;
  DenseMap<Attribute, LLVM::GlobalOp> data;
  unsigned nameCount = 0;
};

} // namespace mlir::slangir::to_llvm

#endif // SHADERDIALECT_CONVERSION_SLANGIRTOLLVM_OUTPUT_H
