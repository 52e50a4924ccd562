// Finds the buffers whose sums a workgroup could keep in its own memory.

#include "SummedBuffers.h"

#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Transforms/Optimize/Accumulation.h"

using namespace mlir;
using namespace mlir::slangir;

static constexpr int64_t mostFloatsInElement = 16;

int64_t slangir::countFloats(Type type) {
  if (!isa<VecType, ArrayType, StructType>(type))
    return type.isF32() ? 1 : 0;
  int64_t total = 0;
  for (int64_t index : llvm::seq(getElementCount(type).value_or(0))) {
    int64_t part = countFloats(getElementTypeAt(type, index));
    total += part;
    if (part == 0 || total > mostFloatsInElement)
      return 0;
  }
  return total;
}

/// The values that data flow derives from a thread's or a workgroup's index.
static DenseSet<Value> findPositionDependents(FuncOp entryPoint) {
  SetVector<Value> found;
  entryPoint.walk([&](GlobalRefOp global) {
    if (global.getSpace() == AddressSpace::Input)
      found.insert(global);
  });
  for (size_t next = 0; next < found.size(); ++next)
    for (OpOperand &use : found[next].getUses()) {
      Operation *user = use.getOwner();
      unsigned index = use.getOperandNumber();
      auto exit = dyn_cast<ExitOpInterface>(user);
      Operation *target = exit ? exit.getTarget() : user;
      if (isa<LoopOp, ContinueOp>(user))
        found.insert(cast<LoopOp>(target).getBody()->getArgument(index));
      else if (isa<YieldOp, BreakOp>(user))
        found.insert(target->getResult(index));
      else if (user->getNumRegions() == 0)
        found.insert_range(user->getResults());
    }
  return {found.begin(), found.end()};
}

/// Whether `value` comes from the shader's parameters by constant steps.
static bool isFixedHandle(Value value) {
  Operation *op = value.getDefiningOp();
  if (!op)
    return isa<FuncOp>(value.getParentBlock()->getParentOp());
  return getConstant(value) ||
         (isa<AccessOp, ExtractOp, BufferRefOp, LoadOp, GlobalRefOp>(op) &&
          isMemoryEffectFree(op) &&
          llvm::all_of(op->getOperands(), isFixedHandle));
}

SmallVector<SummedBuffer, 0>
slangir::findSummedBuffers(FuncOp entryPoint, const SymbolTable &symbols) {
  SmallVector<SummedBuffer, 0> buffers;
  entryPoint.walk([&](AtomicOp op) {
    if (!isAccumulation(op) || op->hasAttr(ownPlaceAttrName))
      return;
    Address address = *getAddress(op.getRef(), symbols);
    auto element = getRootRef(op.getRef()).getDefiningOp<BufferRefOp>();
    if (!isFixedHandle(address.handle) ||
        !element.getIndex().getType().isInteger(32) ||
        countFloats(stripReference(element.getType())) == 0)
      return;
    auto *known = llvm::find_if(buffers, [&](SummedBuffer &buffer) {
      return buffer.address.isInSameBuffer(address) &&
             buffer.element.getType() == element.getType();
    });
    (known == buffers.end()
         ? buffers.emplace_back(SummedBuffer{address, element})
         : *known)
        .additions.push_back(op);
  });
  if (buffers.empty())
    return buffers;

  DenseSet<Value> dependents = findPositionDependents(entryPoint);
  SmallVector<SummedBuffer, 0> common, others;
  for (SummedBuffer &buffer : buffers) {
    buffer.isCommon = llvm::any_of(buffer.additions, [&](AtomicOp op) {
      return !dependents.contains(op.getRef());
    });
    (buffer.isCommon ? common : others).push_back(std::move(buffer));
  }
  common.append(others);
  return common;
}
