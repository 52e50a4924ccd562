// Finds what all the threads of a workgroup compute alike in a loop.
//
// One walk, in the program's order, finds the values that could be computed at
// the start of the entry point, given the row of one loop.

#include "SharedWork.h"

#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/Precision.h"
#include "ShaderDialect/Dialect/ResourceOps.h"
#include "ShaderDialect/Transforms/Optimize/Uniformity.h"

using namespace mlir;
using namespace mlir::slangir;

/// Bounds the recursion that copies a value's ops.
static constexpr unsigned deepestValue = 256;
/// In additions, for each word.
static constexpr int64_t loadCost = 2, divisionCost = 6;

namespace {
/// What is known of a value that could be computed at the start.
struct Fact {
  /// The loop whose row it depends on, if any.
  LoopOp loop;
  /// Whether it is the same in all threads, for one row.
  bool isShared = true;
  /// Whether it is more than integer arithmetic on the row.
  bool isData = false;
  unsigned depth = 0;
};

class Finder {
public:
  Finder(FuncOp entryPoint, const SymbolTable &symbols,
         const Uniformity &uniformity)
      : entryPoint(entryPoint), symbols(symbols), uniformity(uniformity),
        exits(entryPoint) {}
  SmallVector<SharedWork, 0> run();

private:
  const Fact *lookup(Value value) const {
    auto found = facts.find(value);
    return found == facts.end() ? nullptr : &found->second;
  }
  bool isShared(Value value) const {
    const Fact *fact = lookup(value);
    return fact && fact->isShared;
  }
  bool followsRow(Value value) const {
    const Fact *fact = lookup(value);
    return fact && fact->loop;
  }
  bool canRunAtStart(Operation *op) const;
  Value classify(Operation *op);
  void gatherFactors(Operation *op);
  void visit(Operation *op);
  void visitLoop(LoopOp loop);
  void findColumns(SharedWork &work) const;

  FuncOp entryPoint;
  const SymbolTable &symbols;
  const Uniformity &uniformity;
  ExitMap exits;
  DenseMap<Value, Fact> facts;
  SmallVector<SharedWork, 0> found;
};
} // namespace

static bool isScalarOrVector(Type type) {
  return type.isIntOrFloat() || isa<VecType>(type);
}

static bool hasWords(Type type) {
  return isScalarOrVector(type) &&
         getScalarType(type).getIntOrFloatBitWidth() == 32;
}

static bool holdsResource(Type type) { return holdsType(type, isResource); }

/// Whether each index of `access` has a known range to be kept within.
static bool canClamp(AccessOp access) {
  Type type = stripReference(access.getBase().getType());
  for (PathStep step : access.getPath()) {
    if (step.isDynamic() &&
        (getElementCount(type).value_or(0) <= 0 || holdsResource(type) ||
         !step.value.getType().isInteger(32)))
      return false;
    type = getElementTypeAt(type, step.isDynamic() ? 0 : step.index);
  }
  return true;
}

/// Whether the buffer's length tells if `element` can be read.
static bool canGuard(BufferRefOp element) {
  Type type = stripReference(element.getType());
  return element.getIndex().getType().isInteger(32) && !holdsResource(type) &&
         (element.getBuffer().getType().getKind() != BufferKind::ByteAddress ||
          hasWords(type));
}

