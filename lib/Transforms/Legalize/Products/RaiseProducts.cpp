// Finds the matrix products that scalar code spells out.
//
// The terms of one block become rows or columns. A loop over those is then
// small enough to unroll, and its copies merge into a matrix. So it does not
// matter which loop is the outer one, or which are unrolled in the source.

#include "../Editing.h"
#include "../Workgroups/WorkgroupBuilder.h"
#include "Converge.h"
#include "ExposeValues.h"
#include "FlattenRows.h"
#include "MergeTerms.h"
#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Transforms/Legalize/Passes.h"
#include "ShaderDialect/Transforms/Optimize/Effects.h"
#include "ShaderDialect/Transforms/Optimize/StructuredLoop.h"
#include "ShaderDialect/Transforms/Optimize/Transforms.h"
#include "TensorOperands.h"

namespace mlir::slangir {
#define GEN_PASS_DEF_RAISEPRODUCTSPASS
#include "ShaderDialect/Transforms/Legalize/Passes.h.inc"
} // namespace mlir::slangir

using namespace mlir;
using namespace mlir::slangir;

/// Fewer numbers, in all the matrices together, do not repay the barriers.
static constexpr uint64_t fewestNumbers = 256;
static constexpr size_t shortestLine = 4;
/// Each product is a step for the workgroup, so many small ones lose.
static constexpr uint64_t fewestNumbersOnAverage = 64;
static constexpr uint64_t mostUnrolledOps = 1 << 17;
static constexpr unsigned warpThreads = 32, mostThreads = 512;

namespace {
class Raiser {
public:
  Raiser(FuncOp entryPoint, SymbolTable &symbols)
      : entryPoint(entryPoint), symbols(symbols), effects(symbols),
        uses(CallGraph(entryPoint.getOperation(), symbols), symbols) {}

  bool isPromising() {
    return countNumbers(findScalarTerms()) >= fewestNumbers;
  }
  /// Leaves the entry point valid but perhaps slower, if it fails.
  LogicalResult raise(bool hasTensorCores);

private:
  SmallVector<Term, 0> findScalarTerms();
  SmallVector<Term, 0> findProductTerms() {
    return llvm::map_to_vector<0>(findProducts(entryPoint), Term::of);
  }
  uint64_t countNumbers(ArrayRef<Term> terms);
  LogicalResult unroll(const SetVector<LoopOp> &loops);
  LogicalResult unrollLines();
  LogicalResult unrollProducts();
  bool isWorthKeeping();

  FuncOp entryPoint;
  SymbolTable &symbols;
  EffectAnalysis effects;
  BufferUses uses;
};

struct RaiseProducts : slangir::impl::RaiseProductsPassBase<RaiseProducts> {
  using Base::Base;
  void runOnOperation() override;
};
} // namespace

SmallVector<Term, 0> Raiser::findScalarTerms() {
  TermMatcher matcher(uses, symbols);
  SmallVector<Term, 0> terms;
  DenseMap<Value, unsigned> factorUses;
  entryPoint.walk([&](Operation *op) {
    std::optional<Term> term = matcher.matchScalar(op);
    if (!term)
      return;
    if (term->isOuter())
      for (Value factor : {term->rows.front(), term->columns.front()})
        ++factorUses[factor];
    terms.push_back(std::move(*term));
  });
  // The factor that more additions share makes the longer line.
  for (Term &term : terms)
    if (term.isOuter() && !term.skipsZeros &&
        factorUses[term.columns.front()] > factorUses[term.rows.front()])
      std::swap(term.rows, term.columns);
  return terms;
}

/// How many places in matrices the scalar `terms` reach.
uint64_t Raiser::countNumbers(ArrayRef<Term> terms) {
  TermMatcher matcher(uses, symbols);
  uint64_t numbers = 0;
  for (const Term &term : terms) {
    uint64_t copies = 1;
    for (LoopOp loop : matcher.findLoops(term).value_or(LoopList()))
      copies = llvm::SaturatingMultiply(copies, getTripCount(loop).value_or(1));
    numbers = llvm::SaturatingAdd(numbers, copies);
  }
  return numbers;
}

/// The ops of `op` once `loops` are unrolled, or about `mostUnrolledOps`.
static uint64_t measureUnrolled(Operation *op, const SetVector<LoopOp> &loops) {
  uint64_t size = 1;
  for (Region &region : op->getRegions())
    for (Operation &inner : region.getOps())
      size += measureUnrolled(&inner, loops);
  if (auto loop = dyn_cast<LoopOp>(op); loop && loops.contains(loop)) {
    uint64_t trips = getTripCount(loop).value_or(mostUnrolledOps);
    size *= trips > longestSide ? mostUnrolledOps : trips;
  }
  return std::min(size, mostUnrolledOps);
}

LogicalResult Raiser::unroll(const SetVector<LoopOp> &loops) {
  if (measureUnrolled(entryPoint, loops) == mostUnrolledOps)
    return failure();
  for (LoopOp loop : loops)
    loop.setUnrolling(Unrolling::Force);
  return unrollForcedLoops(entryPoint, effects);
}

