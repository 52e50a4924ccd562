// What an entry point does with each of its buffers.

#include "ShaderDialect/Transforms/Optimize/BufferUses.h"

#include "ShaderDialect/Transforms/Optimize/Addresses.h"

using namespace mlir;
using namespace mlir::slangir;

bool slangir::isUnusedSum(Operation *op) {
  auto atomic = dyn_cast<AtomicOp>(op);
  return atomic && atomic.getKind() == AtomicKind::Add &&
         isa<FloatType>(atomic.getType()) && atomic->use_empty();
}

static Value getAccessedRef(Operation *op) {
  if (auto intrinsic = dyn_cast<IntrinsicOp>(op))
    return intrinsic.getMemory();
  if (isa<LoadOp, StoreOp, AtomicOp, AddressOfOp>(op))
    return op->getOperand(isa<StoreOp>(op));
  return nullptr;
}

static bool onlyReads(Operation *access) {
  auto intrinsic = dyn_cast<IntrinsicOp>(access);
  return intrinsic ? intrinsic.getInfo().effect != IntrinsicEffect::Write
                   : isa<LoadOp>(access);
}

BufferUses::BufferUses(const CallGraph &graph, const SymbolTable &symbols) {
  for (FuncOp function : graph.getDefinitions())
    function.walk([&](Operation *op) {
      Value ref = getAccessedRef(op);
      if (!ref || isReadOnly(ref))
        return;
      unsigned use = onlyReads(op)      ? Read
                     : isa<StoreOp>(op) ? Write
                     : isUnusedSum(op)  ? Sum
                                        : Read | Write;
      if (std::optional<Address> address = getAddress(ref, symbols))
        uses[address->memory] |= use;
      else if (getRootRef(ref).getDefiningOp<DerefOp>())
        pointerUses |= use;
    });
}

unsigned BufferUses::getUses(Attribute memory) const {
  return uses.lookup(memory) | uses.lookup(nullptr);
}

bool BufferUses::isOnlySummed(Attribute memory) const {
  return memory && getUses(memory) == Sum;
}

bool BufferUses::isOnlyRead(Attribute memory) const {
  return memory && (getUses(memory) | pointerUses) <= Read;
}

bool BufferUses::mayCommunicate() const {
  auto isReadAndWritten = [&](Attribute memory) {
    unsigned all = getUses(memory) | pointerUses;
    return (all & Read) != 0 && all != Read;
  };
  return isReadAndWritten(nullptr) ||
         llvm::any_of(uses.keys(), isReadAndWritten);
}
