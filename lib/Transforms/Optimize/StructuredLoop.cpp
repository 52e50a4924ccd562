// A view of a loop that is left only through a test at its top.

#include "ShaderDialect/Transforms/Optimize/StructuredLoop.h"

#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Transforms/Optimize/Regions.h"

using namespace mlir;
using namespace mlir::slangir;

std::optional<StructuredLoop> StructuredLoop::match(LoopOp loop) {
  Block &body = *loop.getBody();
  auto next = dyn_cast<ContinueOp>(body.back());
  auto first =
      llvm::find_if(body, [](Operation &op) { return op.getNumRegions() > 0; });
  if (!next || next.getDepth() != 0 || first == body.end())
    return std::nullopt;
  auto test = dyn_cast<IfOp>(*first);
  if (!test || test.getNumResults() != 0 ||
      !isa<YieldOp>(test.getThenBlock()->front()))
    return std::nullopt;
  auto exit = dyn_cast<BreakOp>(test.getElseBlock()->front());
  if (!exit || exit.getDepth() != 0)
    return std::nullopt;
  return StructuredLoop(loop, test);
}

BreakOp StructuredLoop::getBreak() const {
  return cast<BreakOp>(getTest().getElseBlock()->front());
}

ContinueOp StructuredLoop::getContinue() const {
  return cast<ContinueOp>(getLoop().getBody()->back());
}

llvm::iterator_range<Block::iterator> StructuredLoop::getHeader() const {
  return {getLoop().getBody()->begin(), test->getIterator()};
}

llvm::iterator_range<Block::iterator> StructuredLoop::getBody() const {
  return {std::next(test->getIterator()), getContinue()->getIterator()};
}

std::optional<Induction> StructuredLoop::getInduction(unsigned argument) const {
  Block *body = getLoop().getBody();
  BlockArgument variable = body->getArgument(argument);
  auto sum = getContinue().getValues()[argument].getDefiningOp<AddOp>();
  if (!sum || !isa<IntegerType>(variable.getType()) ||
      !llvm::is_contained(sum->getOperands(), variable))
    return std::nullopt;
  Value step = sum.getLhs() == variable ? sum.getRhs() : sum.getLhs();
  if (step.getParentBlock() == body && !getConstant(step))
    return std::nullopt;
  return Induction{variable, getLoop().getInits()[argument], step};
}

BlockArgument StructuredLoop::getCountdown() const {
  auto more = getCondition().getDefiningOp<CompareOp>();
  if (!more || !getConstant(more.getRhs()) ||
      (more.getPredicate() != Predicate::Greater &&
       more.getPredicate() != Predicate::GreaterEqual))
    return nullptr;
  auto count = dyn_cast<BlockArgument>(more.getLhs());
  if (!count || count.getOwner() != getLoop().getBody() ||
      !count.getType().isInteger(32))
    return nullptr;
  auto next =
      getContinue().getValues()[count.getArgNumber()].getDefiningOp<SubOp>();
  bool falls =
      next && next.getLhs() == count && getConstantInteger(next.getRhs()) == 1;
  return falls ? count : nullptr;
}

/// No arithmetic on a loop's constants wraps at this width.
static constexpr unsigned wideBits = 130;

static std::optional<APInt> getWideInteger(Value value, bool isSigned) {
  auto constant = dyn_cast_if_present<IntegerAttr>(getConstant(value));
  if (!constant)
    return std::nullopt;
  return isSigned ? constant.getValue().sext(wideBits)
                  : constant.getValue().zext(wideBits);
}

static Predicate getSwapped(Predicate predicate) {
  switch (predicate) {
  case Predicate::Less:
    return Predicate::Greater;
  case Predicate::LessEqual:
    return Predicate::GreaterEqual;
  case Predicate::Greater:
    return Predicate::Less;
  case Predicate::GreaterEqual:
    return Predicate::LessEqual;
  default:
    return predicate;
  }
}

/// How many values from `first` on satisfy `predicate` with `bound`.
static std::optional<APInt> countSteps(Predicate predicate, const APInt &first,
                                       const APInt &step, const APInt &bound) {
  APInt distance = step.isNegative() ? first - bound : bound - first;
  APInt stride = step.abs();
  if (step.isNegative())
    predicate = getSwapped(predicate);
  if (stride.isZero())
    return std::nullopt;
  if (predicate == Predicate::NotEqual && !distance.isNegative() &&
      distance.urem(stride).isZero())
    return distance.udiv(stride);
  if (predicate == Predicate::LessEqual)
    ++distance;
  else if (predicate != Predicate::Less)
    return std::nullopt;
  if (distance.isNegative())
    return APInt::getZero(distance.getBitWidth());
  return (distance + stride - 1).udiv(stride);
}

