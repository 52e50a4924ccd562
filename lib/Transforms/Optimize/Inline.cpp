// Replaces calls with the bodies of their callees.

#include "Inline.h"

#include "Exits/MergeExits.h"
#include "ShaderDialect/Support/Limits.h"
#include "ShaderDialect/Transforms/Optimize/Transforms.h"
#include "ShaderDialect/Transforms/Optimize/ValueNames.h"

#include "mlir/IR/IRMapping.h"

using namespace mlir;
using namespace mlir::slangir;
namespace limits = shader::limits;

namespace {

/// Puts a function's body in the place of a call. If it has early returns, it
/// becomes a loop that runs once, and they become breaks.
class BodyAdopter {
public:
  BodyAdopter(CallOp call, SmallVectorImpl<CallOp> *newCalls)
      : call(call), newCalls(newCalls) {}

  /// Takes the block of `body`, whose arguments nothing uses any longer.
  /// Returns the number of its ops.
  unsigned adopt(Region &body);

private:
  void visit(Block &block, unsigned loops);
  void replaceReturn(ReturnOp exit, unsigned loops);

  CallOp call;
  SmallVectorImpl<CallOp> *newCalls;
  OpList breaks;
  unsigned size = 0;
};

} // namespace

void BodyAdopter::replaceReturn(ReturnOp exit, unsigned loops) {
  OpBuilder builder(exit);
  breaks.push_back(
      BreakOp::create(builder, exit.getLoc(), exit.getValues(), loops));
  exit.erase();
}

void BodyAdopter::visit(Block &block, unsigned loops) {
  for (Operation &op : block) {
    ++size;
    // The core library's ops have no location, so they take the call's.
    if (isa<UnknownLoc>(withoutValueNames(op.getLoc())))
      op.setLoc(withoutValueNames(call.getLoc()));
    if (auto inner = dyn_cast<CallOp>(op)) {
      if (call.getDerivativeFlow() != DerivativeFlow::Through)
        inner.setDerivativeFlow(call.getDerivativeFlow());
      if (newCalls)
        newCalls->push_back(inner);
    }
    for (Region &region : op.getRegions())
      visit(region.front(), loops + isa<LoopOp>(op));
  }
  if (auto exit = dyn_cast<ReturnOp>(block.back()))
    replaceReturn(exit, loops);
}

unsigned BodyAdopter::adopt(Region &body) {
  Block &block = body.front();
  block.eraseArguments(0, block.getNumArguments());
  visit(block, 0);
  if (breaks.size() == 1 && breaks.front() == &block.back()) {
    for (auto [result, value] :
         llvm::zip(call.getResults(), block.back().getOperands()))
      suggestValueName(value, getValueName(result));
    replaceWithBlock(call, block, /*isSource=*/true);
    return size;
  }
  OpBuilder builder(call);
  auto once = LoopOp::create(builder, call.getLoc(), call.getResultTypes(),
                             ValueRange());
  once.getRegion().takeBody(body);
  call.replaceAllUsesWith(once);
  call.erase();
  if (canNestBreaks(once, breaks))
    removeOnceLoop(once, breaks);
  return size;
}

static unsigned copyBody(CallOp call, FuncOp callee,
                         SmallVectorImpl<CallOp> *newCalls) {
  IRMapping mapping;
  mapping.map(callee.getArguments(), call.getArguments());
  Region body;
  callee.getBody().cloneInto(&body, mapping);
  return BodyAdopter(call, newCalls).adopt(body);
}

static unsigned moveBody(CallOp call, FuncOp callee,
                         SmallVectorImpl<CallOp> *newCalls) {
  for (auto [parameter, argument] :
       llvm::zip(callee.getArguments(), call.getArguments())) {
    suggestValueName(argument, getValueName(parameter));
    parameter.replaceAllUsesWith(argument);
  }
  return BodyAdopter(call, newCalls).adopt(callee.getBody());
}

void slangir::inlineCall(CallOp call, FuncOp callee,
                         SmallVectorImpl<CallOp> *newCalls) {
  copyBody(call, callee, newCalls);
}

FailureOr<uint64_t> slangir::inlineCalls(FuncOp function, SymbolTable &symbols,
                                         InlinePolicy policy) {
  SmallVector<CallOp> calls;
  function.walk([&](CallOp call) { calls.push_back(call); });
  uint64_t added = 0;
  while (!calls.empty()) {
    CallOp call = calls.pop_back_val();
    auto callee = call.lookupCallee(symbols);
    InlineAction action =
        callee.isDeclaration() ? InlineAction::Keep : policy(call, callee);
    if (action == InlineAction::Move) {
      moveBody(call, callee, &calls);
      symbols.erase(callee);
    } else if (action == InlineAction::Copy) {
      added += copyBody(call, callee, &calls);
    }
    if (failed(checkFunctionGrowth(function, added)))
      return failure();
  }
  return added;
}

LogicalResult slangir::checkFunctionGrowth(FuncOp function, uint64_t ops) {
  if (ops <= limits::functionOperations)
    return success();
  return emitError(function.getLoc())
         << "inlining grows '" << function.getDisplayName()
         << "' past the limit of " << limits::functionOperations
         << " operations";
}

LogicalResult slangir::checkModuleGrowth(FuncOp function, uint64_t ops) {
  if (ops <= limits::moduleOperations)
    return success();
  return emitError(function.getLoc())
         << "with '" << function.getDisplayName()
         << "', inlining grows the program past the limit of "
         << limits::moduleOperations << " operations";
}
