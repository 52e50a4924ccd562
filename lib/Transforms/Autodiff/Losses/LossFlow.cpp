// Follows a derivative through calls and memory, also past the point where it
// is lost.

#include "LossFlow.h"

#include "../Analysis/Dataflow.h"
#include "../Forward/Rules.h"
#include "../Types/Signature.h"
#include "ShaderDialect/Dialect/AutodiffOps.h"
#include "ShaderDialect/Dialect/CallGraph.h"
#include "ShaderDialect/Dialect/TextureOps.h"

namespace mlir::slangir::autodiff {

/// A value with more trails than this is followed as a whole, and for one loss
/// of each kind. The other losses are reported once that one is fixed.
static constexpr size_t trailLimit = 16;

bool holdsFloats(Type type) { return holdsType(type, isFloatShaped); }

/// The steps of `path` that choose a field of a struct.
static SmallVector<int64_t, 2> getFields(Type type, ArrayRef<int64_t> path) {
  SmallVector<int64_t, 2> fields;
  for (int64_t index : path) {
    if (isa<StructType>(type))
      fields.push_back(index);
    type = getElementTypeAt(type, std::max<int64_t>(index, 0));
  }
  return fields;
}

namespace {
enum class Declared : uint8_t { Differentiable, NoDiff, Plain };
} // namespace

/// What the source of `function` says of an input or a result.
static Declared getDeclared(FuncOp function,
                            std::optional<unsigned> Position::*side,
                            unsigned index) {
  auto classify = [](bool isNoDiff, DecorationsAttr decorations) {
    if (decorations.getPlainType())
      return Declared::Plain;
    return isNoDiff ? Declared::NoDiff : Declared::Differentiable;
  };
  SmallVector<Position> positions = getPositions(function);
  for (auto [parameter, position] :
       llvm::zip(function.getSourceParameters(), positions))
    if (position.*side == index)
      return classify(parameter.getNoDiff(), parameter.getDecorations());
  return classify(function.getNoDiffResult(), function.getResultDecorations());
}

/// Notes in `loss` that `op` puts a derivative in a field that has none, if
/// `path` leads through one. Returns false if that field is `no_diff`.
static bool enterFields(Operation *op, ArrayRef<int64_t> path, Loss &loss) {
  Type type = op->getResultTypes().front();
  for (int64_t index : path) {
    auto record = dyn_cast<StructType>(type);
    type = getElementTypeAt(type, std::max<int64_t>(index, 0));
    if (!record || hasDerivativeMember(record.getFields()[index]))
      continue;
    if (record.getFields()[index].getDecorations().getNoDiff())
      return false;
    if (!loss.op)
      loss = {.op = op, .type = record.getName()};
  }
  return true;
}

/// The loss after `call`, given those before and within it. The blame goes to
/// the line that the author of a differentiable function can mend.
static Loss blame(CallOp call, FuncOp callee, const Inlet &inlet, Loss earlier,
                  const Outlet &outlet) {
  Loss inner = outlet.trail.loss;
  bool isBlocked = call.getDerivativeFlow() == DerivativeFlow::Unavailable;
  if (inner &&
      (isBlocked || !inner.op->getLoc()->findInstanceOf<FileLineColLoc>()))
    inner.op = call;
  if (inner.kind == Loss::Kind::Memory && earlier.kind != inner.kind)
    return inner;
  if (earlier)
    return earlier;
  if (isBlocked && earlier.op)
    return {Loss::Kind::PlainType, earlier.op, earlier.type};
  if (isBlocked && inlet.kind != Inlet::Kind::Memory)
    return {inlet.kind == Inlet::Kind::Rules ? Loss::Kind::Rule
                                             : Loss::Kind::Call,
            call};
  if (!inner)
    return earlier.op
               ? earlier
               : Loss{.op = inner.op ? call : nullptr, .type = inner.type};
  if (inner.kind != Loss::Kind::PlainType)
    return inner;
  if (earlier.op)
    inner.op = earlier.op;
  else if ((inlet.kind == Inlet::Kind::Argument &&
            getDeclared(callee, &Position::input, inlet.argument) ==
                Declared::Plain) ||
           (outlet.kind == Outlet::Kind::Result &&
            getDeclared(callee, &Position::result, outlet.result) ==
                Declared::Plain))
    inner.op = call;
  return inner;
}

/// Whether `later` may run after `earlier` in one call of their function.
static bool mayFollow(Operation *earlier, Operation *later) {
  while (!earlier->getParentOp()->isProperAncestor(later))
    earlier = earlier->getParentOp();
  if (getEnclosingLoop(earlier))
    return true;
  // Otherwise the two are in different arms of a branch.
  later = earlier->getBlock()->findAncestorOpInBlock(*later);
  return later && earlier->isBeforeInBlock(later);
}

/// The reference or texture that `op` reads or writes, if it is memory.
static Value getMemory(Operation *op) {
  if (isa<TextureLoadOp, TextureStoreOp>(op))
    return op->getOperand(0);
  if (!isa<LoadOp, StoreOp, AtomicOp>(op))
    return {};
  Value ref = op->getOperand(isa<StoreOp>(op) ? 1 : 0);
  return isReadOnly(ref) || getRootRef(ref).getDefiningOp<VarOp>() ? Value()
                                                                   : ref;
}

//===----------------------------------------------------------------------===//
// Within one body
//===----------------------------------------------------------------------===//

class LossFlow::BodyFlow {
public:
  BodyFlow(LossFlow &flow, FuncOp function) : flow(flow), function(function) {}