/// Removes from `value` a constant that is added or subtracted, and returns it.
static APInt takeOffset(Value &value) {
  Operation *op = value.getDefiningOp();
  std::optional<APInt> offset;
  if (isa_and_present<AddOp, SubOp>(op))
    offset = getWideInteger(op->getOperand(1), /*isSigned=*/true);
  if (!offset)
    return APInt::getZero(wideBits);
  value = op->getOperand(0);
  return isa<SubOp>(op) ? -*offset : *offset;
}

/// How often `condition` holds before it first fails, if it compares a constant
/// with an induction, perhaps plus a constant, that does not wrap.
static std::optional<uint64_t> countTrips(const StructuredLoop &loop,
                                          Value condition) {
  auto test = condition.getDefiningOp<CompareOp>();
  if (!test)
    return std::nullopt;
  bool isSwapped = static_cast<bool>(getConstant(test.getLhs()));
  Value tested = test.getOperand(isSwapped);
  APInt offset = takeOffset(tested);
  auto variable = dyn_cast<BlockArgument>(tested);
  if (!variable || variable.getOwner() != loop.getLoop().getBody())
    return std::nullopt;
  std::optional<Induction> induction =
      loop.getInduction(variable.getArgNumber());
  if (!induction)
    return std::nullopt;

  bool isSigned = variable.getType().isSignedInteger();
  auto first = getWideInteger(induction->init, isSigned);
  auto step = getWideInteger(induction->step, /*isSigned=*/true);
  auto bound = getWideInteger(test.getOperand(!isSwapped), isSigned);
  if (!first || !step || !bound)
    return std::nullopt;
  *first += offset;
  Predicate predicate = test.getPredicate();
  std::optional<APInt> count = countSteps(
      isSwapped ? getSwapped(predicate) : predicate, *first, *step, *bound);
  if (!count)
    return std::nullopt;
  unsigned width = variable.getType().getIntOrFloatBitWidth();
  for (const APInt &end : {*first, *first + *count * *step})
    if (isSigned ? !end.isSignedIntN(width) : !end.isIntN(width))
      return std::nullopt;
  return count->getZExtValue();
}

/// With `followsFlags`, `condition` may be an argument that the iteration
/// before has computed, as that of a `do` loop is.
static std::optional<uint64_t> boundTrips(const StructuredLoop &loop,
                                          Value condition, bool followsFlags) {
  Block *body = loop.getLoop().getBody();
  if (auto flag = dyn_cast<BlockArgument>(condition);
      followsFlags && flag && flag.getOwner() == body) {
    std::optional<uint64_t> repeats =
        boundTrips(loop, loop.getContinue().getValues()[flag.getArgNumber()],
                   /*followsFlags=*/false);
    return repeats ? std::optional(llvm::SaturatingAdd<uint64_t>(*repeats, 1))
                   : std::nullopt;
  }
  auto both = condition.getDefiningOp<AndOp>();
  if (!both || both->getBlock() != body)
    return countTrips(loop, condition);
  std::optional<uint64_t> lhs = boundTrips(loop, both.getLhs(), followsFlags);
  std::optional<uint64_t> rhs = boundTrips(loop, both.getRhs(), followsFlags);
  return lhs && (!rhs || *lhs < *rhs) ? lhs : rhs;
}

std::optional<uint64_t> StructuredLoop::getMaxTripCount() const {
  return boundTrips(*this, getCondition(), /*followsFlags=*/true);
}

std::optional<uint64_t> StructuredLoop::getTripCount() const {
  return countTrips(*this, getCondition());
}

void StructuredLoop::runOnlyIf(Value condition) const {
  Block &body = *getLoop().getBody();
  ContinueOp next = getContinue();
  OpBuilder builder(next);
  auto turn = IfOp::create(builder, condition.getLoc(),
                           next.getValues().getTypes(), condition);
  Block *taken = turn.getThenBlock();
  taken->getOperations().splice(
      taken->end(), body.getOperations(),
      std::next(condition.getDefiningOp()->getIterator()), turn->getIterator());
  builder.setInsertionPointToEnd(taken);
  YieldOp::create(builder, turn.getLoc(), next.getValues());
  builder.setInsertionPointToEnd(turn.getElseBlock());
  YieldOp::create(builder, turn.getLoc(), body.getArguments());
  next->setOperands(turn.getResults());
}
