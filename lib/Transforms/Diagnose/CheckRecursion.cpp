// Reports the functions that call themselves, which no target can express.

#include "ShaderDialect/Dialect/CallGraph.h"
#include "ShaderDialect/Transforms/Diagnose/Passes.h"

#include "ShaderDialect/Dialect/StructureOps.h"
#include "mlir/IR/BuiltinOps.h"

namespace mlir::slangir {
#define GEN_PASS_DEF_CHECKRECURSIONPASS
#include "ShaderDialect/Transforms/Diagnose/Passes.h.inc"
} // namespace mlir::slangir

using namespace mlir;
using namespace mlir::slangir;

namespace {
struct CheckRecursion : slangir::impl::CheckRecursionPassBase<CheckRecursion> {
  void runOnOperation() override {
    markAllAnalysesPreserved();
    SymbolTable symbols(getOperation());
    CallGraph graph(getOperation(), symbols, CallGraph::Follow::Derivatives);
    if (failed(graph.verifyAcyclic()))
      signalPassFailure();
  }
};
} // namespace
