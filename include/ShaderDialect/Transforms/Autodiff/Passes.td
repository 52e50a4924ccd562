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

def IsolateContextsPass : Pass<"slangir-isolate-contexts", "::mlir::ModuleOp"> {
  let summary = "Give each context type a private copy of its function";
  let description = [{
    Requires specialized functions. Kernels that are compiled apart must agree on a
    context's fields. Those follow from the optimized function, and inlining depends
    on what else calls its callees; nothing else calls the copies.
  }];
}

defvar checkpointOptions = [
  Option<"tapeBudget", "tape-budget", "unsigned", "2048",
         "Per-thread bytes for the tapes of one backward derivative">,
  Option<"reportCheckpoints", "report-checkpoints", "bool", "false",
         "Emit a remark for each value that a backward derivative stores">
];

def DifferentiatePass : Pass<"slangir-differentiate", "::mlir::ModuleOp"> {
  let summary = "Define each declaration that has a `derivative` attribute";
  let description = [{
    Requires `slangir-detach`, then value form. The definitions are ordinary
    functions, so a derivative of any order in either mode is one more step. Each
    context type becomes a struct.

    With `defer-checkpoints`, a backward derivative is left with `slangir.save` and
    `slangir.restore` for `slangir-checkpoint`, unless this pass needs it finished:
    because another derivative reaches it, or because it defines a context.
  }];
  let options = checkpointOptions # [
    Option<"deferCheckpoints", "defer-checkpoints", "bool", "false",
           "Leave checkpointing to slangir-checkpoint">
  ];
}

def CheckpointPass : Pass<"slangir-checkpoint", "::mlir::ModuleOp"> {
  let summary = "Store each residual, or compute it again";
  let description = [{
    Replaces `slangir.save` and `slangir.restore` with results of branches, tapes,
    snapshots and copies of the primal's code. `docs/autodiff.md` explains the
    choices.
  }];
  let options = checkpointOptions;
}

#endif // SHADERDIALECT_TRANSFORMS_AUTODIFF_PASSES_TD
