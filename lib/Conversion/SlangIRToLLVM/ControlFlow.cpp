// Converts structured control flow to branches and masks.
//
// Where the lanes stay together, an exit is a branch. Where they part, each arm
// runs in turn under its mask, and is skipped if that is empty. An exit then
// only records its lanes and their values, for the join that they wait at.

#include "ShaderDialect/Conversion/SlangIRToLLVM/Converter.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::slangir;
using to_llvm::Leaves;
using KernelConverter = to_llvm::Converter;

/// An arm with no more scalar operations costs less to run than to skip.
static constexpr uint64_t cheapArmSize = 12;

static bool isCheapAndSafe(Block &arm) {
  uint64_t size = 0;
  for (Operation &op : arm.without_terminator()) {
    if (op.getNumRegions() != 0 || !isPure(&op) || isa<LoadOp>(op))
      return false;
    if (!isa<ExtractOp, ConstructOp, SplatOp, SwizzleOp, ConstantOp>(op))
      size += to_llvm::countLeaves(op.getResult(0).getType());
  }
  return size <= cheapArmSize && isa<YieldOp, BreakOp>(arm.getTerminator());
}

//===----------------------------------------------------------------------===//
// Joins
//===----------------------------------------------------------------------===//

SmallVector<Type> KernelConverter::getTypes(ValueRange sources) {
  SmallVector<Type> types;
  for (Value source : sources)
    for (Type leaf : getLeafTypes(source.getType()))
      types.push_back(uniformity.isVarying(source) ? b.widen(leaf) : leaf);
  return types;
}

KernelConverter::Join KernelConverter::createJoin(SmallVector<Type> types,
                                                  bool isMasked) {
  Join join{.types = types};
  if (!isMasked || !mask) {
    if (mask)
      types.push_back(mask.getType());
    join.block = b.addBlock(types);
    return join;
  }
  join.block = b.addBlock();
  join.arrived = b.allocate(mask.getType());
  for (Type type : types)
    join.slots.push_back(b.allocate(type));
  return join;
}

void KernelConverter::reset(const Join &join) {
  if (!join.arrived)
    return;
  LLVM::StoreOp::create(b, b.getZero(mask.getType()), join.arrived);
  // LLVM then drops the blend of the first lanes to arrive.
  for (auto [slot, type] : llvm::zip(join.slots, join.types))
    LLVM::StoreOp::create(b, LLVM::PoisonOp::create(b, type), slot);
}

void KernelConverter::deposit(const Join &join, Leaves leaves) {
  for (auto [leaf, slot, type] : llvm::zip(leaves, join.slots, join.types)) {
    Value value = conform(leaf, type);
    if (isVector(value))
      value = b.select(mask, value, LLVM::LoadOp::create(b, type, slot));
    LLVM::StoreOp::create(b, value, slot);
  }
  Value earlier = LLVM::LoadOp::create(b, mask.getType(), join.arrived);
  LLVM::StoreOp::create(b, b.apply<LLVM::OrOp>(earlier, mask), join.arrived);
}

void KernelConverter::leave(const Join &join, Leaves leaves) {
  if (join.arrived) {
    deposit(join, std::move(leaves));
    return b.branch(whenEmpty);
  }
  for (auto [leaf, type] : llvm::zip(leaves, join.types))
    leaf = conform(leaf, type);
  if (mask)
    leaves.push_back(mask);
  b.branch(join.block, leaves);
}

Leaves KernelConverter::enter(const Join &join, Operation *owner,
                              Value maskBefore) {
  // Blocks in the order of the source make the better layout and read better.
  Region *body = join.block->getParent();
  join.block->moveBefore(body, body->end());
  b.setInsertionPointToEnd(join.block);
  Leaves leaves(join.block->getArguments());
  if (mask && !join.arrived)
    mask = leaves.pop_back_val();
  if (mask && owner && !hasOuterExit(owner)) {
    mask = maskBefore;
  } else if (join.arrived) {
    mask = LLVM::LoadOp::create(b, mask.getType(), join.arrived);
    Block *occupied = b.addBlock();
    b.branch(b.any(mask), occupied, whenEmpty);
    b.setInsertionPointToEnd(occupied);
  }
  for (auto [slot, type] : llvm::zip(join.slots, join.types))
    leaves.push_back(LLVM::LoadOp::create(b, type, slot));
  return leaves;
}

//===----------------------------------------------------------------------===//
// Regions
//===----------------------------------------------------------------------===//

void KernelConverter::convertBlock(Block &block) {
  findRuns(block);
  for (Operation &op : block.without_terminator())
    convertWithLifetimes(&op);
  convertExit(block.getTerminator());
}

void KernelConverter::convertExit(Operation *op) {
  b.setLoc(op->getLoc());
  auto exit = dyn_cast<ExitOpInterface>(op);
  // Bad data can reach what a valid program does not, and must do no harm.
  if (!exit)
    return b.branch(getAbortBlock());
  const Join *join =
      (isa<ContinueOp>(op) ? iterations : ends).at(exit.getTarget());
  leave(*join, get(op->getOperands()));
}

