// Gives a backward derivative its body: unpacks the parameters, runs both
// sweeps, and packs the results.

#include "DefineBackward.h"

#include "../Types/Signature.h"
#include "ShaderDialect/Transforms/Optimize/ValueNames.h"
#include "Sweeps.h"

namespace mlir::slangir::autodiff {

FailureOr<Reversal> defineBackward(Context &context, FuncOp derivative,
                                   FuncOp primal, FuncOp flat) {
  FailureOr<BackwardSignature> signature = matchBackward(primal, derivative);
  if (failed(signature))
    return failure();
  Builder builder = startBody(derivative);
  Differentials differentials = context.getDifferentials(builder, derivative);
  Sweeps sweeps(context, derivative, builder);
  auto getArgument = [&](const BackwardParameter &parameter) {
    return derivative.getArgument(parameter.derivative.input.value_or(0));
  };

  // The tangent of an `inout` input is its result's gradient.
  SmallVector<Dual> inputs;
  for (const BackwardParameter &parameter : *signature)
    if (std::optional<unsigned> input = parameter.primal.input) {
      inputs.push_back(differentials.split(getArgument(parameter),
                                           flat.getArgumentTypes()[*input]));
      suggestValueName(inputs.back().primal,
                       getValueName(getArgument(parameter)));
    }
  FailureOr<Values> results = sweeps.emitPrimal(flat, inputs);
  if (failed(results))
    return failure();

  Values activeInputs;
  SmallVector<Dual> outputs;
  for (const BackwardParameter &parameter : *signature) {
    auto [input, result] = parameter.primal;
    if (parameter.active && input)
      activeInputs.push_back(inputs[*input].primal);
    if (!parameter.active || !result)
      continue;
    Value output = (*results)[*result];
    outputs.push_back(
        {output, input ? inputs[*input].tangent
                       : differentials.toTangent(output.getType(),
                                                 getArgument(parameter))});
  }
  if (failed(sweeps.emitReverse(activeInputs, outputs)))
    return failure();

  // What no parameter fills is the result of `value_and_bwd_diff`.
  Values returned(derivative.getNumResults(),
                  results->empty() ? Value() : results->front());
  for (const BackwardParameter &parameter : *signature) {
    auto [input, result] = parameter.primal;
    if (!input || !parameter.derivative.result)
      continue;
    Value &slot = returned[*parameter.derivative.result];
    Dual dual = inputs[*input];
    if (!parameter.active) {
      slot = result ? (*results)[*result] : dual.primal;
      continue;
    }
    if (!context.types.isPointerLike(dual.primal.getType()))
      dual.tangent = sweeps.takeGradient(dual.primal);
    slot = differentials.join(dual, getArgument(parameter).getType());
  }
  ReturnOp::create(builder, returned);
  return sweeps.finish();
}

} // namespace mlir::slangir::autodiff
