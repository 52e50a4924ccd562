// The passes that take functions to value form, optimize them, and take them back.

#ifndef SHADERDIALECT_TRANSFORMS_OPTIMIZE_PASSES_TD
#define SHADERDIALECT_TRANSFORMS_OPTIMIZE_PASSES_TD

include "mlir/Pass/PassBase.td"

def PromotePass : Pass<"slangir-promote", "::mlir::ModuleOp"> {
  let summary = "Turn variables and reference parameters into values";
  let description = [{
    Requires specialized functions. Afterwards each has `value_form`, and a `var`
    remains only where its address is taken. A call that shares memory with its
    callee is inlined first, so that it keeps reference semantics.
  }];
}

def OptimizePass : Pass<"slangir-optimize", "::mlir::ModuleOp"> {
  let summary = "Inline, simplify and unroll, callees first";
  let description = [{
    Requires value form. While the module declares a derivative that is not yet
    defined, calls to functions with derivative rules stay. Once it does not, the
    rules and every `detach` go. Dead functions are erased, and a scalar or vector
    `static` that only entry points use becomes a value.
  }];
  let options = [
    Option<"requiredOnly", "required-only", "bool", "false",
           "Inline and unroll only what the source or the targets require">,
    Option<"keepFunctions", "keep-functions", "bool", "false",
           "Of the optional calls, inline only the tiny and those that pass arrays">,
    Option<"forAutodiff", "for-autodiff", "bool", "false",
           "Optimize only what the undefined derivatives are made from">,
    Option<"thorough", "thorough", "bool", "false",
           "Inline and unroll more, because no driver will">
  ];
}

def SimplifyPass : Pass<"slangir-simplify", "::mlir::ModuleOp"> {
  let summary = "Fold, merge equal ops, split aggregates and remove dead code";
  let options = [
    Option<"dropUnused", "drop-unused", "bool", "false",
           "Also erase unused functions and globals, shader parameters included">
  ];
}

def StructurePass : Pass<"slangir-structure", "::mlir::ModuleOp"> {
  let summary = "Remove every early exit, as reverse mode requires";
  let description = [{
    Afterwards each region of an `if` or `switch` yields, and each loop is left
    only by a test of integers and Booleans at its top.
  }];
}

def LowerExitsPass : Pass<"slangir-lower-exits", "::mlir::ModuleOp"> {
  let summary = "Replace the exits that the targets lack";
  let description = [{
    Afterwards a `break` or `continue` names its innermost loop, and no `break`
    crosses a `switch`.
  }];
}

def SettleFlagsPass : Pass<"slangir-settle-flags", "::mlir::ModuleOp"> {
  let summary = "Run a loop without the selects that only its first iteration needs";
  let description = [{
    Requires value form. If a loop carries Booleans that every iteration sets to true,
    and they control many selects, a copy of it runs until they are true. The loop
    itself then takes them to be so, which leaves work for `slangir-simplify`. A loop
    with inner loops, writes or wave operations is left alone.
  }];
}

def ReduceAtomicsPass : Pass<"slangir-reduce-atomics", "::mlir::ModuleOp"> {
  let summary = "Sum float atomics across a subgroup whose lanes share an address";
  let description = [{
    Requires `slangir-lower-stage-io` and value form. It applies to the `f32` additions
    of a compute entry point, to a buffer that the entry point uses for nothing else.
    Adding zero is skipped. Lanes that count down through a loop with such additions
    are made to do so in step.

    With a `group-size`, additions to neighbouring places are summed together by
    exchanges between lanes, and each lane makes one of the atomics. Short loops
    of additions are unrolled for that, and additions move out of branches to join
    their neighbours.
  }];
  let options = [
    Option<"groupSize", "group-size", "unsigned", "0",
           "The lanes that exchange values, up to 32; 0 uses no exchanges">,
    Option<"isGroupWhole", "whole-groups", "bool", "false",
           "A subgroup is that many threads, in order, and reconverges">,
    Option<"sumsRuns", "runs", "bool", "false",
           "Also sum each run of neighbouring lanes that share an address">
  ];
}

def MaterializePass : Pass<"slangir-materialize", "::mlir::ModuleOp"> {
  let summary = "Put aggregates back in variables, and update them in place";
  let description = [{
    Includes `slangir-lower-exits`. Afterwards functions have reference
    parameters and at most one result. An `insert` remains only on a vector or
    matrix, and a dynamic index only directly on a vector. A constant that is
    indexed dynamically is a private global with a `value`.
  }];
}

#endif // SHADERDIALECT_TRANSFORMS_OPTIMIZE_PASSES_TD
