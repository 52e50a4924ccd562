// The passes that report faults in a program.

#ifndef SHADERDIALECT_TRANSFORMS_DIAGNOSE_PASSES_TD
#define SHADERDIALECT_TRANSFORMS_DIAGNOSE_PASSES_TD

include "ShaderDialect/Support/Target.td"

def CheckInitializationPass
    : Pass<"slangir-check-initialization", "::mlir::ModuleOp"> {
  let summary = "Warn where a variable is read that nothing can have written";
  let description = [{
    It also warns where a function returns without writing an `out` parameter. A
    write on some path, or to some part, is enough.
  }];
}

def CheckReturnsPass : Pass<"slangir-check-returns", "::mlir::ModuleOp"> {
  let summary = "Report the functions that may end without their result";
  let options = [
    Option<"required", "required", "bool", "false",
           "Report errors, for a target that cannot express such a function">
  ];
}

def CheckDerivativesPass
    : Pass<"slangir-check-derivatives", "::mlir::ModuleOp"> {
  let summary = "Report where a differentiable function loses a derivative";
  let description = [{
    Requires imported IR. A derivative is lost where it is stored in a place that
    has none, and where it enters a function that is not differentiable and whose
    result needs one. `detach` and `no_diff` say that the loss is meant.
  }];
}

def CheckInterfaceValuesPass
    : Pass<"slangir-check-interface-values", "::mlir::ModuleOp"> {
  let summary = "Report interface variables that are used before they are assigned";
  let description = [{
    Requires a specialized module that still has its existentials, so that
    branches on generic arguments are gone.
  }];
}

def CheckRecursionPass : Pass<"slangir-check-recursion", "::mlir::ModuleOp"> {
  let summary = "Report the functions that call themselves";
  let description = [{
    Requires a specialized module, since a generic may call itself with other
    arguments.
  }];
}

def CheckCapabilitiesPass
    : Pass<"slangir-check-capabilities", "::mlir::ModuleOp"> {
  let summary = "Report the functions whose `[require]` does not hold";
  let description = [{
    Requires a specialized module. A function that an entry point reaches must
    allow the target and the stage, and need no later shader model than a caller
    declares. Needing a later one than the profile is a warning.
  }];
  let dependentDialects = ["::mlir::slangir::SlangIRDialect"];
  let options = [TargetOption<>, ShaderModelOption<>];
}

def CheckSpreadMatricesPass
    : Pass<"slangir-check-spread-matrices", "::mlir::ModuleOp"> {
  let summary = "Report a `CoopMat` that is spread over lanes and used as bytes";
  let description = [{
    Requires a specialized module. A thread holds only its share of such a matrix,
    so that cannot be in memory that threads share, or be reinterpreted.
  }];
}

def CheckAssertionsPass : Pass<"slangir-check-assertions", "::mlir::ModuleOp"> {
  let summary = "Decide the static assertions that waited for inlining";
  let description = [{
    It erases those that hold, and reports the rest.
  }];
}

#endif // SHADERDIALECT_TRANSFORMS_DIAGNOSE_PASSES_TD
