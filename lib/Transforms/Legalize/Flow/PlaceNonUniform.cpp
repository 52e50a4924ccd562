// Moves `non_uniform` from where the source has it to the indices of resources
// that depend on it. Each target reads the mark only on the index itself.

#include "FlowGraph.h"
#include "ShaderDialect/Dialect/ResourceOps.h"
#include "ShaderDialect/Transforms/Legalize/Passes.h"

namespace mlir::slangir {
#define GEN_PASS_DEF_PLACENONUNIFORMPASS
#include "ShaderDialect/Transforms/Legalize/Passes.h.inc"
} // namespace mlir::slangir

using namespace mlir;
using namespace mlir::slangir;

namespace {
struct PlaceNonUniform
    : slangir::impl::PlaceNonUniformPassBase<PlaceNonUniform> {
  void runOnOperation() override;
};
} // namespace

void PlaceNonUniform::runOnOperation() {
  ModuleOp module = getOperation();
  SmallVector<Value> marks;
  module.walk([&](NonUniformOp mark) { marks.push_back(mark); });
  if (marks.empty())
    return;
  FlowGraph flow(module, FlowGraph::Toward::Dependents);
  flow.spread(llvm::to_vector_of<FlowGraph::Node>(marks));
  module.walk([&](AccessOp access) {
    if (!isResource(access.getType().getValueType()))
      return;
    OpBuilder builder(access);
    for (OpOperand &index : access.getIndicesMutable())
      if (flow.isReached(index.get()))
        index.set(NonUniformOp::create(builder, access.getLoc(), index.get()));
  });
  for (Value mark : marks) {
    Operation *op = mark.getDefiningOp();
    mark.replaceAllUsesWith(op->getOperand(0));
    op->erase();
  }
}
