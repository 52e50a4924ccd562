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
    A `detach` that the source did not ask for is marked `unasked`.
  }];
}

def CheckLossesPass : Pass<"slangir-check-losses", "::mlir::ModuleOp"> {
  let summary = "Report the lost derivatives that slangc overlooks";
  let description = [{
    Requires `slangir-detach`, then value form, and calls that are not yet inlined.
    It follows each requested derivative from its arguments and from the custom
    derivatives that load, and gives warning 41022 where an output depends on one
    that went through plain memory, a function that is not differentiable or a
    type that is not `IDifferentiable`.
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
