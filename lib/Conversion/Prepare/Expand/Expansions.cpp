// The building blocks that the expansions share.

#include "Expansions.h"

using namespace mlir;
using namespace mlir::slangir;

Value expansions::getElement(ImplicitLocOpBuilder &b, Value aggregate,
                             int64_t index) {
  return b.createOrFold<ExtractOp>(aggregate, PathRef(PathStep(index)));
}

Value expansions::buildAggregate(ImplicitLocOpBuilder &b, Type type,
                                 function_ref<Value(int64_t)> getPart) {
  return ConstructOp::create(
      b, type,
      llvm::map_to_vector<4>(llvm::seq(*getElementCount(type)), getPart));
}

Value expansions::cloneWith(ImplicitLocOpBuilder &b, Operation *op, Type type,
                            ValueRange operands) {
  Operation *copy = op->clone();
  copy->setLoc(b.getLoc());
  copy->setOperands(operands);
  copy->getResult(0).setType(type);
  return b.insert(copy)->getResult(0);
}

Value expansions::buildBitcast(ImplicitLocOpBuilder &b, Value value,
                               Type type) {
  return value.getType() == type ? value : BitcastOp::create(b, type, value);
}