Leaves KernelConverter::convertBody(FuncOp function) {
  Value before = mask;
  Join join =
      createJoin(getReturnedTypes(function), uniformity.isDivergent(function));
  reset(join);
  ends[function] = &join;
  {
    llvm::SaveAndRestore inner(whenEmpty, join.arrived ? join.block : nullptr);
    // Masked code names this block, though no lane can leave by another way.
    if (mask && !whenEmpty)
      whenEmpty = getAbortBlock();
    convertBlock(function.front());
  }
  return enter(join, function, before);
}

/// For each region of `op`, whether a lane takes it.
SmallVector<Value> KernelConverter::getCaseMasks(ConditionalOpInterface op,
                                                 Value selector) {
  auto cases = dyn_cast<SwitchOp>(*op);
  if (!cases)
    return {selector, b.invert(selector)};
  SmallVector<Value> masks;
  Value matched = b.getBoolean(false);
  for (auto labels : cases.getLabels().getAsRange<DenseI64ArrayAttr>()) {
    Value taken = b.getBoolean(false);
    for (int64_t label : labels.asArrayRef())
      taken = b.apply<LLVM::OrOp>(
          taken, b.compare(LLVM::ICmpPredicate::eq, selector,
                           b.getInteger(selector.getType(), label)));
    masks.push_back(taken);
    matched = b.apply<LLVM::OrOp>(matched, taken);
  }
  masks.push_back(b.invert(matched));
  return masks;
}

void KernelConverter::convertMaskedArms(ConditionalOpInterface op,
                                        const Join &join) {
  Value before = mask;
  SmallVector<Value> taken = getCaseMasks(op, getScalar(op.getSelector()));
  for (auto [region, condition] : llvm::zip(op->getRegions(), taken)) {
    Block &arm = region.front();
    Block *next = b.addBlock();
    llvm::SaveAndRestore inner(whenEmpty, next);
    mask = b.both(before, condition);
    if (!isCheapAndSafe(arm)) {
      Block *occupied = b.addBlock();
      b.branch(b.any(mask), occupied, next);
      b.setInsertionPointToEnd(occupied);
    }
    convertBlock(arm);
    b.setInsertionPointToEnd(next);
  }
  b.branch(join.block);
}

void KernelConverter::convertConditional(ConditionalOpInterface op) {
  Value before = mask;
  Join join =
      createJoin(getTypes(op->getResults()), uniformity.isDivergent(op));
  reset(join);
  ends[op] = &join;
  if (join.arrived) {
    convertMaskedArms(op, join);
    return bind(op->getResults(), enter(join, op, before));
  }

  Value selector = conform(getScalar(op.getSelector()),
                           getLeafType(op.getSelector().getType()));
  SmallVector<Block *> arms = llvm::map_to_vector(
      op->getRegions(), [&](Region &) { return b.addBlock(); });
  if (auto cases = dyn_cast<SwitchOp>(*op)) {
    SmallVector<APInt> labels;
    SmallVector<Block *> targets;
    for (auto [some, arm] :
         llvm::zip(cases.getLabels().getAsRange<DenseI64ArrayAttr>(), arms))
      for (int64_t label : some.asArrayRef()) {
        labels.push_back(
            APInt(64, label).trunc(selector.getType().getIntOrFloatBitWidth()));
        targets.push_back(arm);
      }
    LLVM::SwitchOp::create(b, selector, arms.back(), ValueRange(), labels,
                           targets, SmallVector<ValueRange>(targets.size()));
  } else {
    b.branch(selector, arms[0], arms[1]);
  }
  for (auto [region, arm] : llvm::zip(op->getRegions(), arms)) {
    b.setInsertionPointToEnd(arm);
    mask = before;
    convertBlock(region.front());
  }
  bind(op->getResults(), enter(join, op, before));
}

void KernelConverter::convertLoop(LoopOp op) {
  Value before = mask;
  Block *body = op.getBody();
  bool isMasked = mask && uniformity.isDivergent(op);
  Join top = createJoin(getTypes(body->getArguments()), /*isMasked=*/false);
  Join end = createJoin(getTypes(op.getResults()), isMasked);
  // With several back edges LLVM would nest loops, and a GPU's lanes would no
  // longer meet after each iteration.
  Join next = createJoin(top.types, isMasked);
  ends[op] = &end;
  iterations[op] = &next;
  reset(end);
  leave(top, get(op.getInits()));

  bind(body->getArguments(), enter(top, isMasked ? nullptr : op, before));
  reset(next);
  startIteration(op);
  {
    llvm::SaveAndRestore inner(whenEmpty, isMasked ? next.block : whenEmpty);
    convertBlock(*body);
    if (isMasked)
      whenEmpty = end.block;
    leave(top, enter(next, isMasked ? nullptr : op, before));
  }
  bind(op.getResults(), enter(end, op, before));
}
