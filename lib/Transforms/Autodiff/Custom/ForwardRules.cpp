// Makes a handwritten forward derivative fit for reverse mode.

#include "ForwardRules.h"

#include "../Emit/ControlFlow.h"
#include "../Types/Signature.h"
#include "ForwardStores.h"
#include "Linearity.h"
#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Transforms/Optimize/Transforms.h"

namespace mlir::slangir::autodiff {

/// On an op that writes a tangent: the name of the function whose rule it is
/// in.
static constexpr llvm::StringLiteral storesTangentAttrName = "stores_tangent";

static LogicalResult refuse(Location loc, StringRef name, StringRef reason) {
  return emitError(loc) << "reverse mode cannot use the forward derivative of '"
                        << name << "', which " << reason << "; give '" << name
                        << "' a [BackwardDerivative]";
}

namespace {

class Linearizer {
public:
  Linearizer(Context &context, FuncOp primal, FuncOp rule)
      : context(context), types(context.types), primal(primal), rule(rule),
        builder(rule.getLoc(), rule.getContext()) {}

  OwningOpRef<FuncOp> run();
  bool keepsZeros();

private:
  OwningOpRef<FuncOp> callRule();
  bool givesZeros(FuncOp opened);
  OwningOpRef<FuncOp> createProbe(FuncOp opened);
  OwningOpRef<FuncOp> sumColumns(FuncOp opened, FuncOp probe, bool hasOffset);
  Value addScaled(Value sum, Value column, Value offset, Value weight);
  Value forEachScalar(Type type, Path &path, Value sum,
                      function_ref<Value(Value)> visit);
  LogicalResult refuse(Operation *op, StringRef reason) {
    return autodiff::refuse(op->getLoc(), primal.getDisplayName(), reason);
  }