  Outlets run(const Inlet &inlet);

private:
  void reach(Value value, Trail trail);
  void leave(const Outlet &outlet);
  void read(const Read &access, Loss loss);
  void write(Operation *op, const Place &place, Loss loss);
  void enter(CallOp call, const Inlet &inlet, Loss earlier);
  bool followAggregate(OpOperand &use, Trail trail);
  void followUse(OpOperand &use, Trail trail);

  LossFlow &flow;
  FuncOp function;
  DenseMap<Value, SmallVector<Trail, 1>> trails;
  SmallVector<std::pair<Value, Trail>> worklist;
  DenseMap<Operation *, SmallVector<std::pair<Place, Loss>, 0>> writes;
  Outlets outlets;
};

void LossFlow::BodyFlow::reach(Value value, Trail trail) {
  if (!holdsFloats(value.getType()))
    return;
  SmallVector<Trail, 1> &known = trails[value];
  bool isFull = known.size() >= trailLimit;
  if (isFull)
    trail.fields.clear();
  if (llvm::any_of(known, [&](const Trail &other) {
        return other == trail || (isFull && other.fields.empty() &&
                                  other.loss.kind == trail.loss.kind);
      }))
    return;
  known.push_back(trail);
  worklist.emplace_back(value, std::move(trail));
}

void LossFlow::BodyFlow::leave(const Outlet &outlet) {
  if (!llvm::is_contained(outlets, outlet))
    outlets.push_back(outlet);
}

void LossFlow::BodyFlow::read(const Read &access, Loss loss) {
  if (auto call = dyn_cast<CallOp>(access.op))
    enter(call, {.kind = Inlet::Kind::Memory, .place = access.inner}, loss);
  else
    reach(access.op->getResult(0), {.loss = loss});
}

void LossFlow::BodyFlow::write(Operation *op, const Place &place, Loss loss) {
  if (llvm::is_contained(writes[op], std::pair(place, loss)))
    return;
  writes[op].emplace_back(place, loss);
  leave(
      {.kind = Outlet::Kind::Memory, .trail = {.loss = loss}, .place = place});
  for (const Read &access : flow.getReads(function))
    if (access.place.mayOverlap(place) && mayFollow(op, access.op))
      read(access, loss);
}

void LossFlow::BodyFlow::enter(CallOp call, const Inlet &inlet, Loss earlier) {
  if (call.getDerivativeFlow() == DerivativeFlow::Suppressed)
    return;
  FuncOp callee = flow.effects.getCallee(call);
  for (Outlet outlet : flow.follow(callee, inlet)) {
    outlet.trail.loss = blame(call, callee, inlet, earlier, outlet);
    if (outlet.kind == Outlet::Kind::Result)
      reach(call.getResult(outlet.result), outlet.trail);
    else if (outlet.kind == Outlet::Kind::Memory)
      write(call, atCall(call, outlet.place), outlet.trail.loss);
    else
      leave(outlet);
  }
}

/// Returns false if the op is none that takes an aggregate apart or builds one.
bool LossFlow::BodyFlow::followAggregate(OpOperand &use, Trail trail) {
  Operation *op = use.getOwner();
  SmallVector<int64_t, 2> &fields = trail.fields;
  auto prepend = [&](ArrayRef<int64_t> path) {
    llvm::append_range(
        fields,
        std::exchange(fields, getFields(op->getResultTypes().front(), path)));
    return enterFields(op, path, trail.loss);
  };
  if (auto extract = dyn_cast<ExtractOp>(op)) {
    auto taken = getFields(use.get().getType(), extract.getStaticPath());
    auto [rest, unmatched] = llvm::mismatch(fields, taken);
    if (rest != fields.end() && unmatched != taken.end())
      return true;
    fields.erase(fields.begin(), rest);
  } else if (auto insert = dyn_cast<InsertOp>(op)) {
    ArrayRef<int64_t> path = insert.getStaticPath();
    auto isOverwritten = [&] {
      return getFields(insert.getType(), path).size() == path.size() &&
             ArrayRef(fields).take_front(path.size()) == path;
    };
    if (use.getOperandNumber() == 0 ? !prepend(path) : isOverwritten())
      return true;
  } else if (isa<ConstructOp>(op)) {
    if (!prepend(static_cast<int64_t>(use.getOperandNumber())))
      return true;
  } else {
    return false;
  }
  reach(op->getResult(0), std::move(trail));
  return true;
}

void LossFlow::BodyFlow::followUse(OpOperand &use, Trail trail) {
  Operation *op = use.getOwner();
  unsigned index = use.getOperandNumber();
  if (auto call = dyn_cast<CallOp>(op))
    return enter(call, {Inlet::Kind::Argument, index, trail.fields, {}},
                 trail.loss);
  if (isa<ReturnOp>(op))
    return leave({Outlet::Kind::Result, trail, index, {}});
  if (isa<StoreOp, AtomicOp, TextureStoreOp>(op)) {
    if (trail.loss.kind != Loss::Kind::Memory)
      trail.loss = {Loss::Kind::Memory, op};
    if (Value memory = getMemory(op))
      write(op, getPlace(memory, /*toElement=*/true), trail.loss);
    return;
  }
  if (followAggregate(use, trail) || isPiecewiseConstant(op))
    return;
  if (auto detach = dyn_cast<DetachOp>(op)) {
    StringAttr type = detach.getUnaskedAttr();
    if (!type)
      return;
    Loss &loss = trail.loss;
    // No attribute helps a function whose result has no differential.
    if (loss.kind == Loss::Kind::Call && !type.empty() &&
        loss.op == use.get().getDefiningOp())
      loss.kind = Loss::Kind::None;
    if (!loss)
      loss = {Loss::Kind::PlainType, loss.op ? loss.op : op, type};
  } else if (auto bitcast = dyn_cast<BitcastOp>(op)) {
    if (!bitcast.keepsFloats())
      return;
    trail.fields.clear();
  }
  for (Value successor : getSuccessors(use))
    reach(successor, trail);
}

Outlets LossFlow::BodyFlow::run(const Inlet &inlet) {
  if (inlet.kind == Inlet::Kind::Argument)
    reach(function.getArgument(inlet.argument), {inlet.fields, {}});
  else if (inlet.kind == Inlet::Kind::Rules)
    function.walk([&](CallOp call) { enter(call, inlet, {}); });
  else
    for (const Read &access : flow.getReads(function))
      if (access.place == inlet.place)
        read(access, {});
  while (!worklist.empty()) {
    auto [value, trail] = worklist.pop_back_val();
    for (OpOperand &use : value.getUses())
      followUse(use, trail);
  }
  return std::move(outlets);
}

//===----------------------------------------------------------------------===//
// Summaries
//===----------------------------------------------------------------------===//

FuncOp LossFlow::resolve(Attribute name) const {
  auto symbol = dyn_cast_if_present<FlatSymbolRefAttr>(name);
  return symbol ? symbols.lookup<FuncOp>(symbol.getAttr()) : FuncOp();
}

ArrayRef<LossFlow::Read> LossFlow::getReads(FuncOp function) {
  if (auto [known, isNew] = reads.try_emplace(function); !isNew)
    return known->second;
  SmallVector<Read, 0> found;
  function.walk([&](Operation *op) {
    if (auto call = dyn_cast<CallOp>(op)) {
      SmallVector<Place> places;
      for (const Read &inner : getReads(effects.getCallee(call)))
        if (!llvm::is_contained(places, inner.place))
          places.push_back(inner.place);
      for (const Place &place : places)
        found.push_back({op, atCall(call, place), place});
    } else if (Value memory = getMemory(op);
               memory && llvm::any_of(op->getResultTypes(), holdsFloats)) {
      found.push_back({op, getPlace(memory, /*toElement=*/true), {}});
    }
  });
  return reads[function] = std::move(found);
}

/// Whether the results of `function` have a derivative that no input gives.
bool LossFlow::hasRuleThatLoads(FuncOp function) {
  FuncOp backward = resolve(function.getBackwardDerivativeAttr());
  bool accumulates = backward && effects.getSummary(backward).writes;
  if (!isForward)
    return accumulates;
  auto takesTangent = [](ParameterAttr parameter) {
    return !parameter.getNoDiff() && parameter.getDirection() != Direction::Out;
  };
  return function.getForwardDerivativeAttr() &&
         (accumulates ||
          llvm::none_of(function.getSourceParameters(), takesTangent));
}

/// The outlets of a function that gives a derivative to all its results.
static Outlets getResults(FuncOp function, Loss loss = {}) {
  Outlets outlets;
  for (auto [index, type] : llvm::enumerate(function.getResultTypes()))
    if (holdsFloats(type))
      outlets.push_back({.kind = Outlet::Kind::Result,
                         .trail = {.loss = loss},
                         .result = static_cast<unsigned>(index)});
  return outlets;
}

/// The custom rules that `derivative` will consist of, in part.
SetVector<FuncOp> LossFlow::findRules(DerivativeAttr derivative) {
  auto getRule = [&](FuncOp function) {
    FuncOp rule = resolve(function.getBackwardDerivativeAttr());
    return rule && derivative.getMode() != DerivativeMode::Forward
               ? rule
               : resolve(function.getForwardDerivativeAttr());
  };
  auto isDifferentiated = [&](CallOp call) {
    return call.getDerivativeFlow() == DerivativeFlow::Through &&
           !getRule(call->getParentOfType<FuncOp>());
  };
  CallGraph graph(resolve(derivative.getPrimal()).getOperation(), symbols,
                  CallGraph::Follow::Calls, isDifferentiated);
  SetVector<FuncOp> rules;
  for (Operation *function : graph.getSymbols())
    if (FuncOp rule = getRule(cast<FuncOp>(function)))
      rules.insert(rule);
  return rules;
}

/// A derivative has no body at this point, so its summary comes from its parts:
/// it depends on what its primal loads, and it loses what its rules pass
/// through memory.
Outlets LossFlow::summarizeDerivative(FuncOp function, const Inlet &inlet) {
  DerivativeAttr derivative = function.getDerivativeAttr();
  Outlets outlets;
  auto add = [&](FuncOp part, const Inlet &inner, bool needsMemory) {
    for (const Outlet &outlet : follow(part, inner))
      if (outlet.kind == Outlet::Kind::Result &&
          (!needsMemory || outlet.trail.loss.kind == Loss::Kind::Memory))
        outlets.append(getResults(function, outlet.trail.loss));
  };
  if (inlet.kind == Inlet::Kind::Rules) {
    if (FuncOp primal = resolve(derivative.getPrimal()))
      add(primal, inlet, /*needsMemory=*/false);
    return outlets;
  }
  outlets = getResults(function);
  for (FuncOp rule : findRules(derivative))
    for (unsigned index : llvm::seq(rule.getNumArguments()))
      add(rule, {.kind = inlet.kind, .argument = index}, /*needsMemory=*/true);
  return outlets;
}

Outlets LossFlow::summarize(FuncOp function, const Inlet &inlet) {
  if (inlet.kind == Inlet::Kind::Memory)
    return function.isDeclaration() ? Outlets()
                                    : BodyFlow(*this, function).run(inlet);
  bool isArgument = inlet.kind == Inlet::Kind::Argument;
  if (FuncOp substitute = resolve(function.getPrimalSubstituteAttr()))
    return follow(substitute, inlet);

  if (function.getDerivativeAttr())
    return summarizeDerivative(function, inlet);

  bool isAssumed =
      function.getDifferentiability() == Differentiability::Assumed;
  if (function.getForwardDerivativeAttr() ||
      (function.getBackwardDerivativeAttr() && (isAssumed || !isForward))) {
    if (!isArgument && !hasRuleThatLoads(function))
      return {};
    Outlets outlets = getResults(function);
    if (isArgument && outlets.empty())
      outlets.push_back({.kind = Outlet::Kind::Rule});
    return outlets;
  }
  if (isAssumed || function.isDeclaration())
    return {};
  return BodyFlow(*this, function).run(inlet);
}

Outlets LossFlow::follow(FuncOp function, const Inlet &inlet) {
  for (const auto &[known, outlets] : summaries[function])
    if (known == inlet)
      return outlets;
  // The empty entry ends a recursion, as of a substitute that calls its primal.
  size_t slot = summaries[function].size();
  summaries[function].emplace_back(inlet, Outlets());
  if (inlet.kind == Inlet::Kind::Argument &&
      getDeclared(function, &Position::input, inlet.argument) ==
          Declared::NoDiff)
    return {};
  Outlets outlets = summarize(function, inlet);
  llvm::erase_if(outlets, [&](const Outlet &outlet) {
    return outlet.kind == Outlet::Kind::Result &&
           getDeclared(function, &Position::result, outlet.result) ==
               Declared::NoDiff;
  });
  return summaries[function][slot].second = outlets;
}

} // namespace mlir::slangir::autodiff
