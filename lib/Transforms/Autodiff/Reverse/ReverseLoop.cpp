// Reverse mode for a loop. The reversed loop carries the adjoints of the loop's
// arguments, and of the values that it uses from outside.
//
// An iteration may give a carried adjoint a mask or gaps that it lacked at the
// start. The reversed loop is first built for the initial adjoints, and is
// rebuilt with more state until no iteration adds anything.

#include "ReverseSweep.h"

#include "ShaderDialect/Dialect/Constants.h"

namespace mlir::slangir::autodiff {

/// Where the reverse sweep's arguments hold the adjoint of `primal`.
struct ReverseSweep::Carried {
  Value primal;
  /// The values that `primal` takes in the next iteration and in the first.
  Value next, init;
  /// The adjoint that the reverse sweep starts with.
  Adjoint initial;
  Coverage coverage;
  unsigned slot = 0;
  /// Whether the loop only fills in an array, at a different index each time.
  /// No iteration then reads the gap that another leaves.
  bool isWrittenOnce = false;
  /// Whether any iteration leaves an adjoint without a mask or gaps.
  bool isFilled = false;

  /// Whether the loop only adds to the adjoint, and never passes it on.
  bool isSum() const { return primal == init; }
  Adjoint read(ValueRange state) const {
    return {state[slot], coverage.hasMask ? state[slot + 1] : Value(),
            /*isClean=*/true, coverage.gaps, coverage.kind};
  }
};

bool ReverseSweep::Coverage::admit(const Adjoint &adjoint) {
  Coverage before = *this;
  if (!adjoint || adjoint.mask) {
    hasMask = true;
    kind = std::max(kind, adjoint.kind);
  }
  // Growing one bit at a time would take a try for each element.
  if (adjoint.gaps & ~gaps)
    gaps = gaps ? allGaps : adjoint.gaps;
  return hasMask != before.hasMask || gaps != before.gaps;
}

static bool isWrittenOnce(BlockArgument array, Value next) {
  auto insert = next.getDefiningOp<InsertOp>();
  if (!insert || insert.getAggregate() != array || !next.hasOneUse() ||
      llvm::any_of(array.getUsers(), [&](Operation *user) {
        return user != insert && !isa<BreakOp>(user);
      }))
    return false;
  return llvm::any_of(insert.getIndices(), [&](Value index) {
    auto counter = dyn_cast<BlockArgument>(index);
    if (!counter || counter.getOwner() != array.getOwner())
      return false;
    std::optional<Induction> induction =
        getLoopOf(array.getOwner()).getInduction(counter.getArgNumber());
    return induction && getConstantInteger(induction->step).value_or(0) != 0;
  });
}

SmallVector<ReverseSweep::Carried, 4> ReverseSweep::findCarried(LoopOp loop) {
  SmallVector<Carried, 4> carried;
  Block *body = loop.getBody();
  for (auto [argument, next, init] :
       llvm::zip(body->getArguments(), body->getTerminator()->getOperands(),
                 loop.getInits()))
    if (activity.isActive(argument))
      carried.push_back({argument,
                         next,
                         init,
                         {},
                         coverages.lookup(argument),
                         /*slot=*/0,
                         isWrittenOnce(argument, next)});
  Enclosure inside(body);
  DenseSet<Value> captured;
  body->walk([&](Operation *user) {
    for (Value operand : user->getOperands())
      if (activity.isActive(operand) && !inside.defines(operand) &&
          captured.insert(operand).second)
        carried.push_back({operand, operand, operand});
  });
  return carried;
}

/// Appends the value of `adjoint` to `state`, and its mask if that is carried.
void ReverseSweep::append(Values &state, const Carried &carried,
                          Adjoint adjoint) {
  state.push_back(adjoints.resolve(adjoint, carried.primal.getType()));
  if (carried.coverage.hasMask)
    state.push_back(adjoint.mask
                        ? adjoint.mask
                        : createInteger(builder, builder.getLoc(),
                                        builder.getI1Type(), adjoint ? 1 : 0));
}

/// Builds the reversed loop. If a carried adjoint turns out to need a mask or
/// more gaps, erases the loop and returns null, so that the caller tries again.
LoopOp ReverseSweep::tryReverse(Block *body, MutableArrayRef<Carried> carried) {
  Values inits{createUndef(builder, builder.getLoc(),
                           getCounterType(builder.getContext()))};
  for (Carried &entry : carried) {
    entry.slot = inits.size();
    append(inits, entry, entry.initial);
  }

  bool hasGrown = false;
  auto test = [&](ValueRange state) {
    return (Term(builder, state[0]) > 0).getValue();
  };
  LoopOp reversed = createLoop(builder, inits, test, [&](ValueRange state) {
    Values next{(Term(builder, state[0]) - 1).getValue()};
    for (const Carried &entry : carried) {
      nameDerivative(state[entry.slot], entry.primal);
      add(entry.next, entry.read(state));
    }
    Location loc = builder.getLoc();
    sweep(body->without_terminator());
    builder.setLoc(loc);
    for (Carried &entry : carried) {
      Adjoint adjoint = adjoints.withScalarMask(adjoints.take(entry.primal));
      append(next, entry, adjoint);
      if (entry.isWrittenOnce)
        continue;
      entry.isFilled = adjoint && !adjoint.mask && !adjoint.gaps;
      // No code depends on the gaps of a sum.
      bool hadMask = entry.coverage.hasMask;
      if (entry.coverage.admit(adjoint))
        hasGrown |= !entry.isSum() || entry.coverage.hasMask != hadMask;
    }
    return next;
  });
  if (!hasGrown)
    return reversed;
  for (const Carried &entry : carried)
    if (!entry.isSum())
      coverages[entry.primal] = entry.coverage;
  reversed.walk([&](CallOp call) { reversal.calls.erase(call); });
  adjoints.discard(reversed);
  return nullptr;
}

void ReverseSweep::reverseLoop(LoopOp op, ArrayRef<Adjoint> results) {
  Block *body = op.getBody();
  for (auto [value, adjoint] :
       llvm::zip(getLoopOf(body).getBreak().getValues(), results))
    add(value, adjoint);

  SmallVector<Carried, 4> carried = findCarried(op);
  for (Carried &entry : carried) {
    entry.initial = adjoints.withScalarMask(adjoints.take(entry.primal));
    entry.coverage.admit(entry.initial);
    // A later test for zero costs less than a mask in each iteration.
    if (entry.isSum() && entry.primal.getType().isFloat() &&
        entry.coverage.hasMask && !context.isInner())
      entry.coverage = {/*hasMask=*/false, allGaps};
  }

  unsigned orderedBefore = orderedCalls;
  LoopOp reversed;
  while (!reversed && !hadError)
    reversed = tryReverse(body, carried);
  if (hadError)
    return;
  Block *reversedBody = reversed.getBody();
  reversal.blocks[body] = reversedBody;

  bool onlySums = orderedCalls == orderedBefore;
  bool alwaysRuns = getLoopOf(body).getTripCount() > 0U;
  for (const Carried &entry : carried) {
    Adjoint next = entry.read(reversedBody->getTerminator()->getOperands());
    if (next == entry.read(reversedBody->getArguments())) {
      add(entry.init, entry.initial);
      continue;
    }
    onlySums &= entry.isSum();
    Adjoint result = entry.read(reversed.getResults());
    if (alwaysRuns && next.mask && getConstantInteger(next.mask) == 1)
      result.mask = {};
    if (entry.isWrittenOnce)
      result.gaps = allGaps;
    else if (alwaysRuns && entry.isFilled)
      result.gaps = 0;
    add(entry.init, result);
  }
  if (onlySums)
    reversal.unordered.insert(body);
  else
    reversal.unordered.erase(body);
}

} // namespace mlir::slangir::autodiff
