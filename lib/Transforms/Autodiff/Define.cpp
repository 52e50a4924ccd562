// Gives a derivative's declaration its body: unpacks the parameters, runs the
// sweeps, and packs the results.

#include "Define.h"

#include "Forward.h"
#include "Reverse.h"
#include "ShaderDialect/Transforms/Optimize/ValueNames.h"
#include "Signature.h"

#include "mlir/IR/Iterators.h"

namespace mlir::slangir::autodiff {

/// Gives `function` a block whose arguments have its parameters' names.
static Builder startBody(FuncOp function) {
  Block *body = function.addEntryBlock();
  unsigned input = 0;
  for (ParameterAttr parameter : function.getSourceParameters()) {
    if (parameter.getDirection() == Direction::Out)
      continue;
    BlockArgument argument = body->getArgument(input++);
    if (!parameter.getName().empty())
      suggestValueName(argument, parameter.getName());
  }
  return Builder::atBlockEnd(function.getLoc(), body);
}

bool defineAsCustom(Context &context, FuncOp derivative, FuncOp primal) {
  DerivativeMode mode = derivative.getDerivativeAttr().getMode();
  FuncOp custom = context.resolve(mode == DerivativeMode::Forward
                                      ? primal.getForwardDerivativeAttr()
                                      : primal.getBackwardDerivativeAttr());
  if (!custom || primal.getPrimalSubstituteAttr() ||
      mode == DerivativeMode::ValueAndBackward ||
      custom.getFunctionType() != derivative.getFunctionType())
    return false;
  Builder builder = startBody(derivative);
  auto call = CallOp::create(builder, custom, derivative.getArguments());
  ReturnOp::create(builder, call.getResults());
  return true;
}

/// The arguments of `flat` that have a tangent among `duals`.
static Values getSeeds(FuncOp flat, ArrayRef<Dual> duals) {
  Values seeds;
  for (auto [argument, dual] : llvm::zip(flat.getArguments(), duals))
    if (dual.tangent)
      seeds.push_back(argument);
  return seeds;
}

LogicalResult defineForward(Context &context, FuncOp derivative, FuncOp flat) {
  if (failed(matchForward(flat, derivative)))
    return failure();
  Builder builder = startBody(derivative);
  Differentials differentials = context.getDifferentials(builder, derivative);
  SmallVector<Dual> arguments;
  for (auto [pair, type] :
       llvm::zip(derivative.getArguments(), flat.getArgumentTypes()))
    arguments.push_back(differentials.split(pair, type));

  Values outputs;
  flat.walk([&](ReturnOp exit) {
    for (auto [value, pair] :
         llvm::zip(exit.getValues(), derivative.getResultTypes()))
      if (value.getType() != pair)
        outputs.push_back(value);
  });
  Activity activity(context, Sweep::Forward);
  if (failed(
          activity.analyze(flat.front(), getSeeds(flat, arguments), outputs)))
    return failure();

  return ForwardSweep(context, activity, builder)
      .run(flat.front(), arguments, [&](ArrayRef<Dual> results) {
        Values pairs;
        for (auto [dual, pair] :
             llvm::zip(results, derivative.getResultTypes()))
          pairs.push_back(differentials.join(dual, pair));
        ReturnOp::create(builder, pairs);
      });
}

namespace {

/// A backward derivative is the primal's body, then its mirror.
class BackwardDefinition {
public:
  BackwardDefinition(Context &context, FuncOp derivative,
                     BackwardSignature signature)
      : context(context), derivative(derivative),
        signature(std::move(signature)), builder(startBody(derivative)),
        differentials(context.getDifferentials(builder, derivative)),
        adjoints(builder, context.types) {}

  LogicalResult emitPrimal(FuncOp flat);
  LogicalResult emitMirror();
  FailureOr<Checkpoints> finish(uint64_t tapeBudget);

private:
  Value getArgument(const BackwardParameter &parameter) {
    return derivative.getArgument(parameter.derivative.input.value_or(0));
  }
  void seedAdjoints(const Activity &activity);
  void emitReturn();
  /// An op that nothing replaces, to remember a position.
  Operation *createMarker() {
    return createCounterConstant(builder, 0).getDefiningOp();
  }

  Context &context;
  FuncOp derivative;
  BackwardSignature signature;
  Builder builder;
  Differentials differentials;
  Adjoints adjoints;

