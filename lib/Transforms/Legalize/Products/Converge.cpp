// Brings the threads together at each product.
//
//     if (c) {                   if (any(c)) {
//       x = load(i)                x = c ? load(i) : undefined
//       y = product(x)     =>      y = product(x)
//       store(y * 2)               if (c) store(y * 2)
//     }                          }
//
// A thread whose *mask* is false runs only the products and what is harmless.

#include "Converge.h"

#include "../Workgroups/Invariants.h"
#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/ProductOps.h"
#include "ShaderDialect/Transforms/Optimize/Regions.h"
#include "ShaderDialect/Transforms/Optimize/StructuredLoop.h"

using namespace mlir;
using namespace mlir::slangir;

bool slangir::isHarmless(Operation *op) {
  if (auto call = dyn_cast<CallOp>(op)) {
    auto callee =
        SymbolTable::lookupNearestSymbolFrom<FuncOp>(op, call.getCalleeAttr());
    return !callee.isDeclaration() &&
           llvm::all_of(callee.front().without_terminator(),
                        [](Operation &inner) { return isHarmless(&inner); });
  }
  if (auto check = dyn_cast<IntrinsicOp>(op);
      check && check.getIntrinsic() == Intrinsic::checkIterations)
    return false;
  // An array in memory is not indexed safely.
  if (isa<ExtractOp, InsertOp>(op))
    return op->getNumOperands() == (isa<InsertOp>(op) ? 2 : 1);
  return op->getNumRegions() == 0 && (isa<VarOp>(op) || isPure(op));
}

bool slangir::needsStructure(FuncOp function) {
  DenseSet<Operation *> regular = {&function.front().back()};
  function.walk([&](LoopOp loop) {
    std::optional<StructuredLoop> view = StructuredLoop::match(loop);
    if (!view ||
        !llvm::all_of(llvm::make_pointer_range(view->getHeader()), isHarmless))
      return;
    regular.insert(view->getBreak());
    regular.insert(view->getContinue());
  });
  return containsOp(function, [&](Operation *op) {
    return isa<ReturnOp, BreakOp, ContinueOp, UnreachableOp>(op) &&
           !regular.contains(op);
  });
}

namespace {
class Converger {
public:
  Converger(ArrayRef<Operation *> products, WorkgroupBuilder &b,
            const Uniformity &uniformity);
  void visit(llvm::iterator_range<Block::iterator> ops, Value mask);

private:
  struct Holder {
    bool hasOuterProduct = false;
    /// Whether all threads go the same way, and whether those whose mask is
    /// false would too.
    bool isUniform = false, isInvariant = false;
  };

  Value isTrueInAny(Value condition, const Holder &holder);
  void guard(ArrayRef<Operation *> ops, Value mask);
  ValueList visitArm(Block &arm, Value mask);
  void visitBranch(IfOp branch, Value mask);
  void visitLoop(LoopOp loop, Value mask);

  WorkgroupBuilder &b;
  /// The products, and the ops around them.
  DenseMap<Operation *, Holder> holders;
  DenseSet<Operation *> invariantLoads;
};
} // namespace

Converger::Converger(ArrayRef<Operation *> products, WorkgroupBuilder &b,
                     const Uniformity &uniformity)
    : b(b) {
  Invariants invariants;
  for (Operation *product : products)
    for (Operation *op = product; !isa<FuncOp>(op); op = op->getParentOp()) {
      Holder &holder = holders[op];
      holder.hasOuterProduct |= isa<AddOuterProductOp>(product);
      holder.isUniform = !uniformity.isDivergent(op);
      if (auto branch = dyn_cast<IfOp>(op))
        holder.isInvariant = invariants.contains(branch.getCondition());
      else if (auto loop = dyn_cast<LoopOp>(op))
        holder.isInvariant = getTripCount(loop).has_value();
    }
  products.front()->getParentOfType<FuncOp>().walk([&](LoadOp load) {
    if (invariants.contains(load))
      invariantLoads.insert(load);
  });
}

Value Converger::isTrueInAny(Value condition, const Holder &holder) {
  return holder.hasOuterProduct
             ? b.isTrueInAnyThread(condition)
             : b.call(Intrinsic::WaveActiveAnyTrue, b.getI1Type(), condition);
}

/// Whether `op` names a place or a resource, which no branch can yield.
static bool givesName(Operation *op) {
  Type type = op->getNumResults() == 1 ? op->getResult(0).getType() : nullptr;
  auto load = dyn_cast<LoadOp>(op);
  return type && op->getNumRegions() == 0 &&
         (isa<RefType>(type) ||
          (isResource(type) && load &&
           getRootRef(load.getRef()).getDefiningOp<GlobalRefOp>()));
}