/// Unrolls the inner loops whose bodies have too few terms for a line.
LogicalResult Raiser::unrollLines() {
  TermMatcher matcher(uses, symbols);
  llvm::MapVector<LoopOp, size_t> counts;
  for (const Term &term : findScalarTerms()) {
    LoopList loops = matcher.findLoops(term).value_or(LoopList());
    LoopOp inner = getEnclosingLoop(term.op);
    if (loops.size() > 1 && llvm::is_contained(loops, inner))
      ++counts[inner];
  }
  SetVector<LoopOp> loops;
  for (auto [loop, count] : counts)
    if (count < shortestLine && getTripCount(loop) <= longestSide)
      loops.insert(loop);
  return loops.empty() ? success() : unroll(loops);
}

LogicalResult Raiser::unrollProducts() {
  TermMatcher matcher(uses, symbols);
  SetVector<LoopOp> loops;
  for (const Term &term : findProductTerms())
    loops.insert_range(matcher.findLoops(term).value_or(LoopList()));
  return unroll(loops);
}

/// Whether the threads can be brought together at `op`.
static bool isReachableTogether(Operation *op) {
  Operation *parent = op->getParentOp();
  if (isa<FuncOp>(parent))
    return true;
  auto loop = dyn_cast<LoopOp>(parent);
  return (isa<IfOp>(parent) || (loop && StructuredLoop::match(loop))) &&
         isReachableTogether(parent);
}

bool Raiser::isWorthKeeping() {
  TermMatcher matcher(uses, symbols);
  SmallVector<Term, 0> products = findProductTerms();
  uint64_t numbers = 0, summed = 0;
  for (const Term &term : products) {
    if (matcher.findLoops(term) != LoopList() || !isReachableTogether(term.op))
      return false;
    numbers += term.rows.size() * term.columns.size();
    summed += term.isOuter() ? term.rows.size() * term.columns.size() : 0;
  }
  // The sums that are left would lose their own pool of groupshared memory.
  SmallVector<Term, 0> sums;
  entryPoint.walk([&](AtomicOp op) {
    if (std::optional<Term> sum = matcher.matchSum(op))
      sums.push_back(std::move(*sum));
  });
  return countNumbers(sums) <= summed &&
         numbers >=
             std::max(fewestNumbers, fewestNumbersOnAverage * products.size());
}

LogicalResult Raiser::raise(bool hasTensorCores) {
  if (needsStructure(entryPoint))
    structureControlFlow(entryPoint, effects);
  simplify(entryPoint, effects);
  if (failed(unrollLines()))
    return failure();
  entryPoint.walk([&](IfOp branch) {
    TermMatcher matcher(uses, symbols);
    flattenRow(branch, matcher, shortestLine);
  });
  joinColumns(findScalarTerms(), shortestLine);
  stackRows(findScalarTerms(), shortestLine);
  eliminateDeadCode(entryPoint, effects);
  if (failed(unrollProducts()))
    return failure();
  stackRows(findProductTerms(), 2);
  joinColumns(findProductTerms(), 2);
  if (!isWorthKeeping())
    return failure();
  if (exposeResults(entryPoint))
    simplify(entryPoint, effects);
  if (hasTensorCores)
    narrowArithmetic(entryPoint);

  for (Operation *product : findProducts(entryPoint)) {
    TermMatcher matcher(uses, symbols);
    chooseOperands(product, matcher, hasTensorCores);
  }
  guardFlattenedSums(entryPoint);
  // Side by side, the parts of equal matrices become the same values.
  auto atStart = OpBuilder::atBlockBegin(&entryPoint.front());
  for (Operation *product : findProducts(entryPoint))
    for (OpOperand &operand : product->getOpOperands())
      if (isa<RefType>(operand.get().getType()))
        operand.set(cloneInvariant(atStart, operand.get()));
  simplify(entryPoint, effects);
  entryPoint->setAttr(hasProductsAttrName, atStart.getUnitAttr());
  return success();
}

void RaiseProducts::runOnOperation() {
  ModuleOp module = getOperation();
  std::optional<SymbolTable> symbols;
  for (FuncOp function : module.getOps<FuncOp>()) {
    if (function.getStage() != shader::Stage::Compute)
      continue;
    if (!symbols)
      symbols.emplace(module);
    Raiser raiser(function, *symbols);
    if (!raiser.isPromising())
      continue;
    std::optional<SubgroupShape> shape = findIdleWorkgroup(function, *symbols);
    if (!shape || shape->getThreadCount() % warpThreads != 0 ||
        shape->getThreadCount() > mostThreads)
      continue;
    OwningOpRef<FuncOp> original = cast<FuncOp>(function->clone());
    if (failed(raiser.raise(hasTensorCores)))
      function.getBody().takeBody(original->getBody());
  }
}
