// The two sweeps of a backward derivative: the primal's code, then its reverse.

#include "Sweeps.h"

#include "../Forward/ForwardSweep.h"

#include "mlir/IR/Iterators.h"

namespace mlir::slangir::autodiff {

FailureOr<Values> Sweeps::emitPrimal(FuncOp flat, ArrayRef<Dual> inputs) {
  primalStart = createMarker(builder);
  Activity activity(context, Sweep::Pointers);
  Infinities none;
  ForwardSweep sweep(context, activity, none, builder);
  Values results;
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
  builder.setLoc(function.getLoc());
  reverseStart = createMarker(builder);
  return results;
}

LogicalResult Sweeps::emitReverse(ValueRange inputs, ArrayRef<Dual> outputs) {
  Activity activity(context, Sweep::Reverse);
  if (failed(activity.analyze(
          function.front(), inputs,
          llvm::map_to_vector(outputs, std::mem_fn(&Dual::primal)))))
    return failure();
  bool continuesSweep = context.continuesSweep(function);
  Infinities infinities(context, function.front(), continuesSweep);
  for (auto [output, gradient] : outputs)
    if (activity.isActive(output))
      adjoints.add(output, continuesSweep ? Adjoint::unknown(gradient)
                                          : Adjoint{gradient});

  FailureOr<Reversal> swept =
      ReverseSweep(context, activity, infinities, builder, adjoints,
                   std::move(pointers))
          .run({primalStart->getIterator(), reverseStart->getIterator()});
  if (failed(swept))
    return failure();
  reversal = std::move(*swept);
  reversal.reverseStart = reverseStart;
  builder.setLoc(function.getLoc());
  return success();
}

Value Sweeps::takeGradient(Value input) {
  Adjoint adjoint = adjoints.take(input);
  return adjoint ? adjoints.resolve(adjoint, input.getType()) : Value();
}

Reversal Sweeps::finish() {
  // A dead op of the reverse sweep would make its operands residuals.
  function.walk<WalkOrder::PostOrder, ReverseIterator>([&](Operation *op) {
    if (auto attach = dyn_cast<AttachTangentOp>(op))
      attach.replaceAllUsesWith(attach.getValue());
    if (isa<CallOp>(op))
      op->removeDiscardableAttr(primalPassAttrName);
    if (op != reverseStart && !op->getNumRegions() && isOpTriviallyDead(op))
      op->erase();
  });
  return std::move(reversal);
}

} // namespace mlir::slangir::autodiff
