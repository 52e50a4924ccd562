// Gives a backward derivative its body: unpacks the parameters, runs the primal
// and its mirror, and packs the results.

#include "DefineBackward.h"

#include "../Forward/ForwardSweep.h"
#include "../Types/Signature.h"
#include "ShaderDialect/Transforms/Optimize/ValueNames.h"

#include "mlir/IR/Iterators.h"

namespace mlir::slangir::autodiff {

namespace {

/// A backward derivative is the primal's body, then its mirror.
class BackwardDefinition {
public:
  BackwardDefinition(Context &context, FuncOp derivative,
                     BackwardSignature signature)
      : context(context), derivative(derivative),
        signature(std::move(signature)), builder(startBody(derivative)),
        differentials(context.getDifferentials(builder, derivative)),
        adjoints(builder, context.types, context.isInner()) {}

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
  Infinities none;
  ForwardSweep sweep(context, activity, none, builder);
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
  bool continuesSweep = context.continuesSweep(derivative);
  for (const BackwardParameter &parameter : signature) {
    auto [input, result] = parameter.primal;
    if (!parameter.active || !result || !activity.isActive(results[*result]))
      continue;
    Value primal = results[*result];
    Value seed = input ? inputs[*input].tangent
                       : differentials.toTangent(primal.getType(),
                                                 getArgument(parameter));
    adjoints.add(primal,
                 continuesSweep ? Adjoint::unknown(seed) : Adjoint{seed});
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

  Infinities infinities(context, derivative.front(),
                        context.continuesSweep(derivative));
  seedAdjoints(activity);
  FailureOr<Mirror> swept =
      ReverseSweep(context, activity, infinities, builder, adjoints,
                   std::move(pointers))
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
