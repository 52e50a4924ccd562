// Enforces the rule of Slang 2025 that generic arguments are known statically.
//
// An interface value may still be passed to a generic if only one type can
// reach the call. That depends on the caller, so each caller is checked apart.

#include "../Cases.h"
#include "CaseFlow.h"

#include "ShaderDialect/Transforms/Specialize/Passes.h"

namespace mlir::slangir {
#define GEN_PASS_DEF_CHECKSTATICGENERICSPASS
#include "ShaderDialect/Transforms/Specialize/Passes.h.inc"
} // namespace mlir::slangir

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::specialize;

static LogicalResult check(ModuleOp module) {
  SymbolTable symbols(module);
  CaseFlow flow(module, symbols);
  llvm::SetVector<CallContext *> contexts;
  for (FuncOp function : module.getOps<FuncOp>())
    if (function.isRoot())
      contexts.insert(&flow.getGeneralContext(function));

  DenseSet<Location> reported;
  for (size_t index = 0; index < contexts.size(); ++index) {
    // The calls for the cases of one dispatch share their location.
    DenseMap<Location, FuncOp> firstCallees;
    for (auto [call, callee] : contexts[index]->calls) {
      contexts.insert(callee);
      if (!call->hasAttr(staticOnlyAttrName))
        continue;
      Location loc = call->getLoc();
      FuncOp function = callee->function;
      if (firstCallees.try_emplace(loc, function).first->second != function &&
          reported.insert(loc).second)
        emitError(loc) << "from Slang 2025 on, the generic '"
                       << function.getDisplayName()
                       << "' cannot take a type that is known only at run "
                          "time; give it a parameter of interface type";
    }
  }
  return success(reported.empty());
}

namespace {
struct CheckStaticGenerics
    : slangir::impl::CheckStaticGenericsPassBase<CheckStaticGenerics> {
  void runOnOperation() override {
    ModuleOp module = getOperation();
    SmallVector<CallOp> marked;
    if (!module.getOps<ExistentialCaseOp>().empty())
      module.walk([&](CallOp call) {
        if (call->hasAttr(staticOnlyAttrName))
          marked.push_back(call);
      });
    if (!marked.empty() && failed(check(module)))
      signalPassFailure();
    for (CallOp call : marked)
      call->removeAttr(staticOnlyAttrName);
  }
};
} // namespace