  Context &context;
  TangentTypes &types;
  FuncOp primal;
  FuncOp rule;
  Builder builder;
};

} // namespace

/// The rule, with values and tangents apart in its signature.
OwningOpRef<FuncOp> Linearizer::callRule() {
  auto inputs = llvm::to_vector(primal.getArgumentTypes());
  for (Type type : primal.getArgumentTypes())
    if (Type tangent = types.get(type))
      inputs.push_back(tangent);
  OwningOpRef<FuncOp> function = createScratchFunction(builder, rule, inputs);
  Differentials differentials = context.getDifferentials(builder, rule);

  Values pairs;
  unsigned nextTangent = primal.getNumArguments();
  for (auto [value, pair] :
       llvm::zip(function->getArguments(), rule.getArgumentTypes())) {
    Dual dual{value, {}};
    if (types.get(value.getType()))
      dual.tangent = function->getArgument(nextTangent++);
    pairs.push_back(differentials.join(dual, pair));
  }
  auto call = CallOp::create(builder, rule, pairs);

  Values results;
  Values tangents;
  for (auto [type, pair] :
       llvm::zip(primal.getResultTypes(), call.getResults())) {
    auto [value, tangent] = differentials.split(pair, type);
    results.push_back(value);
    if (types.get(type))
      tangents.push_back(tangent ? tangent : types.createZero(builder, type));
  }
  results.append(tangents);
  finishScratchFunction(builder, results);
  inlineCall(call, rule);
  return function;
}

/// The part of `opened` that computes the tangents, without its effects.
OwningOpRef<FuncOp> Linearizer::createProbe(FuncOp opened) {
  OwningOpRef<FuncOp> probe = opened.clone();
  probe->getBody().walk([&](Operation *op) {
    if (isa<ReturnOp>(op))
      op->eraseOperands(0, primal.getNumResults());
    else if (op->use_empty() && context.effects.getOwnEffects(op).writes)
      op->erase();
  });
  probe->setFunctionType(builder.getFunctionType(
      opened.getArgumentTypes(),
      opened.getResultTypes().drop_front(primal.getNumResults())));
  eliminateDeadCode(*probe, context.effects);
  return probe;
}

/// `sum + (column - offset) * weight`, in each float. `offset` may be null.
Value Linearizer::addScaled(Value sum, Value column, Value offset,
                            Value weight) {
  Type type = column.getType();
  if (isFloatShaped(type)) {
    Term scale(builder, convertFloats(builder, weight, getScalarType(type)));
    Term slope = Term(builder, column) - Term(builder, offset);
    return (Term(builder, sum) + slope * scale).getValue();
  }
  if (!holdsType(type, isFloatShaped))
    return column;
  auto addPart = [&](PathStep step) {
    auto get = [&](Value whole) {
      return whole ? builder.createOrFold<ExtractOp>(whole, PathRef(step))
                   : Value();
    };
    Values parts = {get(sum), get(column), get(offset)};
    return addScaled(parts[0], parts[1], parts[2], weight);
  };
  if (auto array = dyn_cast<ArrayType>(type))
    return createArray(builder, array, addPart);
  return ConstructOp::create(
      builder, type,
      llvm::map_to_vector(llvm::seq(getElementCount(type).value_or(0)),
                          addPart));
}

/// Updates `sum` with `visit`, while `path` leads to each float of a `type`.
Value Linearizer::forEachScalar(Type type, Path &path, Value sum,
                                function_ref<Value(Value)> visit) {
  if (!isAggregate(type))
    return isFloatShaped(type) ? visit(sum) : sum;
  auto visitPart = [&](PathStep step, Value partial) {
    path.push_back(step);
    partial = forEachScalar(getTypeAtPath(type, step), path, partial, visit);
    path.pop_back();
    return partial;
  };
  int64_t count = getElementCount(type).value_or(0);
  if (!isa<StructType>(type))
    return reduceElements(builder, count, sum, visitPart);
  for (int64_t index : llvm::seq(count))
    sum = visitPart(index, sum);
  return sum;
}

/// Builds the JVP as the sum of the Jacobian's columns, weighted by the
/// tangents. With `hasOffset`, the rule also loads tangents from memory, so its
/// result for zero tangents is subtracted from each column.
OwningOpRef<FuncOp> Linearizer::sumColumns(FuncOp opened, FuncOp probe,
                                           bool hasOffset) {
  OwningOpRef<FuncOp> function =
      createScratchFunction(builder, rule, opened.getArgumentTypes());
  unsigned arity = primal.getNumArguments();
  Values atZero(function->getArguments().take_front(arity));
  for (Type type : primal.getArgumentTypes())
    if (types.get(type))
      atZero.push_back(types.createZero(builder, type));

  SmallVector<CallOp> probes;
  auto runProbe = [&](ValueRange arguments, unsigned result) {
    probes.push_back(CallOp::create(builder, probe, arguments));
    return probes.back().getResult(result);
  };
  Values sums;
  for (Type type : primal.getResultTypes()) {
    if (!types.get(type))
      continue;
    unsigned result = sums.size();
    Value offset = hasOffset ? runProbe(atZero, result) : Value();
    Value sum = types.createZero(builder, type);
    for (BlockArgument tangent : function->getArguments().drop_front(arity)) {
      Path path;
      sum = forEachScalar(tangent.getType(), path, sum, [&](Value partial) {
        Value weight = tangent;
        if (!path.empty())
          weight = ExtractOp::create(builder, tangent, path);
        Value one = Term(builder, weight).constant(1).getValue();
        Values arguments = atZero;
        Value &unit = arguments[tangent.getArgNumber()];
        unit = path.empty() ? one : InsertOp::create(builder, one, unit, path);
        return addScaled(partial, runProbe(arguments, result), offset, weight);
      });
    }
    sums.push_back(sum);
  }

  // The rule's effects come last, so that each probe sees the memory before
  // them.
  auto whole = CallOp::create(builder, opened, atZero);
  Values results = whole.getResults().take_front(primal.getNumResults());
  results.append(sums);
  finishScratchFunction(builder, results);
  inlineCall(whole, opened);
  for (CallOp call : probes)
    inlineCall(call, probe);
  return function;
}

/// Whether `opened` is proven to give zero tangents for zero tangents.
bool Linearizer::givesZeros(FuncOp opened) {
  Zeros zeros(opened,
              opened.getArguments().drop_front(primal.getNumArguments()));
  bool areZeros = true;
  opened.walk([&](ReturnOp exit) {
    for (Value tangent : exit.getValues().drop_front(primal.getNumResults()))
      areZeros &= zeros.contains(tangent);
  });
  return areZeros;
}

bool Linearizer::keepsZeros() {
  OwningOpRef<FuncOp> opened = callRule();
  openCalls(context, *opened);
  return givesZeros(*opened);
}

OwningOpRef<FuncOp> Linearizer::run() {
  OwningOpRef<FuncOp> opened = callRule();
  for (FuncOp callee : openCalls(context, *opened))
    if (context.nesting.isRuleWithMemory(callee)) {
      (void)refuse(rule, "takes a derivative from a buffer");
      return {};
    }
  forwardStores(context, *opened);
  simplify(*opened, context.effects);

  ValueRange tangents =
      opened->getArguments().drop_front(primal.getNumArguments());
  TangentFlow flow(context, tangents);
  for (Operation *op : flow.effects) {
    if (context.effects.getOwnEffects(op).convergent || isa<CallOp>(op)) {
      (void)refuse(
          op, "passes a tangent to other threads, or to a call with effects");
      return {};
    }
    op->setDiscardableAttr(storesTangentAttrName,
                           builder.getStringAttr(primal.getDisplayName()));
  }

  OwningOpRef<FuncOp> probe = createProbe(*opened);
  bool hasOffset = probe->walk([](LoadOp) { return WalkResult::interrupt(); })
                       .wasInterrupted();
  if (flow.isLinear && (hasOffset || givesZeros(*opened)))
    return opened;

  Footprint probed = context.footprints.get(*probe);
  if (!probed.writes.empty() ||
      mayOverlap(probed.reads, context.footprints.get(*opened).writes)) {
    (void)refuse(rule, "is not linear in its tangents, and cannot run twice");
    return {};
  }
  return sumColumns(*opened, *probe, hasOffset);
}

FuncOp getLinearRule(Context &context, CallOp call) {
  FuncOp primal = context.getCallee(call);
  FuncOp rule = context.getDerivative(call, Sweep::Forward);
  if (failed(matchForward(primal, rule)))
    return {};
  for (auto [type, pair] :
       llvm::zip(primal.getArgumentTypes(), rule.getArgumentTypes()))
    if (type != pair && context.types.isPointerLike(type)) {
      emitError(call.getLoc())
          << "'" << primal.getDisplayName()
          << "' takes a differentiable pointer type, so reverse mode needs "
             "its [BackwardDerivative]";
      return {};
    }
  OwningOpRef<FuncOp> &linear = context.linearRules[primal];
  if (!linear)
    linear = Linearizer(context, primal, rule).run();
  return linear.get();
}

bool keepsZeroTangents(Context &context, CallOp call) {
  FuncOp primal = context.getCallee(call);
  FuncOp rule = context.getDerivative(call, Sweep::Forward);
  return !rule.isDeclaration() && succeeded(matchForward(primal, rule)) &&
         Linearizer(context, primal, rule).keepsZeros();
}

LogicalResult verifyStoredTangents(Context &context, FuncOp flat) {
  SmallVector<Operation *> stores;
  flat.walk([&](Operation *op) {
    if (op->getDiscardableAttr(storesTangentAttrName))
      stores.push_back(op);
  });
  if (stores.empty())
    return success();

  Places reads;
  flat.walk([&](Operation *op) {
    if (!op->getNumRegions() && !op->use_empty())
      insert(reads, context.footprints.get(op).reads);
  });
  for (Operation *op : stores) {
    auto name =
        cast<StringAttr>(op->removeDiscardableAttr(storesTangentAttrName));
    if (mayOverlap(context.footprints.get(op).writes, reads))
      return refuse(op->getLoc(), name,
                    "leaves a tangent in memory for other code to read");
  }
  return success();
}

} // namespace mlir::slangir::autodiff
