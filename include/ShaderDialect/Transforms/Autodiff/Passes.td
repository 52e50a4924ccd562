// The passes that define derivatives.

#ifndef SHADERDIALECT_TRANSFORMS_AUTODIFF_PASSES_TD
#define SHADERDIALECT_TRANSFORMS_AUTODIFF_PASSES_TD

include "mlir/Pass/PassBase.td"

def DetachPass : Pass<"slangir-detach", "::mlir::ModuleOp"> {
  let summary = "Make a `detach` of every place that drops a derivative";
  let description = [{
    Requires specialized functions that are not yet in value form. In those that
    are differentiable, it detaches what is read from a `no_diff` parameter,
    variable or field, a `no_diff` result, and what a call gives that derivatives
    do not pass through. Afterwards, optimization cannot change a derivative.
  }];
}

def DifferentiatePass : Pass<"slangir-differentiate", "::mlir::ModuleOp"> {
  let summary = "Define each declaration that has a `derivative` attribute";
  let description = [{
    Requires `slangir-detach`, then value form. The definitions are ordinary
    functions, so a derivative of any order in either mode is one more step.
    `docs/autodiff.md` explains what reverse mode stores.
  }];
  let options = [
    Option<"tapeBudget", "tape-budget", "unsigned", "2048",
           "Per-thread bytes for the tapes of one backward derivative">,
    Option<"reportCheckpoints", "report-checkpoints", "bool", "false",
           "Emit a remark for each value that a backward derivative stores">
  ];
}

#endif // SHADERDIALECT_TRANSFORMS_AUTODIFF_PASSES_TD