bool Finder::canRunAtStart(Operation *op) const {
  if (auto global = dyn_cast<GlobalRefOp>(op))
    return getBuiltinName(global, symbols) != "SubgroupId";
  if (auto load = dyn_cast<LoadOp>(op))
    return isReadOnly(load.getRef());
  if (auto element = dyn_cast<BufferRefOp>(op))
    return !element.getIndex() || canGuard(element);
  if (auto access = dyn_cast<AccessOp>(op))
    return canClamp(access);
  if (auto part = dyn_cast<ExtractOp>(op))
    return part.getIndices().empty();
  if (op->getNumResults() != 1 || op->getNumRegions() != 0)
    return false;
  // A handle that is made from data may be invalid in a row that no one reads.
  if (llvm::any_of(op->getResultTypes(), holdsResource) ||
      llvm::any_of(op->getOperandTypes(), holdsResource))
    return false;
  if (auto intrinsic = dyn_cast<IntrinsicOp>(op))
    return isPure(op) && !intrinsic.getInfo().usesWave &&
           op->getNumOperands() != 0;
  return isa<ConstantOp, AddOp, SubOp, MulOp, DivOp, RemOp, NegOp, CompareOp,
             NotOp, AndOp, OrOp, XorOp, ShlOp, ShrOp, SelectOp, CastOp,
             BitcastOp, ConstructOp, SplatOp, SwizzleOp>(op);
}

/// Returns the result of `op` if there is a fact about it.
Value Finder::classify(Operation *op) {
  if (!canRunAtStart(op))
    return nullptr;
  Fact fact;
  for (Value operand : op->getOperands()) {
    const Fact *given = lookup(operand);
    if (!given || given->depth == deepestValue ||
        (given->loop && fact.loop && given->loop != fact.loop))
      return nullptr;
    fact.loop = given->loop ? given->loop : fact.loop;
    fact.isShared &= given->isShared;
    fact.isData |= given->isData;
    fact.depth = std::max(fact.depth, given->depth + 1);
  }
  Value result = op->getResult(0);
  // A tile's index is shared although the pixel's is not. The analysis is not
  // asked about arithmetic on shared values, which may be newer than it.
  if (!fact.loop)
    fact.isShared =
        (fact.isShared && !isa<LoadOp>(op)) || !uniformity.isVarying(result);
  else if (!fact.isShared)
    return nullptr;
  else
    fact.isData |= isa<LoadOp>(op) || isFloatShaped(result.getType());
  facts[result] = fact;
  return result;
}

/// Turns `x / u` into `x * (1 / u)`, and `-(x * u) * v` into `x * (u * -v)`,
/// where `u` and `v` are shared.
void Finder::gatherFactors(Operation *op) {
  if (!isa<MulOp, DivOp>(op) || isPrecise(op))
    return;
  Type type = op->getResult(0).getType();
  bool isSwapped = isa<MulOp>(op) && isShared(op->getOperand(0));
  Value rest = op->getOperand(isSwapped), factor = op->getOperand(!isSwapped);
  if (!hasWords(type) || !isFloatShaped(type) || !isShared(factor) ||
      (isa<DivOp>(op) && !followsRow(factor)))
    return;
  ImplicitLocOpBuilder b(op->getLoc(), op);
  if (isa<DivOp>(op)) {
    Value one = createSplatConstant(b, b.getLoc(), type, 1);
    classify(one.getDefiningOp());
    factor = DivOp::create(b, one, factor);
    classify(factor.getDefiningOp());
  }

  auto negation = rest.getDefiningOp<NegOp>();
  Value earlier = negation ? negation.getOperand() : rest;
  auto inner = earlier.getDefiningOp<MulOp>();
  bool isFirst = inner && isShared(inner.getLhs());
  Value other = inner ? inner->getOperand(!isFirst) : nullptr;
  bool regroups = inner && !isPrecise(inner) && rest.hasOneUse() &&
                  earlier.hasOneUse() && isShared(other) &&
                  (followsRow(other) || followsRow(factor));
  if (regroups) {
    rest = inner->getOperand(isFirst);
    if (negation) {
      factor = NegOp::create(b, factor);
      classify(factor.getDefiningOp());
    }
    factor = MulOp::create(b, other, factor);
    classify(factor.getDefiningOp());
  } else if (isa<MulOp>(op)) {
    return;
  }
  op->replaceAllUsesWith(MulOp::create(b, rest, factor));
  op->erase();
  if (!regroups)
    return;
  // What is left over must not seem to need the factors.
  for (Operation *unused : {negation.getOperation(), inner.getOperation()})
    if (unused) {
      facts.erase(unused->getResult(0));
      unused->erase();
    }
}

