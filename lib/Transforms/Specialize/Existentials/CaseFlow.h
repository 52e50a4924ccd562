// Finds the cases that may reach each dispatch of a function, given those of
// its arguments.
//
// The analysis is flow-insensitive, and a value has one set for all the
// existentials inside it. A value from a global or a buffer may hold any case.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_SPECIALIZE_EXISTENTIALS_CASEFLOW_H
#define SHADERDIALECT_LIB_TRANSFORMS_SPECIALIZE_EXISTENTIALS_CASEFLOW_H

#include "ShaderDialect/Dialect/GenericOps.h"
#include "ShaderDialect/Dialect/Ops.h"
#include "mlir/IR/BuiltinOps.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/MapVector.h"

namespace mlir::slangir::specialize {

/// Has a bit for each `existential_case` of the module.
using CaseSet = llvm::BitVector;

/// The analysis of a function for one combination of its arguments' cases.
struct CallContext {
  FuncOp function;
  /// For a reference, what it holds on return.
  SmallVector<CaseSet> arguments;
  CaseSet results;
  SmallVector<Region *> deadCases;
  llvm::MapVector<Operation *, CallContext *> calls;
  bool isFinished = false;
};

class CaseFlow {
public:
  CaseFlow(ModuleOp module, SymbolTable &symbols);

  CallContext &getGeneralContext(FuncOp function);

private:
  class Sweep;

  CallContext &getContext(FuncOp function, SmallVector<CaseSet> arguments);
  SmallVector<CaseSet> getAnyArguments(FuncOp function);
  /// Every case that a value of `type` may hold, at any depth.
  CaseSet getAnyCases(Type type);
  /// The bit of a case, if the module has that case.
  std::optional<unsigned> getBit(Type existential, int64_t tag) const;

  SymbolTable &symbols;
  SmallVector<ExistentialCaseOp> cases;
  DenseMap<Type, SmallVector<unsigned>> bits;
  DenseMap<Type, CaseSet> anyCases;
  DenseMap<std::pair<Operation *, CaseSet>, std::unique_ptr<CallContext>>
      contexts;
  DenseMap<Operation *, unsigned> contextCounts;
  unsigned depth = 0;
};

} // namespace mlir::slangir::specialize

#endif // SHADERDIALECT_LIB_TRANSFORMS_SPECIALIZE_EXISTENTIALS_CASEFLOW_H
