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

/// The innermost block around all uses of `var`, short of entering a loop.
static Block *findScope(VarOp var) {
  SmallVector<Block *> outwards;
  for (Block *block = var->user_begin()->getBlock(); block != var->getBlock();
       block = block->getParentOp()->getBlock()) {
    outwards.push_back(block);
    if (isa<LoopOp>(block->getParentOp()))
      outwards.clear();
  }
  for (Block *block : outwards)
    if (llvm::all_of(var->getUsers(), [&](Operation *user) {
          return block->findAncestorOpInBlock(*user) != nullptr;
        }))
      return block;
  return var->getBlock();
}

static void sinkDeclarations(FuncOp function, SymbolTable &symbols) {
  SmallVector<std::pair<Operation *, Operation *>> moves;
  function.walk([&](VarOp var) {
    if (var->use_empty())
      return;
    Block *block = isCallTemporary(var) && isOverwritten(var, symbols)
                       ? var->user_begin()->getBlock()
                       : findScope(var);
    Operation *first = nullptr;
    for (Operation *user : var->getUsers())
      if (Operation *op = block->findAncestorOpInBlock(*user);
          !first || op->isBeforeInBlock(first))
        first = op;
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
