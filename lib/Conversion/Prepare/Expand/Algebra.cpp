// Expands the intrinsics of linear algebra, for the types that have no native
// form of them.

#include "Expansions.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::expansions;

static Value sumOver(ImplicitLocOpBuilder &b, int64_t count,
                     function_ref<Value(int64_t)> getTerm) {
  Value sum = getTerm(0);
  for (int64_t index = 1; index < count; ++index)
    sum = AddOp::create(b, sum, getTerm(index));
  return sum;
}

Value expansions::expandDot(ImplicitLocOpBuilder &b, IntrinsicOp op) {
  Value product = MulOp::create(b, op.getOperand(0), op.getOperand(1));
  if (!isa<VecType>(product.getType()))
    return product;
  return sumOver(b, *getElementCount(product.getType()),
                 [&](int64_t index) { return getElement(b, product, index); });
}

static Value buildVectorTimesMatrix(ImplicitLocOpBuilder &b, Value vector,
                                    Value matrix) {
  return sumOver(b, *getElementCount(matrix.getType()), [&](int64_t index) {
    Value row = getElement(b, matrix, index);
    return MulOp::create(
        b, SplatOp::create(b, row.getType(), getElement(b, vector, index)),
        row);
  });
}

/// By expansion along `row`, over the given columns.
static Value buildDeterminant(ImplicitLocOpBuilder &b, Value matrix,
                              int64_t row, ArrayRef<int64_t> columns) {
  return sumOver(b, columns.size(), [&](int64_t index) {
    Value term = getElement(b, getElement(b, matrix, row), columns[index]);
    SmallVector<int64_t, 4> others(columns);
    others.erase(others.begin() + index);
    if (!others.empty())
      term =
          MulOp::create(b, term, buildDeterminant(b, matrix, row + 1, others));
    return index % 2 ? NegOp::create(b, term) : term;
  });
}

Value expansions::expandMatrixIntrinsic(ImplicitLocOpBuilder &b,
                                        IntrinsicOp op) {
  Intrinsic::ID intrinsic = op.getIntrinsic();
  Type type = op.getResult(0).getType();
  Value lhs = op.getInputs().front(), rhs = op.getInputs().back();
  if (intrinsic == Intrinsic::mul_vector_matrix)
    return buildVectorTimesMatrix(b, lhs, rhs);
  if (intrinsic == Intrinsic::mul_matrix_vector)
    return buildAggregate(b, type, [&](int64_t row) {
      return IntrinsicOp::create(b, getScalarType(type), Intrinsic::dot,
                                 {getElement(b, lhs, row), rhs})
          .getResult(0);
    });
  if (intrinsic == Intrinsic::mul_matrix_matrix)
    return buildAggregate(b, type, [&](int64_t row) {
      return buildVectorTimesMatrix(b, getElement(b, lhs, row), rhs);
    });
  if (intrinsic == Intrinsic::transpose)
    return buildAggregate(b, type, [&](int64_t row) {
      return buildAggregate(
          b, getElementTypeAt(type, row), [&](int64_t column) {
            return getElement(b, getElement(b, lhs, column), row);
          });
    });
  if (intrinsic == Intrinsic::determinant && isa<MatrixType>(lhs.getType()))
    return buildDeterminant(
        b, lhs, 0, llvm::to_vector(llvm::seq(*getElementCount(lhs.getType()))));
  return {};
}

/// `any` and `all` of a matrix are those of its combined rows.
Value expansions::expandAnyOrAll(ImplicitLocOpBuilder &b, IntrinsicOp op) {
  Value input = op.getInputs().front();
  if (!isAggregate(input.getType()))
    return input;
  int64_t count = *getElementCount(input.getType());
  Value combined = getElement(b, input, 0);
  for (int64_t index = 1; index < count; ++index) {
    Value next = getElement(b, input, index);
    combined = op.getIntrinsic() == Intrinsic::any
                   ? OrOp::create(b, combined, next).getResult()
                   : AndOp::create(b, combined, next).getResult();
  }
  return cloneWith(b, op, op.getResult(0).getType(), combined);
}
