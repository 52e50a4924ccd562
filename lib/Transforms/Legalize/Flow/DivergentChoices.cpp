// Finds where invocations may choose different elements of a resource array.
//
// `isOdd ? maps[0] : maps[1]` becomes `maps[isOdd ? 0 : 1]`. The source has no
// such index to mark, so the mark is ours to add. It needs a feature of the
// device, so a choice that depends only on uniforms goes without.

#include "DivergentChoices.h"

#include "FlowGraph.h"
#include "ShaderDialect/Dialect/RayOps.h"
#include "ShaderDialect/Dialect/ResourceOps.h"

using namespace mlir;
using namespace mlir::slangir;

/// Adds what `op` defines that may differ between invocations of itself.
static void addVarying(Operation *op, SmallVectorImpl<FlowGraph::Node> &nodes) {
  if (auto function = dyn_cast<FuncOp>(op); function && function.getStage())
    for (Value argument : function.getArguments())
      nodes.push_back(argument);
  auto load = dyn_cast<LoadOp>(op);
  auto intrinsic = dyn_cast<IntrinsicOp>(op);
  if (isa<AtomicOp, RayOp>(op) ||
      (load && getAddressSpace(load.getRef()) == AddressSpace::Input) ||
      (intrinsic && (intrinsic.getInputs().empty() ||
                     intrinsic.getInfo().effect != IntrinsicEffect::Pure)))
    for (Value result : op->getResults())
      nodes.push_back(result);
}

/// What decides whether the operands of `op` are chosen, or null.
static FlowGraph::Node getChooser(Operation *op) {
  if (auto select = dyn_cast<SelectOp>(op))
    return Value(select.getCondition());
  if (isa<ExitOpInterface, StoreOp>(op) && !isa<FuncOp>(op->getParentOp()))
    return op->getParentOp();
  return nullptr;
}

void slangir::markDivergentChoices(ModuleOp module,
                                   function_ref<bool(Type)> isIndexed) {
  SmallVector<OpOperand *> choices;
  SmallVector<FlowGraph::Node> varying;
  module.walk([&](Operation *op) {
    addVarying(op, varying);
    if (getChooser(op))
      for (OpOperand &operand : op->getOpOperands())
        if (holdsType(operand.get().getType(), isIndexed))
          choices.push_back(&operand);
  });
  if (choices.empty())
    return;
  FlowGraph flow(module, FlowGraph::Toward::Dependents);
  flow.spread(varying);
  for (OpOperand *choice : choices) {
    Operation *op = choice->getOwner();
    OpBuilder builder(op);
    if (flow.isReached(getChooser(op)))
      choice->set(NonUniformOp::create(builder, op->getLoc(), choice->get()));
  }
}