void Finder::visit(Operation *op) {
  if (auto loop = dyn_cast<LoopOp>(op))
    return visitLoop(loop);
  for (Region &region : op->getRegions())
    for (Operation &inner : llvm::make_early_inc_range(region.getOps()))
      visit(&inner);
  if (!classify(op))
    gatherFactors(op);
}

void Finder::visitLoop(LoopOp loop) {
  std::optional<CountedLoop> counted = CountedLoop::match(loop, exits);
  auto isFixed = [&](Value value) {
    return getConstant(value) || (isShared(value) && !followsRow(value));
  };
  for (Operation &op : llvm::make_early_inc_range(*loop.getBody())) {
    // The header runs once more, past the last row.
    if (counted && &op == counted->view.getTest())
      for (BlockArgument argument : loop.getBody()->getArguments()) {
        auto induction = counted->view.getInduction(argument.getArgNumber());
        if (counted->countdown ? argument == counted->countdown
                               : induction && isFixed(induction->init) &&
                                     isFixed(induction->step))
          facts[argument] = {loop};
      }
    visit(&op);
  }
  if (counted)
    found.push_back({*counted, {}});
}

/// Whether `op` only rearranges numbers, which costs nothing.
static bool isView(Operation *op) {
  return isa<ConstructOp, SplatOp, SwizzleOp, NegOp>(op) ||
         (isa<ExtractOp>(op) && isa<VecType>(op->getOperand(0).getType()));
}

static int64_t countComponents(Type type) {
  return isa<VecType>(type) ? getElementCount(type).value_or(1) : 1;
}

static int64_t getCost(Operation *op) {
  Type type = op->getResult(0).getType();
  if (isView(op) || isa<RefType>(type))
    return 0;
  if (auto intrinsic = dyn_cast<IntrinsicOp>(op))
    return intrinsic.getInfo().fixedCost +
           intrinsic.getInfo().costPerWord *
               countComponents(op->getOperand(0).getType());
  return countComponents(type) * (isa<LoadOp>(op)  ? loadCost
                                  : isa<DivOp>(op) ? divisionCost
                                                   : 1);
}

void Finder::findColumns(SharedWork &work) const {
  LoopOp loop = work.loop.view.getLoop();
  auto isData = [&](Value value) {
    const Fact *fact = lookup(value);
    return fact && fact->isData && fact->loop == loop;
  };
  SmallVector<Operation *> ops;
  loop.getBody()->walk<WalkOrder::PreOrder>(
      [&](Operation *op) { ops.push_back(op); });
  // Users come first, and those that stay in the loop need their operands.
  DenseSet<Value> needed;
  for (Operation *op : llvm::reverse(ops)) {
    Value result = op->getNumResults() == 1 ? op->getResult(0) : Value();
    if (result && isData(result)) {
      Type type = result.getType();
      bool fits = hasWords(type) ||
                  (isScalarOrVector(type) && getScalarType(type).isInteger(1));
      bool isNeeded = needed.contains(result);
      if (!isNeeded || (fits && !isView(op))) {
        work.gain += getCost(op) - (isNeeded ? countComponents(type) : 0);
        if (isNeeded)
          work.columns.push_back(result);
        continue;
      }
    }
    needed.insert_range(llvm::make_filter_range(op->getOperands(), isData));
  }
  std::ranges::reverse(work.columns);
}

SmallVector<SharedWork, 0> Finder::run() {
  for (Value parameter : entryPoint.getArguments())
    if (!uniformity.isVarying(parameter))
      facts[parameter] = {};
  visit(entryPoint);
  for (SharedWork &work : found)
    findColumns(work);
  return std::move(found);
}

SmallVector<SharedWork, 0>
slangir::findSharedWork(FuncOp entryPoint, const SymbolTable &symbols,
                        const Uniformity &uniformity) {
  return Finder(entryPoint, symbols, uniformity).run();
}
