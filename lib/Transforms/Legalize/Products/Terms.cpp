// Recognises the pieces of matrix products in scalar code.

#include "Terms.h"

#include "../Editing.h"
#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/Precision.h"
#include "ShaderDialect/Dialect/ResourceOps.h"

using namespace mlir;
using namespace mlir::slangir;

//===----------------------------------------------------------------------===//
// Places
//===----------------------------------------------------------------------===//

LinearIndex slangir::getDistance(const LinearIndex &from,
                                 const LinearIndex &to) {
  llvm::SmallMapVector<Value, uint32_t, 4> scales;
  for (auto [value, scale] : to.terms)
    scales[value] += scale;
  for (auto [value, scale] : from.terms)
    scales[value] -= scale;
  LinearIndex distance{
      .constant = static_cast<int32_t>(int64_t{to.constant} - from.constant)};
  for (auto [value, scale] : scales)
    if (scale != 0)
      distance.terms.emplace_back(value, scale);
  return distance;
}

bool slangir::areEqual(const LinearIndex &lhs, const LinearIndex &rhs) {
  return lhs.constant == rhs.constant && getDistance(lhs, rhs).terms.empty();
}

int64_t slangir::getRank(const LinearIndex &index) {
  constexpr int64_t typicalValue = 1 << 20;
  int64_t rank = index.constant;
  for (int32_t scale : llvm::make_second_range(index.terms))
    rank += scale * typicalValue;
  return rank;
}

/// An index that is divided counts as one term.
static LinearIndex getUndividedIndex(Value value) {
  LinearIndex index = getLinearIndex(value);
  return index.division ? LinearIndex{.terms = {{value, 1}}} : index;
}

MatrixPlace MatrixPlace::of(Value matrixRef) {
  auto op = matrixRef.getDefiningOp<MatrixRefOp>();
  return {op.getBuffer(),
          op.getNumberType(),
          getUndividedIndex(op.getFirst()),
          getUndividedIndex(op.getRowStep()),
          getUndividedIndex(op.getColumnStep()),
          op.getRows(),
          op.getColumns()};
}

bool MatrixPlace::operator==(const MatrixPlace &other) const {
  return buffer == other.buffer && number == other.number &&
         rows == other.rows && columns == other.columns &&
         areEqual(first, other.first) && areEqual(rowStep, other.rowStep) &&
         areEqual(columnStep, other.columnStep);
}

static Value buildIndex(ImplicitLocOpBuilder &b, const LinearIndex &index) {
  Type word = getUnsignedType(b.getContext());
  Value sum = createInteger(b, b.getLoc(), word, index.constant);
  for (auto [value, scale] : index.terms) {
    Value term = convert(b, b.getLoc(), cloneInvariant(b, value), word);
    term = MulOp::create(b, term, createInteger(b, b.getLoc(), word, scale));
    sum = AddOp::create(b, term, sum);
  }
  return sum;
}

Value MatrixPlace::build(ImplicitLocOpBuilder &b) const {
  SmallVector<Value> operands = {cloneInvariant(b, buffer)};
  for (const LinearIndex *index : {&first, &rowStep, &columnStep})
    operands.push_back(buildIndex(b, *index));
  Type type = ArrayType::get(ArrayType::get(number, columns), rows);
  return MatrixRefOp::create(b, RefType::get(type), operands);
}

//===----------------------------------------------------------------------===//
// Terms
//===----------------------------------------------------------------------===//

Operation *Term::build(ImplicitLocOpBuilder &b, Type resultType,
                       Value bias) const {
  Value matrix = place.build(b);
  if (isOuter())
    return AddOuterProductOp::create(b, matrix, rows, columns, bias, Value(),
                                     skipsZeros);
  return MatrixProductOp::create(b, SmallVector<Type>(rows.size(), resultType),
                                 matrix, columns, bias, isRounded, skipsZeros);
}

SmallVector<Operation *> slangir::findProducts(FuncOp function) {
  SmallVector<Operation *> products;
  function.walk([&](Operation *op) {
    if (isa<MatrixProductOp, AddOuterProductOp>(op))
      products.push_back(op);
  });
  return products;
}

static bool isNumber(Type type) { return type.isF16() || type.isF32(); }

Value slangir::skipCast(Value value) {
  auto cast = value.getDefiningOp<CastOp>();
  return cast && isNumber(cast.getInput().getType()) ? cast.getInput() : value;
}

