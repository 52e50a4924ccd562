// The expansions that build or change control flow.

#include "Expansions.h"

#include "ShaderDialect/Dialect/Constants.h"

using namespace mlir;
using namespace mlir::slangir;

Value expansions::expandAggregateSelect(ImplicitLocOpBuilder &b, SelectOp op) {
  if (!isa<ArrayType, StructType, CooperativeMatrixType>(op.getType()))
    return {};
  auto branch = IfOp::create(b, op.getType(), op.getCondition());
  b.setInsertionPointToEnd(branch.getThenBlock());
  YieldOp::create(b, op.getTrueValue());
  b.setInsertionPointToEnd(branch.getElseBlock());
  YieldOp::create(b, op.getFalseValue());
  return branch.getResult(0);
}

/// Makes `op` select by the number of the case, which is a 32-bit integer.
static LogicalResult renumberCases(SwitchOp op, PatternRewriter &rewriter) {
  ImplicitLocOpBuilder b(op.getLoc(), rewriter);
  Type type = b.getIntegerType(32, /*isSigned=*/true);
  Value selector = op.getSelector();
  Value number = createInteger(b, op.getLoc(), type, -1);
  SmallVector<Attribute> numbers;
  for (auto labels : op.getLabels().getAsRange<DenseI64ArrayAttr>()) {
    int64_t index = numbers.size();
    for (int64_t label : labels.asArrayRef()) {
      Value matches = CompareOp::create(
          b, Predicate::Equal, selector,
          createInteger(b, op.getLoc(), selector.getType(), label));
      number = SelectOp::create(
          b, matches, createInteger(b, op.getLoc(), type, index), number);
    }
    numbers.push_back(b.getDenseI64ArrayAttr(index));
  }
  rewriter.modifyOpInPlace(op, [&] {
    op.getSelectorMutable().assign(number);
    op.setLabelsAttr(b.getArrayAttr(numbers));
  });
  return success();
}

LogicalResult expansions::expandBooleanSwitch(SwitchOp op,
                                              PatternRewriter &rewriter) {
  return op.getSelector().getType().isInteger(1) ? renumberCases(op, rewriter)
                                                 : failure();
}

LogicalResult expansions::narrowSwitch(SwitchOp op, PatternRewriter &rewriter) {
  Type type = op.getSelector().getType();
  return type.isInteger() && !type.isInteger(32) ? renumberCases(op, rewriter)
                                                 : failure();
}

static bool holdsLongArray(Type type) {
  static constexpr int64_t longestList = 16;
  return holdsType(type, [](Type part) {
    return isa<ArrayType>(part) && getElementCount(part) > longestList;
  });
}

/// Stores `element` throughout the array at `place`.
static void buildFillLoop(ImplicitLocOpBuilder &b, Value place, int64_t count,
                          Value element) {
  Type type = b.getIntegerType(32, /*isSigned=*/true);
  auto integer = [&](int64_t value) {
    return createInteger(b, b.getLoc(), type, value);
  };
  auto loop = LoopOp::create(b, TypeRange(), integer(0));
  BlockArgument index = loop.getBody()->getArgument(0);
  index.setLoc(NameLoc::get(b.getStringAttr("i"), b.getLoc()));
  b.setInsertionPointToEnd(loop.getBody());
  createLoopTest(b, b.getLoc(),
                 CompareOp::create(b, Predicate::Less, index, integer(count)),
                 {});
  StoreOp::create(b, element, AccessOp::create(b, place, PathStep(index)));
  ContinueOp::create(b, AddOp::create(b, index, integer(1)).getResult());
}

LogicalResult expansions::expandFill(StoreOp op, PatternRewriter &rewriter) {
  Value value = op.getValue();
  Type type = value.getType();
  auto splat = value.getDefiningOp<SplatOp>();
  if (!isa<ArrayType, StructType>(type) || !getElementCount(type) ||
      (!splat && !isZeroConstant(getConstant(value))) || !holdsLongArray(type))
    return failure();
  ImplicitLocOpBuilder b(op.getLoc(), rewriter);
  auto getElement = [&](int64_t index) {
    return splat ? splat.getInput()
                 : createZero(b, b.getLoc(), getElementTypeAt(type, index));
  };
  if (isa<ArrayType>(type)) {
    buildFillLoop(b, op.getRef(), *getElementCount(type), getElement(0));
  } else {
    for (int64_t index : llvm::seq(*getElementCount(type))) {
      Value zero = getElement(index);
      StoreOp::create(b, zero,
                      AccessOp::create(b, op.getRef(), PathStep(index)));
    }
  }
  rewriter.eraseOp(op);
  return success();
}
