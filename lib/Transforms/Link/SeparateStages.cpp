// Entry points of several stages may share a function that has a
// `__stage_switch`. Each stage then gets a copy of it, and of all that leads to
// it.

#include "SeparateStages.h"

#include "ShaderDialect/Dialect/CallGraph.h"
#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/Ops.h"
#include "ShaderDialect/Support/Capabilities.h"
#include "ShaderDialect/Transforms/Link/Passes.h"

namespace mlir::slangir {
#define GEN_PASS_DEF_SEPARATESTAGESPASS
#include "ShaderDialect/Transforms/Link/Passes.h.inc"
} // namespace mlir::slangir

using namespace mlir;
using namespace mlir::slangir;

std::map<Stage, SmallVector<Operation *>>
slangir::getEntryPointsByStage(ModuleOp module) {
  std::map<Stage, SmallVector<Operation *>> entryPoints;
  for (FuncOp function : module.getOps<FuncOp>())
    if (std::optional<Stage> stage = function.getStage())
      entryPoints[*stage].push_back(function);
  return entryPoints;
}

void slangir::fixStage(InStageOp op, Stage stage) {
  bool holds = llvm::any_of(op.getStages().getAsValueRange<StringAttr>(),
                            [&](StringRef name) {
                              auto named = shader::Capability::lookup(name);
                              return named && named->allowsStage(stage);
                            });
  OpBuilder builder(op);
  auto branch = op->hasOneUse() ? dyn_cast<IfOp>(*op->user_begin()) : nullptr;
  op.replaceAllUsesWith(
      createInteger(builder, op.getLoc(), op.getType(), holds));
  op.erase();
  if (!branch)
    return;
  Block &taken = holds ? *branch.getThenBlock() : *branch.getElseBlock();
  replaceWithBlock(branch, taken, /*isSource=*/isa<YieldOp>(taken.back()));
}

static SmallVector<InStageOp> findStageTests(Operation *symbol) {
  SmallVector<InStageOp> tests;
  symbol->walk<WalkOrder::PreOrder>([&](InStageOp op) { tests.push_back(op); });
  return tests;
}

/// The symbols that `entryPoints` reach, and that lead to an `in_stage`.
static SetVector<Operation *>
findStageDependent(ArrayRef<Operation *> entryPoints,
                   const SymbolTable &symbols) {
  CallGraph graph(entryPoints, symbols, CallGraph::Follow::Mentions);
  DenseMap<Operation *, SmallVector<Operation *>> users;
  SetVector<Operation *> dependent;
  for (Operation *symbol : graph.getSymbols()) {
    for (const CallGraph::Edge &edge : graph.getEdges(symbol))
      users[edge.to].push_back(symbol);
    if (!findStageTests(symbol).empty())
      dependent.insert(symbol);
  }
  for (size_t index = 0; index < dependent.size(); ++index)
    dependent.insert_range(users[dependent[index]]);
  return dependent;
}

static void separateStage(Stage stage, ArrayRef<Operation *> entryPoints,
                          SymbolTable &symbols) {
  DenseMap<StringAttr, StringAttr> renamed;
  SmallVector<Operation *> own;
  for (Operation *symbol : findStageDependent(entryPoints, symbols)) {
    if (llvm::is_contained(entryPoints, symbol)) {
      own.push_back(symbol);
      continue;
    }
    own.push_back(symbol->clone());
    renamed[SymbolTable::getSymbolName(symbol)] =
        symbols.insert(own.back(), symbol->getIterator());
  }
  AttrTypeReplacer replacer;
  replacer.addReplacement([&](FlatSymbolRefAttr symbol) {
    return FlatSymbolRefAttr::get(
        renamed.lookup_or(symbol.getAttr(), symbol.getAttr()));
  });
  for (Operation *symbol : own) {
    replacer.recursivelyReplaceElementsIn(symbol, /*replaceAttrs=*/true,
                                          /*replaceLocs=*/false,
                                          /*replaceTypes=*/true);
    SmallVector<InStageOp> tests = findStageTests(symbol);
    for (InStageOp op : llvm::reverse(tests))
      fixStage(op, stage);
  }
}

namespace {
struct SeparateStages : slangir::impl::SeparateStagesPassBase<SeparateStages> {
  void runOnOperation() override {
    auto entryPoints = getEntryPointsByStage(getOperation());
    if (entryPoints.size() < 2 || findStageTests(getOperation()).empty())
      return markAllAnalysesPreserved();
    SymbolTable symbols(getOperation());
    for (const auto &[stage, functions] : entryPoints)
      separateStage(stage, functions, symbols);
  }
};
} // namespace
