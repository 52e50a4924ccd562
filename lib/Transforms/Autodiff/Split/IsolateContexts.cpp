// Gives each context type a private copy of its function, and of all that this
// reaches.

#include "ShaderDialect/Transforms/Autodiff/Passes.h"

#include "../Types/Signature.h"

#include "mlir/IR/AttrTypeSubElements.h"

namespace mlir::slangir {
#define GEN_PASS_DEF_ISOLATECONTEXTSPASS
#include "ShaderDialect/Transforms/Autodiff/Passes.h.inc"
} // namespace mlir::slangir

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::autodiff;

namespace {
struct IsolateContextsPass
    : slangir::impl::IsolateContextsPassBase<IsolateContextsPass> {
  void runOnOperation() override;
};
} // namespace

/// Copies the function `root` and those that it names. The passes of another
/// context are not copied, as they have a private function of their own.
static FlatSymbolRefAttr copyReachable(FlatSymbolRefAttr root,
                                       SymbolTable &symbols) {
  SmallVector<FuncOp> worklist;
  // The replacer remembers its answers, so each function is copied once.
  AttrTypeReplacer replacer;
  replacer.addReplacement(
      [&](FlatSymbolRefAttr name) -> std::pair<Attribute, WalkResult> {
        auto function = symbols.lookup<FuncOp>(name.getAttr());
        if (!function || isSplitPass(function))
          return {name, WalkResult::skip()};
        FuncOp copy = worklist.emplace_back(function.clone());
        copy.setSourceName(function.getDisplayName());
        copy.setExported(false);
        copy.removeStageAttr();
        symbols.insert(copy, std::next(function->getIterator()));
        return {SymbolRefAttr::get(copy), WalkResult::skip()};
      });
  replacer.addReplacement(
      [](Type type) { return std::pair(type, WalkResult::skip()); });
  auto copy = cast<FlatSymbolRefAttr>(replacer.replace(root));
  while (!worklist.empty())
    replacer.recursivelyReplaceElementsIn(worklist.pop_back_val());
  return copy;
}

void IsolateContextsPass::runOnOperation() {
  ModuleOp module = getOperation();
  auto definitions = llvm::to_vector(module.getOps<ContextDefinitionOp>());
  if (definitions.empty())
    return markAllAnalysesPreserved();
  SymbolTable symbols(module);
  for (ContextDefinitionOp definition : definitions) {
    FlatSymbolRefAttr copy = copyReachable(definition.getPrimalAttr(), symbols);
    for (FuncOp pass : module.getOps<FuncOp>())
      if (DerivativeAttr derivative = pass.getDerivativeAttr();
          isSplitPass(pass) &&
          derivative.getPrimal() == definition.getPrimalAttr())
        pass.setDerivativeAttr(DerivativeAttr::get(module.getContext(),
                                                   derivative.getMode(), copy,
                                                   derivative.getActive()));
    definition.setPrimalAttr(copy);
  }
}
