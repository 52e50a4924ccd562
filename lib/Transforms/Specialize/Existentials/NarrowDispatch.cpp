// Breaks the call cycles that exist only because a dispatch covers every case.
//
//   float shade(IMaterial m) { return m.eval(); }
//   float Coated.eval() { return shade(pickBase()); }
//
// `shade` has a case for `Coated`, so it seems to call itself. If `pickBase`
// gives no `Coated`, the inner call gets a copy of `shade` without that case.
// Few programs have such a cycle, and the others are not analyzed.

#include "CaseFlow.h"

#include "ShaderDialect/Dialect/CallGraph.h"
#include "ShaderDialect/Transforms/Specialize/Passes.h"
#include "mlir/IR/IRMapping.h"

namespace mlir::slangir {
#define GEN_PASS_DEF_NARROWDISPATCHPASS
#include "ShaderDialect/Transforms/Specialize/Passes.h.inc"
} // namespace mlir::slangir

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::specialize;

/// The functions from which calls lead into a cycle, in the module's order.
static llvm::SetVector<FuncOp>
findEndlessFunctions(ModuleOp module, const SymbolTable &symbols) {
  CallGraph graph(module, symbols);
  DenseSet<Operation *> finite;
  for (Operation *function : graph.getSymbols())
    if (llvm::all_of(graph.getEdges(function),
                     [&](const CallGraph::Edge &edge) {
                       return finite.contains(edge.to);
                     }))
      finite.insert(function);
  auto isEndless = [&](FuncOp function) { return !finite.contains(function); };
  return {llvm::from_range,
          llvm::make_filter_range(module.getOps<FuncOp>(), isEndless)};
}

namespace {
/// The function for a context: the original for the general one, else a copy.
struct Version {
  FuncOp function;
  IRMapping copies;
};
using Versions = llvm::MapVector<CallContext *, Version>;
} // namespace

static Versions createVersions(const llvm::SetVector<FuncOp> &endless,
                               CaseFlow &flow, SymbolTable &symbols) {
  Versions versions;
  for (FuncOp function : endless)
    versions[&flow.getGeneralContext(function)].function = function;
  for (size_t index = 0; index < versions.size(); ++index) {
    CallContext *context = versions.begin()[index].first;
    for (CallContext *callee : llvm::make_second_range(context->calls)) {
      if (!endless.contains(callee->function) || versions.contains(callee))
        continue;
      Version &version = versions[callee];
      version.function = cast<FuncOp>(callee->function->clone(version.copies));
      version.function.setExported(false);
      version.function.removeStageAttr();
      symbols.insert(version.function, callee->function->getIterator());
    }
  }
  return versions;
}

static void narrow(CallContext &context, Versions &versions) {
  const IRMapping &copies = versions[&context].copies;
  for (auto [call, callee] : context.calls)
    if (auto *target = versions.find(callee); target != versions.end())
      cast<CallOp>(copies.lookupOrDefault(call))
          .setCalleeAttr(SymbolRefAttr::get(target->second.function));
  for (Region *dead : context.deadCases) {
    Block *block = copies.lookupOrDefault(&dead->front());
    block->clear();
    OpBuilder builder = OpBuilder::atBlockEnd(block);
    YieldOp::create(builder, block->getParentOp()->getLoc());
  }
}

namespace {
struct NarrowDispatch : slangir::impl::NarrowDispatchPassBase<NarrowDispatch> {
  void runOnOperation() override {
    ModuleOp module = getOperation();
    if (module.getOps<ExistentialCaseOp>().empty())
      return markAllAnalysesPreserved();
    SymbolTable symbols(module);
    llvm::SetVector<FuncOp> endless = findEndlessFunctions(module, symbols);
    if (endless.empty())
      return markAllAnalysesPreserved();

    CaseFlow flow(module, symbols);
    // Every copy is made before any original changes.
    Versions versions = createVersions(endless, flow, symbols);
    for (CallContext *context : llvm::make_first_range(versions))
      narrow(*context, versions);
  }
};
} // namespace
