// Building and taking apart aggregates.

#include "ShaderDialect/Dialect/AggregateOps.h"

#include "Syntax.h"
#include "Verification.h"

using namespace mlir;
using namespace mlir::slangir;

LogicalResult ConstructOp::verify() {
  Type type = getType();
  if (isGenericType(type))
    return success();
  if (!isAggregate(type))
    return emitOpError("must give an aggregate");
  int64_t given = getElements().size();
  if (getElementCount(type).value_or(given) != given)
    return emitOpError("needs one operand for each element of ") << type;
  for (auto [index, element] : llvm::enumerate(getElements().getTypes()))
    if (element != getElementTypeAt(type, index))
      return emitOpError("operand ")
             << index << " must be " << getElementTypeAt(type, index);
  return success();
}

LogicalResult SplatOp::verify() {
  Type type = getType();
  auto array = dyn_cast<ArrayType>(type);
  Type element = array ? array.getElementType() : getScalarType(type);
  if (!isGenericType(type) &&
      (element == type || element != getInput().getType()))
    return emitOpError("cannot fill ")
           << type << " with " << getInput().getType();
  return success();
}

void ExtractOp::build(OpBuilder &builder, OperationState &state,
                      Value aggregate, PathRef path) {
  SmallVector<int64_t, 4> staticPath;
  SmallVector<Value, 4> indices;
  splitPath(path, staticPath, indices);
  build(builder, state, getTypeAtPath(aggregate.getType(), path), aggregate,
        staticPath, indices);
}

LogicalResult ExtractOp::verify() {
  return verifyPath(*this, getAggregate().getType(), getStaticPath(),
                    getIndices(), getType());
}

void InsertOp::build(OpBuilder &builder, OperationState &state, Value value,
                     Value aggregate, PathRef path) {
  SmallVector<int64_t, 4> staticPath;
  SmallVector<Value, 4> indices;
  splitPath(path, staticPath, indices);
  build(builder, state, aggregate.getType(), value, aggregate, staticPath,
        indices);
}

LogicalResult InsertOp::verify() {
  return verifyPath(*this, getType(), getStaticPath(), getIndices(),
                    getValue().getType());
}

void SwizzleOp::build(OpBuilder &builder, OperationState &state, Value input,
                      ArrayRef<int64_t> components) {
  build(builder, state,
        VecType::get(getScalarType(input.getType()), components.size()), input,
        components);
}

LogicalResult SwizzleOp::verify() {
  VecType input = getInput().getType();
  if (getType() != VecType::get(input.getElementType(), getComponents().size()))
    return emitOpError("must give one scalar for each component");
  for (int64_t component : getComponents())
    if (component < 0 || component >= getElementCount(input).value_or(4))
      return emitOpError("names component ") << component << " of " << input;
  return success();
}

#define GET_OP_CLASSES
#include "ShaderDialect/Dialect/AggregateOps.cpp.inc"

void SlangIRDialect::registerAggregateOps() {
  addOperations<
#define GET_OP_LIST
#include "ShaderDialect/Dialect/AggregateOps.cpp.inc"
      >();
}
