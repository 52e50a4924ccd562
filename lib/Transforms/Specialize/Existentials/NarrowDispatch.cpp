// Breaks the cycles of calls that only dispatching by type has made.
//
//   float shade(IMaterial m) { return m.eval(); }
//   float Coated.eval() { return shade(pickBase()); }
//
// `shade` has a case for `Coated`, so it seems to call itself. If `pickBase`
// gives no `Coated`, the inner call gets a copy of `shade` without that case.
// Few programs have such a cycle, and the others are not analyzed.

#include "CaseFlow.h"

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
static llvm::SetVector<FuncOp> findEndlessFunctions(ModuleOp module) {
  DenseMap<StringAttr, SmallVector<FuncOp>> callers;
  DenseMap<Operation *, unsigned> pendingCalls;
  SmallVector<FuncOp> finite;
  for (FuncOp function : module.getOps<FuncOp>()) {
    function.walk([&](CallOp call) {
      callers[call.getCalleeAttr().getAttr()].push_back(function);
      ++pendingCalls[function];
    });
    if (pendingCalls[function] == 0)
      finite.push_back(function);
  }
  while (!finite.empty())
    for (FuncOp caller : callers.lookup(finite.pop_back_val().getSymNameAttr()))
      if (--pendingCalls[caller] == 0)
        finite.push_back(caller);
  return {llvm::from_range, llvm::make_filter_range(
                                module.getOps<FuncOp>(), [&](FuncOp function) {
                                  return pendingCalls[function] != 0;
                                })};
}

namespace {
/// The function that a context becomes: its own if it is general, else a copy.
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
    llvm::SetVector<FuncOp> endless = findEndlessFunctions(module);
    if (endless.empty())
      return markAllAnalysesPreserved();

    SymbolTable symbols(module);
    CaseFlow flow(module, symbols);
    // Every copy is made before any original changes.
    Versions versions = createVersions(endless, flow, symbols);
    for (CallContext *context : llvm::make_first_range(versions))
      narrow(*context, versions);
  }
};
} // namespace