std::optional<LoopList> TermMatcher::findLoops(const Term &term) {
  const MatrixPlace &place = term.place;
  SmallVector<Value> values = {place.buffer};
  for (const LinearIndex *index :
       {&place.first, &place.rowStep, &place.columnStep})
    llvm::append_range(values, llvm::make_first_range(index->terms));
  return invariants.findLoops(values);
}

std::optional<Term> TermMatcher::matchPlace(Operation *op, Value ref) {
  auto element = ref.getDefiningOp<BufferRefOp>();
  if (!element || !element.getIndex() ||
      !element.getIndex().getType().isInteger(32) ||
      !isNumber(stripReference(ref.getType())) ||
      !invariants.findLoops(element->getOperands()))
    return std::nullopt;
  if (!isReadOnly(ref)) {
    Attribute memory = getAddress(ref, symbols)->memory;
    if (isa<LoadOp>(op) ? !uses.isOnlyRead(memory) : !uses.isOnlySummed(memory))
      return std::nullopt;
  }
  return Term{op,
              {element.getBuffer(), stripReference(ref.getType()),
               getUndividedIndex(element.getIndex())}};
}

std::optional<Term> TermMatcher::matchWeight(Value value) {
  bool isRounded = value.getType().isF16();
  if (Value narrow = skipCast(value); narrow.getType().isF16()) {
    value = narrow;
    isRounded = true;
  }
  auto load = skipCast(value).getDefiningOp<LoadOp>();
  std::optional<Term> term =
      load ? matchPlace(load, load.getRef()) : std::nullopt;
  if (term)
    term->isRounded = isRounded && term->place.number.isF32();
  return term;
}

std::optional<Term> TermMatcher::matchSum(Operation *op) {
  return isUnusedSum(op) ? matchPlace(op, op->getOperand(0)) : std::nullopt;
}

bool slangir::isZeroValue(Value value) {
  Attribute constant = getConstant(value);
  return constant && isZeroConstant(constant);
}

/// The `x` of `x != 0 ? y : 0`, which is how reverse mode guards a product.
static Value getTested(SelectOp guard) {
  auto test = guard ? guard.getCondition().getDefiningOp<CompareOp>() : nullptr;
  return test && test.getPredicate() == Predicate::NotEqual &&
                 isZeroValue(test.getRhs()) &&
                 isZeroValue(guard.getFalseValue())
             ? test.getLhs()
             : nullptr;
}

std::optional<Term> TermMatcher::matchScalar(Operation *op) {
  if (!isa<MulOp, SelectOp, AtomicOp>(op) ||
      !isNumber(op->getResult(0).getType()))
    return std::nullopt;
  Value value =
      isUnusedSum(op) ? skipCast(op->getOperand(1)) : op->getResult(0);
  auto guard = value.getDefiningOp<SelectOp>();
  Value tested = getTested(guard);
  auto product = (tested ? guard.getTrueValue() : value).getDefiningOp<MulOp>();
  if (!product || isPrecise(product) ||
      (product == op && product->hasOneUse() &&
       getTested(dyn_cast<SelectOp>(*product->user_begin()))))
    return std::nullopt;

  for (unsigned side : {0, 1}) {
    Value factor = product.getOperand(side),
          other = product.getOperand(1 - side);
    if (tested && tested != factor)
      continue;
    std::optional<Term> term =
        isa<AtomicOp>(op) ? matchSum(op) : matchWeight(other);
    if (!term)
      continue;
    term->op = op;
    term->rows = {term->isOuter() ? factor : value};
    term->columns = {term->isOuter() ? other : factor};
    term->skipsZeros = static_cast<bool>(tested);
    return term;
  }
  return std::nullopt;
}

Term Term::of(Operation *op) {
  if (auto product = dyn_cast<MatrixProductOp>(op))
    return Term{op,
                MatrixPlace::of(product.getMatrix()),
                llvm::to_vector_of<Value, 1>(product.getResults()),
                llvm::to_vector<1>(product.getInputs()),
                product.getRounded(),
                product.getSkipsZeros()};
  auto outer = cast<AddOuterProductOp>(op);
  return Term{op,
              MatrixPlace::of(outer.getMatrix()),
              llvm::to_vector<1>(outer.getRows()),
              llvm::to_vector<1>(outer.getColumns()),
              /*isRounded=*/false,
              outer.getSkipsZeros()};
}
