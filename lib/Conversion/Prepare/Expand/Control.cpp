// The expansions that build or change control flow.

#include "Expansions.h"

#include "ShaderDialect/Dialect/Constants.h"

using namespace mlir;
using namespace mlir::slangir;

Value expansions::expandSelect(ImplicitLocOpBuilder &b, SelectOp op) {
  auto branch = IfOp::create(b, op.getType(), op.getCondition());
  b.setInsertionPointToEnd(branch.getThenBlock());
  YieldOp::create(b, op.getTrueValue());
  b.setInsertionPointToEnd(branch.getElseBlock());
  YieldOp::create(b, op.getFalseValue());
  return branch.getResult(0);
}

Value expansions::expandFloatAtomic(ImplicitLocOpBuilder &b, AtomicOp op) {
  Value first = LoadOp::create(b, op.getType(), op.getRef());
  if (op.getKind() == AtomicKind::Load)
    return first;
  auto loop = LoopOp::create(b, op.getType(), first);
  b.setInsertionPointToEnd(loop.getBody());
  Value expected = loop.getBody()->getArgument(0), input = op.getInputs()[0];
  Value desired;
  if (op.getKind() == AtomicKind::Add)
    desired = AddOp::create(b, expected, input);
  else if (op.getKind() == AtomicKind::Sub)
    desired = SubOp::create(b, expected, input);
  else
    desired =
        IntrinsicOp::create(b, op.getType(), stringifyAtomicKind(op.getKind()),
                            {expected, input})
            .getResult(0);
  Value found = AtomicOp::create(b, op.getType(), AtomicKind::CompareExchange,
                                 op.getRef(), {expected, desired});
  // As numbers, a NaN would never equal itself.
  Type bits = b.getIntegerType(32, /*isSigned=*/false);
  Value foundBits = BitcastOp::create(b, bits, found);
  auto test =
      IfOp::create(b, TypeRange(),
                   CompareOp::create(b, Predicate::Equal, foundBits,
                                     BitcastOp::create(b, bits, expected)));
  ContinueOp::create(b, found);
  b.setInsertionPointToEnd(test.getThenBlock());
  BreakOp::create(b, expected);
  b.setInsertionPointToEnd(test.getElseBlock());
  YieldOp::create(b);
  return loop.getResult(0);
}

void expansions::renumberCases(SwitchOp op) {
  ImplicitLocOpBuilder b(op.getLoc(), op);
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
  op.getSelectorMutable().assign(number);
  op.setLabelsAttr(b.getArrayAttr(numbers));
}

static bool holdsLongArray(Type type) {
  static constexpr int64_t longestList = 16;
  return type
      .walk([](ArrayType array) {
        return getElementCount(array) > longestList ? WalkResult::interrupt()
                                                    : WalkResult::advance();
      })
      .wasInterrupted();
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
  auto test = IfOp::create(
      b, TypeRange(),
      CompareOp::create(b, Predicate::Less, index, integer(count)));
  StoreOp::create(b, element, AccessOp::create(b, place, PathStep(index)));
  ContinueOp::create(b, AddOp::create(b, index, integer(1)).getResult());
  b.setInsertionPointToEnd(test.getThenBlock());
  YieldOp::create(b);
  b.setInsertionPointToEnd(test.getElseBlock());
  BreakOp::create(b, ValueRange());
}

bool expansions::expandFill(ImplicitLocOpBuilder &b, StoreOp op) {
  Value value = op.getValue();
  Type type = value.getType();
  auto splat = value.getDefiningOp<SplatOp>();
  if (!isa<ArrayType, StructType>(type) || !getElementCount(type) ||
      (!splat && !isZeroConstant(getConstant(value))) || !holdsLongArray(type))
    return false;
  auto getElement = [&](int64_t index) {
    return splat ? splat.getInput()
                 : createZero(b, b.getLoc(), getElementTypeAt(type, index));
  };
  if (isa<ArrayType>(type)) {
    buildFillLoop(b, op.getRef(), *getElementCount(type), getElement(0));
    return true;
  }
  for (int64_t index : llvm::seq(*getElementCount(type))) {
    Value zero = getElement(index);
    StoreOp::create(b, zero, AccessOp::create(b, op.getRef(), PathStep(index)));
  }
  return true;
}