  /// The primal's. The tangent of an `inout` input is its result's adjoint.
  SmallVector<Dual> inputs;
  Values results;
  DenseMap<Value, Value> pointers;
  Operation *primalStart = nullptr;
  Operation *mirrorStart = nullptr;
  Mirror mirror;
};

} // namespace

LogicalResult BackwardDefinition::emitPrimal(FuncOp flat) {
  for (const BackwardParameter &parameter : signature)
    if (std::optional<unsigned> input = parameter.primal.input) {
      inputs.push_back(differentials.split(getArgument(parameter),
                                           flat.getArgumentTypes()[*input]));
      suggestValueName(inputs.back().primal,
                       getValueName(getArgument(parameter)));
    }
  primalStart = createMarker();

  Activity activity(context, Sweep::Pointers);
  ForwardSweep sweep(context, activity, builder);
  if (failed(activity.analyze(flat.front(), getSeeds(flat, inputs), {})) ||
      failed(sweep.run(flat.front(), inputs, [&](ArrayRef<Dual> returned) {
        results = llvm::map_to_vector(
            returned, [](const Dual &dual) { return dual.primal; });
      })))
    return failure();
  if (results.size() != flat.getNumResults() ||
      builder.getInsertionBlock()->mightHaveTerminator())
    return emitError(flat.getLoc(),
                     "cannot reverse a function that never returns");
  pointers = sweep.getTangents();
  builder.setLoc(derivative.getLoc());
  mirrorStart = createMarker();
  return success();
}

void BackwardDefinition::seedAdjoints(const Activity &activity) {
  for (const BackwardParameter &parameter : signature) {
    auto [input, result] = parameter.primal;
    if (!parameter.active || !result || !activity.isActive(results[*result]))
      continue;
    Value primal = results[*result];
    adjoints.add(primal,
                 {input ? inputs[*input].tangent
                        : differentials.toTangent(primal.getType(),
                                                  getArgument(parameter))});
  }
}

void BackwardDefinition::emitReturn() {
  builder.setLoc(derivative.getLoc());
  // What no parameter fills is the result of `value_and_bwd_diff`.
  Values returned(derivative.getNumResults(),
                  results.empty() ? Value() : results.front());
  for (const BackwardParameter &parameter : signature) {
    auto [input, result] = parameter.primal;
    if (!input || !parameter.derivative.result)
      continue;
    Value &slot = returned[*parameter.derivative.result];
    Dual dual = inputs[*input];
    if (!parameter.active) {
      slot = result ? results[*result] : dual.primal;
      continue;
    }
    Type type = dual.primal.getType();
    if (!context.types.isPointerLike(type)) {
      Adjoint adjoint = adjoints.take(dual.primal);
      dual.tangent = adjoint ? adjoints.resolve(adjoint, type) : Value();
    }
    slot = differentials.join(dual, getArgument(parameter).getType());
  }
  ReturnOp::create(builder, returned);
}

LogicalResult BackwardDefinition::emitMirror() {
  Values seeds;
  Values outputs;
  for (const BackwardParameter &parameter : signature) {
    auto [input, result] = parameter.primal;
    if (parameter.active && input)
      seeds.push_back(inputs[*input].primal);
    if (parameter.active && result)
      outputs.push_back(results[*result]);
  }
  Activity activity(context, Sweep::Reverse);
  if (failed(activity.analyze(derivative.front(), seeds, outputs)))
    return failure();

  seedAdjoints(activity);
  FailureOr<Mirror> swept =
      ReverseSweep(context, activity, builder, adjoints, std::move(pointers))
          .run({primalStart->getIterator(), mirrorStart->getIterator()});
  if (failed(swept))
    return failure();
  mirror = std::move(*swept);
  emitReturn();
  return success();
}

FailureOr<Checkpoints> BackwardDefinition::finish(uint64_t tapeBudget) {
  // What the mirror does not really use must not cost a checkpoint.
  derivative.walk<WalkOrder::PostOrder, ReverseIterator>([&](Operation *op) {
    if (auto attach = dyn_cast<AttachTangentOp>(op))
      attach.replaceAllUsesWith(attach.getValue());
    if (op != mirrorStart && !op->getNumRegions() && isOpTriviallyDead(op))
      op->erase();
  });
  return placeCheckpoints(context, mirrorStart, mirror, tapeBudget);
}

FailureOr<Checkpoints> defineBackward(Context &context, FuncOp derivative,
                                      FuncOp primal, FuncOp flat,
                                      uint64_t tapeBudget) {
  FailureOr<BackwardSignature> signature = matchBackward(primal, derivative);
  if (failed(signature))
    return failure();
  BackwardDefinition definition(context, derivative, std::move(*signature));
  if (failed(definition.emitPrimal(flat)) || failed(definition.emitMirror()))
    return failure();
  return definition.finish(tapeBudget);
}

} // namespace mlir::slangir::autodiff
