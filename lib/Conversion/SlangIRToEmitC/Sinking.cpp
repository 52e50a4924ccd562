// Moves ops down to where a person would have written them.

#include "Sinking.h"

#include "ShaderDialect/Dialect/Ops.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::to_emitc;

bool to_emitc::isCallTemporary(Value ref) {
  if (!ref.getDefiningOp<VarOp>())
    return false;
  auto calls = llvm::make_filter_range(ref.getUsers(), llvm::IsaPred<CallOp>);
  if (!llvm::hasSingleElement(calls) ||
      llvm::count_if(ref.getUsers(), llvm::IsaPred<StoreOp>) > 1)
    return false;
  Operation *call = *calls.begin();
  return llvm::all_of(ref.getUsers(), [&](Operation *user) {
    return user == call || (user->getBlock() == call->getBlock() &&
                            isa<LoadOp, StoreOp>(user) &&
                            isa<StoreOp>(user) == user->isBeforeInBlock(call));
  });
}

/// Whether the call or the store that uses `ref` first ignores what it holds.
static bool isOverwritten(Value ref, SymbolTable &symbols) {
  return llvm::any_of(ref.getUses(), [&](OpOperand &use) {
    auto call = dyn_cast<CallOp>(use.getOwner());
    if (!call)
      return isa<StoreOp>(use.getOwner());
    SmallVector<ParameterAttr> parameters =
        symbols.lookup<FuncOp>(call.getCalleeAttr().getAttr())
            .getSourceParameters();
    return parameters.size() == call.getNumOperands() &&
           parameters[use.getOperandNumber()].getDirection() == Direction::Out;
  });
}

static void sinkDeclarations(FuncOp function, SymbolTable &symbols) {
  SmallVector<std::pair<Operation *, Operation *>> moves;
  function.walk([&](VarOp var) {
    Block *block = isCallTemporary(var) && isOverwritten(var, symbols)
                       ? var->user_begin()->getBlock()
                       : var->getBlock();
    Operation *first = nullptr;
    for (Operation *user : var->getUsers())
      if (Operation *op = block->findAncestorOpInBlock(*user);
          !first || op->isBeforeInBlock(first))
        first = op;
    if (first)
      moves.emplace_back(var, first);
  });
  for (auto [var, first] : moves)
    var->moveBefore(first);
}

static void sinkPastTest(LoopOp loop) {
  Block *body = loop.getBody();
  Operation *test = &body->front();
  while (test != &body->back() && test->getNumRegions() == 0 && isPure(test))
    test = test->getNextNode();
  if (!isa<IfOp>(test) || llvm::none_of(test->getRegions(), [](Region &region) {
        return isa<BreakOp>(region.front().front());
      }))
    return;
  DenseSet<Operation *> staying{test};
  for (Operation *op = test->getPrevNode(), *previous; op; op = previous) {
    previous = op->getPrevNode();
    if (llvm::any_of(op->getUsers(), [&](Operation *user) {
          return staying.contains(body->findAncestorOpInBlock(*user));
        }))
      staying.insert(op);
    else
      op->moveAfter(test);
  }
}

void to_emitc::sinkOps(FuncOp function, SymbolTable &symbols) {
  sinkDeclarations(function, symbols);
  function.walk(sinkPastTest);
}
