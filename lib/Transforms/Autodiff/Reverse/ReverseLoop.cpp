// Reverse mode for a loop. Its mirror carries the adjoints of the loop's
// arguments, and of the values that it uses from outside.

#include "ReverseSweep.h"

#include "ShaderDialect/Dialect/Constants.h"

namespace mlir::slangir::autodiff {

/// Where the mirror's arguments hold the adjoint of `primal`.
struct ReverseSweep::Carried {
  Value primal;
  /// What the adjoint belongs to when an iteration ends, and before the loop.
  Value next, init;
  /// The adjoint that the mirror starts with.
  Adjoint initial;
  unsigned slot = 0;
  std::optional<unsigned> maskSlot;

  Adjoint read(ValueRange state) const {
    return {state[slot], maskSlot ? state[*maskSlot] : Value()};
  }
};

SmallVector<ReverseSweep::Carried, 4> ReverseSweep::findCarried(LoopOp loop) {
  SmallVector<Carried, 4> carried;
  Block *body = loop.getBody();
  for (auto [argument, next, init] :
       llvm::zip(body->getArguments(), body->getTerminator()->getOperands(),
                 loop.getInits()))
    if (activity.isActive(argument))
      carried.push_back({argument, next, init});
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
  adjoint = adjoints.withScalarMask(adjoint);
  state.push_back(adjoints.resolve(adjoint, carried.primal.getType()));
  if (carried.maskSlot)
    state.push_back(adjoint.mask
                        ? adjoint.mask
                        : createInteger(builder, builder.getLoc(),
                                        builder.getI1Type(), adjoint ? 1 : 0));
}

Values ReverseSweep::reverseIteration(Block *body, ArrayRef<Carried> carried,
                                      ValueRange state) {
  Values next{(Term(builder, state[0]) - 1).getValue()};
  for (const Carried &entry : carried) {
    nameDerivative(state[entry.slot], entry.primal);
    add(entry.next, entry.read(state));
  }
  Location loc = builder.getLoc();
  sweep(body->without_terminator());
  builder.setLoc(loc);
  for (const Carried &entry : carried)
    append(next, entry, adjoints.take(entry.primal));
  return next;
}

void ReverseSweep::reverseLoop(LoopOp op, ArrayRef<Adjoint> results) {
  Block *body = op.getBody();
  for (auto [value, adjoint] :
       llvm::zip(getLoopOf(body).getBreak().getValues(), results))
    add(value, adjoint);

  SmallVector<Carried, 4> carried = findCarried(op);
  Values inits{createUndef(builder, builder.getLoc(),
                           getCounterType(builder.getContext()))};
  for (Carried &entry : carried) {
    Adjoint adjoint = entry.initial = adjoints.take(entry.primal);
    entry.slot = inits.size();
    // A mask costs a register and selects, so only one that can matter is kept.
    bool mayBeUnreached =
        !adjoint || adjoint.mask || entry.primal != entry.init;
    if ((singular.contains(entry.init) && mayBeUnreached) ||
        (singular.contains(entry.next) && (!adjoint || adjoint.mask)))
      entry.maskSlot = entry.slot + 1;
    append(inits, entry, adjoint);
  }

  unsigned orderedBefore = orderedCalls;
  LoopOp reversed = createLoop(
      builder, inits,
      [&](ValueRange state) {
        return (Term(builder, state[0]) > 0).getValue();
      },
      [&](ValueRange state) { return reverseIteration(body, carried, state); });
  Block *reversedBody = reversed.getBody();
  mirror.blocks[body] = reversedBody;

  bool onlySums = orderedCalls == orderedBefore;
  bool alwaysRuns = getLoopOf(body).getTripCount() > 0U;
  for (const Carried &entry : carried) {
    Adjoint next = entry.read(reversedBody->getTerminator()->getOperands());
    if (next == entry.read(reversedBody->getArguments())) {
      add(entry.init, entry.initial);
      continue;
    }
    onlySums &= entry.primal == entry.init;
    Adjoint result = entry.read(reversed.getResults());
    if (alwaysRuns && next.mask && getConstantInteger(next.mask) == 1)
      result.mask = {};
    add(entry.init, result);
  }
  if (onlySums)
    mirror.unordered.insert(body);
}

} // namespace mlir::slangir::autodiff