/// Puts those of `ops` that need it under one branch on `mask`.
void Converger::guard(ArrayRef<Operation *> ops, Value mask) {
  auto isFree = [&](Operation *op) {
    return isHarmless(op) || invariantLoads.contains(op);
  };
  while (!ops.empty() && isFree(ops.back()))
    ops = ops.drop_back();
  if (ops.empty() || !mask)
    return;
  SetVector<Operation *> guarded;
  for (Operation *op : ops)
    if (!isFree(op) || llvm::any_of(op->getOperands(), [&](Value operand) {
          return guarded.contains(operand.getDefiningOp());
        }))
      guarded.insert(op);

  b.setInsertionPointAfter(ops.back());
  auto branch = IfOp::create(b, TypeRange(), mask);
  for (Operation *op : guarded)
    op->moveBefore(branch.getThenBlock(), branch.getThenBlock()->end());
  auto isOutside = [&](OpOperand &use) {
    return !branch->isAncestor(use.getOwner());
  };
  ValueList escaping, missing;
  for (Operation *op : llvm::reverse(guarded))
    for (Value result : op->getResults()) {
      if (llvm::none_of(result.getUses(), isOutside))
        continue;
      if (givesName(op)) {
        b.setInsertionPointAfter(branch);
        result.replaceUsesWithIf(b.clone(*op)->getResult(0), isOutside);
        continue;
      }
      b.setInsertionPoint(branch);
      escaping.push_back(result);
      missing.push_back(createUndef(b, b.getLoc(), result.getType()));
    }
  b.setInsertionPointToEnd(branch.getThenBlock());
  YieldOp::create(b, escaping);
  b.setInsertionPointToEnd(branch.getElseBlock());
  YieldOp::create(b, missing);
  branch = cast<IfOp>(appendResults(branch, ValueRange(escaping).getTypes()));
  for (auto [value, result] : llvm::zip(escaping, branch.getResults()))
    value.replaceUsesWithIf(result, isOutside);
}

/// Moves the ops of `arm` to a branch of their own at the builder, for the
/// threads of `mask`. Returns what they yield.
ValueList Converger::visitArm(Block &arm, Value mask) {
  if (llvm::hasSingleElement(arm))
    return arm.back().getOperands();
  std::optional<Holder> inner;
  for (Operation &op : arm)
    if (holders.contains(&op) && (!inner || !inner->hasOuterProduct))
      inner = holders.at(&op);
  TypeRange types = arm.getParentOp()->getResultTypes();
  auto branch =
      IfOp::create(b, types, inner ? isTrueInAny(mask, *inner) : mask);
  Block *taken = branch.getThenBlock();
  taken->getOperations().splice(taken->end(), arm.getOperations());
  b.setInsertionPointToEnd(branch.getElseBlock());
  YieldOp::create(b, llvm::map_to_vector(types, [&](Type type) {
                    return createUndef(b, b.getLoc(), type);
                  }));
  if (inner)
    visit(taken->without_terminator(), mask);
  b.setInsertionPointAfter(branch);
  return branch.getResults();
}

void Converger::visitBranch(IfOp branch, Value mask) {
  Holder holder = holders.at(branch);
  if (mask ? holder.isInvariant : holder.isUniform) {
    for (Region &arm : branch->getRegions())
      visit(arm.front().without_terminator(), mask);
    return;
  }
  b.setInsertionPoint(branch);
  Value condition = branch.getCondition();
  ValueList firsts = visitArm(*branch.getThenBlock(), b.both(mask, condition));
  ValueList seconds = visitArm(*branch.getElseBlock(),
                               b.both(mask, NotOp::create(b, condition)));
  for (auto [result, first, second] :
       llvm::zip(branch.getResults(), firsts, seconds))
    result.replaceAllUsesWith(SelectOp::create(b, condition, first, second));
  holders.erase(branch);
  branch.erase();
}

/// A thread that is done keeps its values until all are.
void Converger::visitLoop(LoopOp loop, Value mask) {
  Holder holder = holders.at(loop);
  StructuredLoop view = *StructuredLoop::match(loop);
  if (mask ? holder.isInvariant : holder.isUniform)
    return visit(view.getBody(), mask);
  IfOp test = view.getTest();
  b.setInsertionPoint(test);
  Value goesOn = b.both(mask, view.getCondition());
  test.getConditionMutable().assign(isTrueInAny(goesOn, holder));
  visit(view.getBody(), goesOn);
  ContinueOp next = view.getContinue();
  b.setInsertionPoint(next);
  for (auto [value, earlier] :
       llvm::zip(next->getOpOperands(), loop.getBody()->getArguments()))
    value.set(SelectOp::create(b, goesOn, value.get(), earlier));
}

void Converger::visit(llvm::iterator_range<Block::iterator> ops, Value mask) {
  SmallVector<Operation *> between;
  for (Operation *op : llvm::to_vector(llvm::make_pointer_range(ops))) {
    if (!holders.contains(op)) {
      between.push_back(op);
      continue;
    }
    guard(std::exchange(between, {}), mask);
    if (auto branch = dyn_cast<IfOp>(op))
      visitBranch(branch, mask);
    else if (auto loop = dyn_cast<LoopOp>(op))
      visitLoop(loop, mask);
    else if (auto outer = dyn_cast<AddOuterProductOp>(op); outer && mask) {
      b.setInsertionPoint(op);
      outer.getMaskMutable().assign(b.both(mask, outer.getMask()));
    }
  }
  guard(between, mask);
}

void slangir::convergeAt(ArrayRef<Operation *> products, WorkgroupBuilder &b,
                         const Uniformity &uniformity) {
  Block &body = products.front()->getParentOfType<FuncOp>().front();
  Converger(products, b, uniformity).visit(body.without_terminator(), nullptr);
}
