// Proves how many rows a loop has.

#include "CountedLoop.h"

#include "../Editing.h"
#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Transforms/Optimize/ValueNames.h"

using namespace mlir;
using namespace mlir::slangir;

/// Null if `loop` has a further `continue`, which might count differently.
static std::optional<StructuredLoop> matchPlain(LoopOp loop,
                                                const ExitMap &exits) {
  return exits.get(loop).continues.size() == 1 ? StructuredLoop::match(loop)
                                               : std::nullopt;
}

/// A proven bound on an integer of 32 bits, such as the count of iterations
/// that reverse mode starts from.
static std::optional<int64_t> getLargest(Value value, const ExitMap &exits) {
  if (std::optional<int64_t> constant = getConstantInteger(value))
    return constant;
  if (auto intrinsic = value.getDefiningOp<IntrinsicOp>();
      intrinsic && intrinsic.getIntrinsic() == Intrinsic::WaveActiveMax)
    return getLargest(intrinsic.getOperand(0), exits);

  auto loop = value.getDefiningOp<LoopOp>();
  auto view = loop ? matchPlain(loop, exits) : std::nullopt;
  if (!view || exits.get(loop).breaks.size() != 1)
    return std::nullopt;
  auto counter = dyn_cast<BlockArgument>(
      view->getBreak().getValues()[cast<OpResult>(value).getResultNumber()]);
  auto induction = counter && counter.getOwner() == loop.getBody()
                       ? view->getInduction(counter.getArgNumber())
                       : std::nullopt;
  std::optional<uint64_t> trips = view->getMaxTripCount();
  if (!induction || getConstantInteger(induction->init) != 0 ||
      getConstantInteger(induction->step) != 1 || !trips || *trips > INT32_MAX)
    return std::nullopt;
  return *trips;
}

std::optional<CountedLoop> CountedLoop::match(LoopOp loop,
                                              const ExitMap &exits) {
  std::optional<StructuredLoop> view = matchPlain(loop, exits);
  if (!view)
    return std::nullopt;
  BlockArgument countdown = view->getCountdown();
  if (!countdown) {
    std::optional<uint64_t> trips = view->getMaxTripCount();
    return trips ? std::optional(CountedLoop{*view, *trips, nullptr})
                 : std::nullopt;
  }
  auto test = view->getCondition().getDefiningOp<CompareOp>();
  int64_t lowest = getConstantInteger(test.getRhs()).value_or(0) +
                   (test.getPredicate() == Predicate::Greater);
  bool wraps =
      lowest == (countdown.getType().isSignedInteger() ? INT32_MIN : 0);
  std::optional<int64_t> highest =
      getLargest(loop.getInits()[countdown.getArgNumber()], exits);
  if (wraps || !highest || *highest < lowest)
    return std::nullopt;
  return CountedLoop{*view, static_cast<uint64_t>(*highest - lowest + 1),
                     countdown, lowest};
}

Value CountedLoop::createRow() const {
  LoopOp loop = view.getLoop();
  Location loc = withoutValueNames(loop.getLoc());
  ImplicitLocOpBuilder b(loc, loop);
  Type word = getUnsignedType(b.getContext());
  if (countdown) {
    b.setInsertionPointAfter(view.getTest());
    Value first = createInteger(b, loc, countdown.getType(), lowest);
    return convert(b, loc, SubOp::create(b, countdown, first), word);
  }
  Value one = createInteger(b, loc, word, 1);
  Value row =
      appendCarried(loop, createZero(b, loc, word), b.getStringAttr("row"));
  b.setInsertionPoint(view.getContinue());
  appendOperands(view.getContinue(), Value(AddOp::create(b, row, one)));
  return row;
}
