// Decides which products are for tensor cores. Those take in their biases,
// since a lane then holds parts of other lanes' vectors.

#include "TensorOperands.h"

#include "../Editing.h"
#include "ExposeValues.h"
#include "MergeTerms.h"

using namespace mlir;
using namespace mlir::slangir;

/// Finds a row of weights that is added to the results of `term`, and makes the
/// sums its results.
static std::optional<MatrixPlace> takeBias(Term &term, TermMatcher &matcher) {
  SmallVector<Term, 0> weights;
  SmallVector<Value, 1> sums;
  for (Value row : term.rows) {
    AddOp sum = getOnlySum(row);
    std::optional<Term> weight =
        sum ? matcher.matchWeight(getOtherAddend(sum, row)) : std::nullopt;
    if (!weight || weight->isRounded ||
        matcher.findLoops(*weight) != LoopList())
      return std::nullopt;
    weights.push_back(std::move(*weight));
    sums.push_back(sum);
  }
  std::optional<MatrixPlace> bias = findRow(weights);
  if (bias)
    term.rows = sums;
  return bias;
}

/// An addition of `value` itself to a buffer, in `block`.
static std::optional<Term> findSumOf(Value value, Block *block,
                                     TermMatcher &matcher) {
  for (Operation *user : value.getUsers()) {
    std::optional<Term> sum;
    if (isa<CastOp>(user) && user->getResult(0).getType().isF32())
      sum = findSumOf(user->getResult(0), block, matcher);
    else if (user->getBlock() == block)
      sum = matcher.matchSum(user);
    if (sum && matcher.findLoops(*sum) == LoopList())
      return sum;
  }
  return std::nullopt;
}

/// Finds and erases the additions of `factors` to a row of a buffer.
static std::optional<MatrixPlace>
takeBiasSums(ArrayRef<Value> factors, Block *block, TermMatcher &matcher) {
  SmallVector<Term, 0> sums;
  for (Value factor : factors) {
    std::optional<Term> sum = findSumOf(factor, block, matcher);
    if (!sum)
      return std::nullopt;
    sums.push_back(std::move(*sum));
  }
  std::optional<MatrixPlace> bias = findRow(sums);
  if (bias)
    for (Term &sum : sums)
      sum.op->erase();
  return bias;
}

static std::optional<MatrixPlace> takeOuterBias(Term &term,
                                                TermMatcher &matcher) {
  Block *block = term.op->getBlock();
  if (std::optional<MatrixPlace> bias = takeBiasSums(term.rows, block, matcher))
    return bias;
  std::optional<MatrixPlace> bias = takeBiasSums(term.columns, block, matcher);
  if (bias) {
    term.place = term.place.transpose();
    std::swap(term.rows, term.columns);
  }
  return bias;
}

void slangir::chooseOperands(Operation *product, TermMatcher &matcher,
                             bool hasTensorCores) {
  Term term = Term::of(product);
  bool takesHalves =
      hasTensorCores && !term.skipsZeros &&
      llvm::all_of(term.columns, isHalf) &&
      (term.isOuter() ? llvm::all_of(term.rows, isHalf)
                      : term.isRounded || term.place.number.isF16());
  ImplicitLocOpBuilder b(product->getLoc(), product);
  Type type = takesHalves ? b.getF16Type() : b.getF32Type();
  auto convertAll = [&](MutableArrayRef<Value> factors) {
    for (Value &factor : factors)
      if (factor.getType() != type)
        factor = takesHalves ? toHalf(b, factor)
                             : convert(b, b.getLoc(), factor, type);
  };
  convertAll(term.columns);
  if (term.isOuter())
    convertAll(term.rows);

  std::optional<MatrixPlace> bias;
  if (takesHalves)
    bias = (term.isOuter() ? takeOuterBias : takeBias)(term, matcher);
  Operation *replacement =
      term.build(b, b.getF32Type(), bias ? bias->build(b) : Value());
  for (auto [row, result] : llvm::zip(term.rows, replacement->getResults())) {
    row.replaceAllUsesWith(convert(b, b.getLoc(), result, row.getType()));
    if (bias)
      row.getDefiningOp()->erase();
  }
  product->erase();
}
