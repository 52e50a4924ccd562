// Takes the rows of a product out of the branches that reverse mode gives them.
//
//     if (isChosen) {               s = isChosen ? s : 0
//       dx += s * w          =>     dx += s != 0 ? s * w : 0
//       add(dw, s * x)              add(dw, s != 0 ? s * x : 0)
//     }

#include "FlattenRows.h"

#include "../Editing.h"
#include "Converge.h"
#include "ShaderDialect/Dialect/Constants.h"

using namespace mlir;
using namespace mlir::slangir;

static constexpr StringLiteral flattenedAttrName = "slangir.flattened";

using ProductsByFactor = llvm::MapVector<Value, SetVector<Operation *>>;

/// The multiplications of the terms in `arm`, by each factor that is no weight.
/// None if the arm has an effect other than a sum.
static ProductsByFactor findRowTerms(Block &arm, TermMatcher &matcher) {
  ProductsByFactor products;
  for (Operation &op : arm.without_terminator()) {
    if (!isHarmless(&op) && !matcher.matchSum(&op))
      return {};
    std::optional<Term> term = matcher.matchScalar(&op);
    if (!term || term->skipsZeros)
      continue;
    Operation *product =
        term->isOuter() ? skipCast(op.getOperand(1)).getDefiningOp() : &op;
    if (product->getBlock() != &arm)
      continue;
    products[term->columns.front()].insert(product);
    if (term->isOuter())
      products[term->rows.front()].insert(product);
  }
  return products;
}

void slangir::flattenRow(IfOp branch, TermMatcher &matcher, size_t fewest) {
  Block &arm = *branch.getThenBlock(), &other = *branch.getElseBlock();
  if (!isa<YieldOp>(arm.back()) || !isa<YieldOp>(other.front()))
    return;
  ProductsByFactor byFactor = findRowTerms(arm, matcher);
  auto *row = llvm::max_element(byFactor, [](auto &lhs, auto &rhs) {
    return lhs.second.size() < rhs.second.size();
  });
  if (byFactor.empty() || row->second.size() < fewest)
    return;

  auto b = ImplicitLocOpBuilder::atBlockBegin(branch.getLoc(), &arm);
  Value condition = branch.getCondition(), factor = row->first;
  auto orZero = [&](Value test, Value value) -> Value {
    return SelectOp::create(b, test, value,
                            createZero(b, b.getLoc(), value.getType()));
  };
  if (factor.getParentBlock() == &arm)
    b.setInsertionPointAfterValue(factor);
  Value scale = orZero(condition, factor);
  Value matters = isNonzero(b, scale);
  // These are zero where the branch is not taken.
  DenseSet<Value> masked;
  for (Operation *product : row->second) {
    product->replaceUsesOfWith(factor, scale);
    b.setInsertionPointAfter(product);
    Value guarded = orZero(matters, product->getResult(0));
    product->getResult(0).replaceAllUsesExcept(guarded,
                                               guarded.getDefiningOp());
    masked.insert(guarded);
  }
  for (AtomicOp sum : arm.getOps<AtomicOp>()) {
    sum->setAttr(flattenedAttrName, b.getUnitAttr());
    b.setInsertionPoint(sum);
    if (Value addend = sum.getOperand(1); !masked.contains(skipCast(addend)))
      sum.setOperand(1, orZero(condition, addend));
  }

  b.setInsertionPoint(&arm.back());
  for (auto [result, taken, skipped] :
       llvm::zip(branch.getResults(), arm.back().getOperands(),
                 other.back().getOperands())) {
    auto sum = taken.getDefiningOp<AddOp>();
    bool needsNoChoice =
        sum ? sum.getLhs() == skipped && masked.contains(sum.getRhs())
            : masked.contains(taken) && isZeroValue(skipped);
    result.replaceAllUsesWith(
        needsNoChoice ? taken : SelectOp::create(b, condition, taken, skipped));
  }
  arm.back().erase();
  branch->getBlock()->getOperations().splice(branch->getIterator(),
                                             arm.getOperations());
  branch.erase();
}

void slangir::guardFlattenedSums(FuncOp function) {
  function.walk([](AtomicOp sum) {
    if (!sum->removeAttr(flattenedAttrName))
      return;
    ImplicitLocOpBuilder b(sum.getLoc(), sum);
    createGuard(b, b.getLoc(), isNonzero(b, sum.getOperand(1)));
    sum->moveBefore(YieldOp::create(b));
  });
}
