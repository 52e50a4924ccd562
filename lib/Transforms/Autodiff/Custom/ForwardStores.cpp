// Makes a load use what the same thread stored in that place before.

#include "ForwardStores.h"

#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/ResourceOps.h"

namespace mlir::slangir::autodiff {

/// Whether two references are different parts of one variable or buffer.
static bool areApart(Value lhs, Value rhs) {
  Operation *left = lhs.getDefiningOp();
  Operation *right = rhs.getDefiningOp();
  if (!isa_and_present<AccessOp, BufferRefOp>(left) || !right ||
      left->getName() != right->getName() ||
      left->getOperand(0) != right->getOperand(0))
    return false;
  if (auto access = dyn_cast<AccessOp>(left))
    return llvm::any_of(
        llvm::zip(access.getPath(), cast<AccessOp>(right).getPath()),
        [](auto steps) {
          auto [a, b] = steps;
          return !a.isDynamic() && !b.isDynamic() && a.index != b.index;
        });
  std::optional<int64_t> a = getConstantInteger(left->getOperands().back());
  std::optional<int64_t> b = getConstantInteger(right->getOperands().back());
  return a && b && a != b &&
         cast<BufferRefOp>(left).getBuffer().getType().getKind() ==
             BufferKind::Structured;
}

/// What `ref` holds according to the `known` stores, or null.
static Value findStored(Builder &builder, Value ref, ArrayRef<StoreOp> known) {
  for (StoreOp store : known)
    if (store.getRef() == ref)
      return store.getValue();
  auto access = ref.getDefiningOp<AccessOp>();
  Value whole = access ? findStored(builder, access.getBase(), known) : Value();
  return whole ? ExtractOp::create(builder, whole, access.getPath()) : Value();
}

static void forwardWithin(Context &context, Block &block,
                          SmallVector<StoreOp> known) {
  for (Operation &op : llvm::make_early_inc_range(block)) {
    if (auto load = dyn_cast<LoadOp>(op)) {
      Builder builder(load.getLoc(), load);
      if (Value stored = findStored(builder, load.getRef(), known)) {
        load.replaceAllUsesWith(stored);
        load.erase();
      }
      continue;
    }
    auto store = dyn_cast<StoreOp>(op);
    Places writes = context.footprints.get(&op).writes;
    SmallVector<StoreOp> kept =
        llvm::filter_to_vector(known, [&](StoreOp earlier) {
          return (store && areApart(store.getRef(), earlier.getRef())) ||
                 !mayAlias(writes, context.footprints.get(earlier).writes);
        });
    for (Region &region : op.getRegions())
      forwardWithin(context, region.front(), kept);
    known = std::move(kept);
    if (store)
      known.push_back(store);
  }
}

void forwardStores(Context &context, FuncOp function) {
  forwardWithin(context, function.front(), {});
}

} // namespace mlir::slangir::autodiff
