// Forward dataflow over structured control flow.

#include "ShaderDialect/Transforms/Diagnose/ForwardFlow.h"

#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/GenericOps.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::diagnose;

void ForwardFlow::run(FuncOp function) {
  for (Value argument : function.getArguments())
    bits.try_emplace(argument, bits.size());
  walk(function.getBody().front());
}

bool ForwardFlow::test(Value root) const {
  auto found = bits.find(root);
  return found != bits.end() && found->second < state->size() &&
         state->test(found->second);
}

void ForwardFlow::set(Value root, bool value) {
  unsigned bit = bits.try_emplace(root, bits.size()).first->second;
  if (value && bit >= state->size())
    state->resize(bit + 1);
  if (bit < state->size())
    (*state)[bit] = value;
}

bool ForwardFlow::merge(State &into, const State &from) {
  if (!from || (into && from->subsetOf(*into)))
    return false;
  if (into)
    *into |= *from;
  else
    into = from;
  return true;
}

void ForwardFlow::walk(Block &block) {
  for (Operation &op : block) {
    if (!state)
      return;
    if (auto loop = dyn_cast<LoopOp>(op))
      walkLoop(loop);
    else if (op.getNumRegions() != 0)
      walkBranch(&op);
    else
      visit(&op);
    if (op.hasTrait<OpTrait::IsTerminator>())
      leave(&op);
  }
}

void ForwardFlow::walkBranch(Operation *op) {
  if (auto branch = dyn_cast<IfOp>(op))
    if (std::optional<int64_t> known =
            getConstantInteger(branch.getCondition()))
      return walk(branch.getTakenRegion(*known).front());
  State before = state, after;
  // A pack may be empty.
  if (isa<ExpandOp>(op))
    after = before;
  for (Region &region : op->getRegions()) {
    state = before;
    walk(region.front());
    merge(after, state);
  }
  state = std::move(after);
}

/// States are kept between visits, or nested loops would take exponential time.
void ForwardFlow::walkLoop(LoopOp loop) {
  enter(loop);
  loops.try_emplace(loop, LoopStates{bits.size()});
  merge(loops[loop].head, state);
  do {
    loops[loop].headChanged = false;
    state = loops[loop].head;
    walk(*loop.getBody());
  } while (loops[loop].headChanged);
  state = loops[loop].exit;
}

void ForwardFlow::leave(Operation *terminator) {
  if (auto exit = dyn_cast<LoopExitOpInterface>(terminator)) {
    LoopStates &target = loops[exit.getTarget()];
    // Without the variables of its body, a loop seldom needs a second visit.
    state->resize(target.outerBits);
    if (isa<BreakOp>(terminator))
      merge(target.exit, state);
    else
      target.headChanged |= merge(target.head, state);
  }
  if (!isa<YieldOp>(terminator))
    state.reset();
}

SmallVector<FuncOp> diagnose::getDefinedFunctions(ModuleOp module) {
  SmallVector<FuncOp> functions;
  for (Operation &op : *module.getBody()) {
    auto function = getDefinition<FuncOp>(&op);
    if (function && !function.isDeclaration())
      functions.push_back(function);
  }
  return functions;
}
