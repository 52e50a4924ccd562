// Gives a forward derivative its body: unpacks the pairs, runs the sweep, and
// packs the results.

#include "DefineForward.h"

#include "../Analysis/Dataflow.h"
#include "../Types/Signature.h"
#include "ForwardSweep.h"

namespace mlir::slangir::autodiff {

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

  Infinities infinities(context, flat.front(),
                        context.continuesSweep(derivative));
  return ForwardSweep(context, activity, infinities, builder)
      .run(flat.front(), arguments, [&](ArrayRef<Dual> results) {
        Values pairs;
        for (auto [dual, pair] :
             llvm::zip(results, derivative.getResultTypes()))
          pairs.push_back(differentials.join(dual, pair));
        ReturnOp::create(builder, pairs);
      });
}

} // namespace mlir::slangir::autodiff
