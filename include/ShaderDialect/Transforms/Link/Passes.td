// The pass that chooses among the definitions for several targets.

#ifndef SHADERDIALECT_TRANSFORMS_LINK_PASSES_TD
#define SHADERDIALECT_TRANSFORMS_LINK_PASSES_TD

include "ShaderDialect/Support/Target.td"

def LinkPass : Pass<"slangir-link", "::mlir::ModuleOp"> {
  let summary = "Keep the definitions and the cases that are for one target";
  let description = [{
    A function's variant for the target replaces it, and its other variants go.
    A `target_switch` becomes its most specific case that holds, else its
    default, else a `static_assert` that fails if an entry point reaches it.
  }];
  let options = [
    TargetOption<"SPIRV", ["SPIRV", "HLSL", "GLSL"]>,
    ListOption<"capabilities", "capabilities", "std::string",
               "The versions and extensions that hold, such as spirv_1_5">,
  ];
}

#endif // SHADERDIALECT_TRANSFORMS_LINK_PASSES_TD
