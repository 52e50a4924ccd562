// Makes every gradient of a loop NaN if it ran past its tape.

#include "Overrun.h"

#include "Iterations.h"
#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/ResourceOps.h"
#include "ShaderDialect/Dialect/Target.h"

namespace mlir::slangir::autodiff {

/// Whether `argument` holds a value beside its gradient, as for an `inout`.
static bool isPair(Value argument) {
  auto record = dyn_cast<StructType>(argument.getType());
  return record && record.getFields().size() == 2 &&
         record.findField("p") == 0U && record.findField("d") == 1U;
}

namespace {

class Poisoner {
public:
  Poisoner(Context &context, const Frame &loop, Value overran)
      : context(context), calls(loop.getReversal().calls),
        primal(loop.getBlock()->getParentOp()),
        reversed(loop.getReversedBody()->getParentOp()),
        derivative(reversed->getParentOfType<FuncOp>()), overran(overran),
        builder(createBuilder(reversed)) {}

  bool decideAddresses(ValueRange tapes);
  void poisonAdjoints();
  LogicalResult fillBuffers();

private:
  Value poison(Value gradient, bool inPair = false);
  Value getBuffer(const Place &place);
  void fill(Value buffer, bool atomically);

  Context &context;
  const decltype(Reversal::calls) &calls;
  Operation *primal;
  Operation *reversed;
  FuncOp derivative;
  Value overran;
  Builder builder;
};

} // namespace

/// Whether the tapes may decide if a rule runs, or where it writes.
bool Poisoner::decideAddresses(ValueRange tapes) {
  auto writes = [&](Operation *op) {
    return !context.footprints.get(op).writes.empty();
  };
  SetVector<Value> reached(tapes.begin(), tapes.end());
  for (size_t next = 0; next < reached.size(); ++next)
    for (OpOperand &use : reached[next].getUses()) {
      Operation *user = use.getOwner();
      if (!reversed->isProperAncestor(user))
        continue;
      auto index = static_cast<int32_t>(use.getOperandNumber());
      bool isGradient =
          llvm::is_contained(calls.lookup(user), index) && !isPair(use.get());
      if (!isGradient && isa<CallOp, IfOp, SwitchOp, LoopOp>(user) &&
          writes(user))
        return true;
      reached.insert_range(getSuccessors(use));
    }
  return false;
}

Value Poisoner::poison(Value gradient, bool inPair) {
  auto withNaN = [&]() -> Values {
    if (!inPair)
      return {createNaN(builder, gradient.getType())};
    Value nan = createNaN(builder, getElementTypeAt(gradient.getType(), 1));
    return {InsertOp::create(builder, nan, gradient, PathRef{int64_t(1)})};
  };
  return createIf(builder, overran, withNaN,
                  [&]() -> Values { return {gradient}; })
      .getResult(0);
}

void Poisoner::poisonAdjoints() {
  builder.setInsertionPoint(reversed);
  for (OpOperand &init : reversed->getOpOperands().drop_front())
    init.set(poison(init.get()));
  reversed->walk([&](CallOp call) {
    builder.setInsertionPoint(call);
    for (int32_t index : calls.lookup(call))
      call.setOperand(index, poison(call.getOperand(index),
                                    isPair(call.getOperand(index))));
  });
  builder.setInsertionPointAfter(reversed);
  for (Value result : reversed->getResults().drop_front()) {
    SmallVector<OpOperand *> uses(llvm::make_pointer_range(result.getUses()));
    Value poisoned = poison(result);
    for (OpOperand *use : uses)
      use->set(poisoned);
  }
}

/// The buffer at `place`, or null if that is no one buffer.
Value Poisoner::getBuffer(const Place &place) {
  if (!place.root || llvm::is_contained(place.path, PathStep::dynamicIndex))
    return {};
  Value value;
  if (auto argument = dyn_cast<IntegerAttr>(place.root))
    value = derivative.getArgument(argument.getInt());
  else
    value = LoadOp::create(
        builder,
        GlobalRefOp::create(
            builder, context.symbols.lookup<GlobalOp>(
                         cast<FlatSymbolRefAttr>(place.root).getAttr())));
  for (int64_t index : place.path) {
    if (auto block = dyn_cast<BufferType>(value.getType()))
      value = LoadOp::create(
          builder,
          BufferRefOp::create(builder, RefType::get(block.getElementType()),
                              value, /*index=*/nullptr));
    value = ExtractOp::create(builder, value, PathRef{index});
  }
  return isa<BufferType>(value.getType()) ? value : Value();
}

/// An atomic add keeps the buffer one that is only added to, which lets a
/// subgroup sum its gradients first.
void Poisoner::fill(Value buffer, bool atomically) {
  auto type = cast<BufferType>(buffer.getType());
  bool isBytes = type.getKind() == BufferKind::ByteAddress;
  Type element =
      isBytes && atomically ? builder.getF32Type() : type.getElementType();
  Type counter = getCounterType(builder.getContext());
  Term length(
      builder,
      BufferLengthOp::create(builder, counter, counter, buffer).getCount());
  createLoop(
      builder, createCounterConstant(builder, 0),
      [&](ValueRange state) {
        return (Term(builder, state[0]) < length).getValue();
      },
      [&](ValueRange state) -> Values {
        Term index(builder, state[0]);
        Value ref =
            BufferRefOp::create(builder, RefType::get(element), buffer,
                                (isBytes ? index * 4 : index).getValue());
        Value nan = createNaN(builder, element);
        if (atomically && element.isF32())
          AtomicOp::create(builder, element, AtomicKind::Add, ref, nan);
        else
          StoreOp::create(builder, nan, ref);
        return {(index + 1).getValue()};
      });
}

LogicalResult Poisoner::fillBuffers() {
  Footprints &footprints = context.footprints;
  Footprint rules = footprints.get(reversed);
  Places inputs = footprints.resolve(derivative, footprints.get(primal).reads);
  bool isComplete = true;
  builder.setInsertionPointAfter(reversed);
  auto fillAll = [&] {
    for (const Place &place : rules.writes) {
      if (place.owner == Place::Owner::Shader)
        continue;
      Value buffer = getBuffer(place);
      if (buffer && !mayOverlap(footprints.resolve(derivative, place), inputs))
        fill(buffer, rules.hasFloatAtomic);
      else
        isComplete = false;
    }
    return Values();
  };
  createIf(builder, overran, fillAll, [] { return Values(); });
  if (isComplete)
    return success();
  return emitError(primal->getLoc())
         << "this loop cannot be replayed, and past its [MaxIters] the "
            "gradients that its rules write could not be marked as lost; add a "
            "constant bound to its condition, or keep those gradients in a "
            "buffer of their own";
}

Value testOverrun(Context &context, const Frame &loop, Term count,
                  double limit) {
  Operation *primal = loop.getBlock()->getParentOp();
  // The loop may be in a function that is not in the module yet.
  if (getTargetInfo(cast<ModuleOp>(context.symbols.getOp())).bindings !=
      shader::BindingModel::Addresses)
    return (count > limit).getValue();
  Term fits = apply(Intrinsic::checkIterations, count.getBuilder().getI1Type(),
                    {count, count.constant(limit)});
  fits.getValue().getDefiningOp()->setLoc(primal->getLoc());
  return (!fits).getValue();
}

LogicalResult poisonOverrun(Context &context, const Frame &loop,
                            ValueRange tapes, Value overran) {
  Poisoner poisoner(context, loop, overran);
  if (poisoner.decideAddresses(tapes) && failed(poisoner.fillBuffers()))
    return failure();
  poisoner.poisonAdjoints();
  return success();
}

} // namespace mlir::slangir::autodiff
