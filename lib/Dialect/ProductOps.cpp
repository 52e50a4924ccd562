// Products with a matrix in a buffer.

#include "ShaderDialect/Dialect/ProductOps.h"

using namespace mlir;
using namespace mlir::slangir;

/// Null unless `type` is an array.
static Type getPart(Type type) {
  auto array = dyn_cast_if_present<ArrayType>(type);
  return array && getElementCount(array) ? array.getElementType() : nullptr;
}

int64_t MatrixRefOp::getRows() {
  return *getElementCount(getType().getValueType());
}

int64_t MatrixRefOp::getColumns() {
  return *getElementCount(getPart(getType().getValueType()));
}

Type MatrixRefOp::getNumberType() {
  return getPart(getPart(getType().getValueType()));
}

LogicalResult MatrixRefOp::verify() {
  if (!isa_and_present<Float16Type, Float32Type>(getNumberType()))
    return emitOpError("must refer to an array of arrays of f16 or f32");
  return success();
}

/// A null `ref` has any shape.
static LogicalResult verifyShape(Operation *op, Value ref, size_t rows,
                                 size_t columns) {
  if (!ref)
    return success();
  auto matrix = ref.getDefiningOp<MatrixRefOp>();
  if (!matrix || !matrix.getNumberType() ||
      std::cmp_not_equal(matrix.getRows(), rows) ||
      std::cmp_not_equal(matrix.getColumns(), columns))
    return op->emitOpError()
           << "needs a matrix_ref of " << rows << " by " << columns;
  return success();
}

static LogicalResult verifyProduct(Operation *op, Value matrix, Value bias,
                                   ValueRange rows, ValueRange columns) {
  if (failed(verifyShape(op, matrix, rows.size(), columns.size())) ||
      failed(verifyShape(op, bias, 1, rows.size())))
    return failure();
  if (!llvm::all_equal(rows.getTypes()) || !llvm::all_equal(columns.getTypes()))
    return op->emitOpError("needs numbers of one type on each side");
  if (bias && !columns.front().getType().isF16())
    return op->emitOpError("takes a bias only with factors of f16");
  return success();
}

LogicalResult MatrixProductOp::verify() {
  return verifyProduct(*this, getMatrix(), getBias(), getResults(),
                       getInputs());
}

LogicalResult AddOuterProductOp::verify() {
  return verifyProduct(*this, getMatrix(), getBias(), getRows(), getColumns());
}

#define GET_OP_CLASSES
#include "ShaderDialect/Dialect/ProductOps.cpp.inc"

void SlangIRDialect::registerProductOps() {
  addOperations<
#define GET_OP_LIST
#include "ShaderDialect/Dialect/ProductOps.cpp.inc"
      >();
}
