// Brings out which values around products are halves, and which are uniform.

#include "ExposeValues.h"

#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Transforms/Optimize/Regions.h"
#include "Terms.h"

using namespace mlir;
using namespace mlir::slangir;

bool slangir::isHalf(Value value) {
  Attribute constant = getConstant(value);
  if (auto real = dyn_cast_if_present<FloatAttr>(constant)) {
    APFloat number = real.getValue();
    bool losesInfo = false;
    number.convert(APFloat::IEEEhalf(), APFloat::rmTowardZero, &losesInfo);
    return !losesInfo;
  }
  return constant || value.getType().isF16() ||
         skipCast(value).getType().isF16();
}

Value slangir::toHalf(ImplicitLocOpBuilder &b, Value value) {
  if (isa_and_present<UndefAttr>(getConstant(value)))
    return createUndef(b, b.getLoc(), b.getF16Type());
  return value.getType().isF16()
             ? value
             : b.createOrFold<CastOp>(b.getF16Type(), skipCast(value));
}

static bool exposeResult(IfOp branch, OpResult result, OpList &yields) {
  unsigned number = result.getResultNumber();
  auto yielded = llvm::map_to_vector(
      yields, [&](Operation *yield) { return yield->getOperand(number); });
  ImplicitLocOpBuilder b(branch.getLoc(), branch->getNextNode());
  if (result.getType().isInteger(1) &&
      succeeded(hoistBefore(branch, yielded))) {
    result.replaceAllUsesWith(
        SelectOp::create(b, branch.getCondition(), yielded[0], yielded[1]));
    return true;
  }
  if (!result.getType().isF32() || !llvm::all_of(yielded, isHalf))
    return false;
  auto widened = CastOp::create(b, result.getType(), result);
  result.replaceAllUsesExcept(widened, widened);
  result.setType(b.getF16Type());
  for (auto [yield, value] : llvm::zip(yields, yielded)) {
    b.setInsertionPoint(yield);
    yield->setOperand(number, toHalf(b, value));
  }
  return true;
}

bool slangir::exposeResults(FuncOp function) {
  bool changed = false;
  function.walk([&](IfOp branch) {
    OpList yields = getYields(branch);
    if (yields.size() == 2)
      for (OpResult result : branch.getResults())
        changed |= exposeResult(branch, result, yields);
  });
  return changed;
}

void slangir::narrowArithmetic(FuncOp function) {
  function.walk([](CastOp cast) {
    Operation *op = cast.getInput().getDefiningOp();
    if (!cast.getType().isF16() || !cast.getInput().getType().isF32() ||
        !isa_and_present<AddOp, SubOp, MulOp>(op) ||
        !llvm::all_of(op->getOperands(), isHalf))
      return;
    ImplicitLocOpBuilder b(op->getLoc(), cast);
    auto operands = llvm::map_to_vector(
        op->getOperands(), [&](Value operand) { return toHalf(b, operand); });
    Operation *narrow = b.clone(*op);
    narrow->setOperands(operands);
    narrow->getResult(0).setType(cast.getType());
    cast->replaceAllUsesWith(narrow);
    cast.erase();
  });
}
