// Converts structured control flow and calls.

#include "Converter.h"

#include "llvm/ADT/ScopeExit.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::to_spirv;

static Block *getMergeBlock(Operation *construct) {
  return &construct->getRegion(0).back();
}

/// Returns the block to branch to for `region`.
Block *Converter::convertCase(Region &region, Operation *selection) {
  Block *merge = getMergeBlock(selection);
  if (auto yield = dyn_cast<YieldOp>(region.front().front());
      yield && yield.getValues().empty())
    return merge;
  OpBuilder::InsertionGuard guard(b);
  llvm::scope_exit restoreLoc([&, loc = b.getLoc()] { b.setLoc(loc); });
  Block *block = b.createBlock(merge);
  convertBlock(region.front());
  return block;
}

Value Converter::finishConstruct(Operation *op, Operation *construct) {
  b.setInsertionPointAfter(construct);
  for (auto [from, to] : llvm::zip(op->getResults(), construct->getResults()))
    values[from] = to;
  return {};
}

Value Converter::convert(IfOp op) {
  // The two targets of a branch must differ.
  if (llvm::all_of(op->getRegions(), [&](Region &region) {
        return op.getNumResults() == 0 && isa<YieldOp>(region.front().front());
      }))
    return {};
  Operation *selection = b.selection(types.get(op.getResultTypes()));
  Block *ifTrue = convertCase(op.getThenRegion(), selection);
  Block *ifFalse = convertCase(op.getElseRegion(), selection);
  b.branchIf(get(op.getCondition()), ifTrue, ifFalse);
  return finishConstruct(op, selection);
}

Value Converter::convert(SwitchOp op) {
  Operation *selection = b.selection(types.get(op.getResultTypes()));
  SmallVector<int64_t> labels;
  SmallVector<Block *> targets;
  for (auto [region, list] : llvm::zip(
           op.getCases(), op.getLabels().getAsRange<DenseI64ArrayAttr>())) {
    if (list.empty())
      continue;
    llvm::append_range(labels, list.asArrayRef());
    targets.resize(labels.size(), convertCase(region, selection));
  }
  Block *otherwise = convertCase(op.getCases().back(), selection);
  b.branchOn(get(op.getSelector()), labels, targets, otherwise);
  return finishConstruct(op, selection);
}

static spirv::LoopControl getLoopControl(Unrolling unrolling) {
  if (unrolling == Unrolling::Default)
    return spirv::LoopControl::None;
  return unrolling == Unrolling::Never ? spirv::LoopControl::DontUnroll
                                       : spirv::LoopControl::Unroll;
}

Value Converter::convert(LoopOp op) {
  Block::BlockArgListType carried = op.getBody()->getArguments();
  auto locs =
      llvm::map_to_vector(carried, [](Value value) { return value.getLoc(); });
  Operation *loop = b.loop(types.get(op.getResultTypes()), get(op.getInits()),
                           locs, getLoopControl(op.getUnrolling()));
  Block *header = b.getBlock()->getPrevNode();
  for (auto [from, to] : llvm::zip(carried, header->getArguments()))
    values[from] = to;
  convertBlock(*op.getBody());
  return finishConstruct(op, loop);
}

Value Converter::convert(YieldOp op) {
  b.branch(getMergeBlock(b.getBlock()->getParentOp()), get(op.getValues()));
  return {};
}

Value Converter::convert(BreakOp op) {
  if (isa<LoopOp>(op->getParentOp()))
    b.branch(getMergeBlock(b.getBlock()->getParentOp()), get(op.getValues()));
  else
    b.breakLoop(get(op.getValues()));
  return {};
}

Value Converter::convert(ContinueOp op) {
  if (isa<LoopOp>(op->getParentOp()))
    b.branch(b.getBlock()->getNextNode(), get(op.getValues()));
  else
    b.continueLoop(get(op.getValues()));
  return {};
}

Value Converter::convert(ReturnOp op) {
  return b.op(op.getValues().empty() ? "Return" : "ReturnValue", {},
              get(op.getValues()));
}

Value Converter::convert(UnreachableOp op) {
  // A function that falls off its end still returns, with any value.
  if (!op.getMissingReturn() && !b.getBlock()->isEntryBlock())
    return b.op("Unreachable", {}, {});
  ArrayRef<Type> results = op->getParentOfType<FuncOp>().getResultTypes();
  if (results.empty())
    return b.op("Return", {}, {});
  return b.op("ReturnValue", {}, b.constant(types.get(results[0]), nullptr));
}

/// Demotion needs a device feature until SPIR-V 1.6, which deprecates `OpKill`.
Value Converter::convert(DiscardOp op) {
  if (options.demote || b.requirements.getVersion() >= spirv::Version::V_1_6)
    return b.op("DemoteToHelperInvocation", {}, {});
  return b.op("Kill", {}, {});
}

Value Converter::convert(CallOp op) {
  // Only a whole local variable may be passed; any other place is copied.
  SmallVector<std::pair<Value, Value>> copies;
  SmallVector<Value, 4> arguments = get(op.getArguments());
  for (auto [source, argument] : llvm::zip(op.getArguments(), arguments)) {
    if (!isa<RefType>(source.getType()) || isa<BlockArgument>(source) ||
        source.getDefiningOp<VarOp>())
      continue;
    Value copy = b.variable(getPointerType(argument).getPointeeType());
    b.store(copy, b.load(argument));
    if (!isReadOnly(source))
      copies.emplace_back(argument, copy);
    argument = copy;
  }
  const Function &callee = functions.find(op.getCalleeAttr().getAttr())->second;
  function->callees.insert(&callee);
  Value result =
      b.call(callee.symbol,
             op.getNumResults() ? getType(op.getResult(0)) : Type(), arguments);
  for (auto [place, copy] : copies)
    b.store(place, b.load(copy));
  return result;
}
