// Tells LLVM when each variable is in use, so that arrays can share the stack.
// A GPU keeps the stacks of thousands of threads in one small cache.

#include "ShaderDialect/Conversion/SlangIRToLLVM/Converter.h"

using namespace mlir;
using namespace mlir::slangir;
using KernelConverter = to_llvm::Converter;

/// Visits each op that may touch the memory behind `value`. An aggregate that
/// was loaded may be read from there only when it is used.
static void forEachAccess(Value value, function_ref<void(Operation *)> visit) {
  for (Operation *user : value.getUsers()) {
    if (!isa<AccessOp>(user))
      visit(user);
    if (user->getNumResults() == 1 && user->getNumRegions() == 0 &&
        isa<RefType, ArrayType, StructType>(user->getResult(0).getType()))
      forEachAccess(user->getResult(0), visit);
  }
}

void KernelConverter::planLifetime(VarOp variable, Value address) {
  Operation *first = nullptr, *last = nullptr;
  forEachAccess(variable, [&](Operation *user) {
    Operation *op = variable->getBlock()->findAncestorOpInBlock(*user);
    first = !first || op->isBeforeInBlock(first) ? op : first;
    last = !last || last->isBeforeInBlock(op) ? op : last;
  });
  if (!first || last == variable->getBlock()->getTerminator())
    return;
  if (auto cast = address.getDefiningOp<LLVM::AddrSpaceCastOp>())
    address = cast.getArg();
  startingLives[first].push_back(address);
  endingLives[last].push_back(address);
}

void KernelConverter::convertWithLifetimes(Operation *op) {
  for (Value address : startingLives.lookup(op))
    LLVM::LifetimeStartOp::create(b, address);
  convertOp(op);
  for (Value address : endingLives.lookup(op))
    LLVM::LifetimeEndOp::create(b, address);
  // A function that is converted in place again gets new variables.
  startingLives.erase(op);
  endingLives.erase(op);
}
