// The passes that give a program its definitions for one target.

#ifndef SHADERDIALECT_TRANSFORMS_LINK_PASSES_TD
#define SHADERDIALECT_TRANSFORMS_LINK_PASSES_TD

include "ShaderDialect/Support/Target.td"

def LinkPass : Pass<"slangir-link", "::mlir::ModuleOp"> {
  let summary = "Keep the definitions and the cases that are for one target";
  let description = [{
    Records the target on the module, so that later passes refuse any other. A
    function's variant for the target replaces it, and its other variants go.
    A `target_switch` becomes its most specific case that holds, else its
    default, else a `static_assert` that fails if an entry point reaches it.
    The case `subgroup_full_32` holds if every entry point is known to fill
    subgroups of 32 lanes.
    If all entry points have one stage, `in_stage` becomes a constant.
  }];
  let dependentDialects = ["::mlir::slangir::SlangIRDialect"];
  let options = [
    TargetOption<>,
    ListOption<"capabilities", "capabilities", "std::string",
               "The versions and extensions that hold, such as spirv_1_5">,
  ];
}

def SeparateStagesPass : Pass<"slangir-separate-stages", "::mlir::ModuleOp"> {
  let summary = "Give each stage its own copy of the code that asks for the stage";
  let description = [{
    Requires specialized code. If the entry points have several stages, the
    functions that reach an `in_stage` are copied for each, and it becomes a constant.
  }];
}

def TranslateTargetCodePass : Pass<"slangir-translate-target-code", "::mlir::ModuleOp"> {
  let summary = "Call library routines for target code that is written in C";
  let description = [{
    Requires specialized code. A `target_code` that only calls C math functions and
    CUDA built-ins becomes a call of their definitions in the core library. Any
    other stays, so that it is an error only if the optimizer cannot remove it.
  }];
  let dependentDialects = ["::mlir::slangir::SlangIRDialect"];
}

def EmulateTexturesPass : Pass<"slangir-emulate-textures", "::mlir::ModuleOp"> {
  let summary = "Call library routines for every operation on a texture";
  let description = [{
    Requires `slangir-lower-textures`. A handle is taken for the address of a
    descriptor of `Support/TextureDescriptor.h`. A load, a store or an atomic is
    guarded by `checkIndex`; out of bounds, it gives zero and changes nothing.
  }];
}

def ReplaceIntrinsicsPass : Pass<"slangir-replace-intrinsics", "::mlir::ModuleOp"> {
  let summary = "Call library routines for the intrinsics that a target lacks";
  let description = [{
    Requires value form, with every derivative defined. The intrinsics that the
    target lists as `fallbacks` become calls, and so do the transcendental
    functions of `f64`. Its roots, `lerp`, `smoothstep` and geometry do too if the
    target lacks them. The routines are compiled from the core library and added
    to the module.

    A target without a math library gets routines for all of these on every type,
    and for the remainder of floats. Those that are small are inlined.
  }];
  let options = [
    Option<"precise", "precise", "bool", "false",
           "Treat every operation as precise">
  ];
}

def LowerSmallFloatsPass : Pass<"slangir-lower-small-floats", "::mlir::ModuleOp"> {
  let summary = "Make integers of `bf16` and the 8-bit floats";
  let description = [{
    Requires value form, with every derivative defined. Each of these types
    becomes the unsigned integer of its size. Arithmetic on them runs in `f32`,
    and routines of the core library convert.
  }];
}

#endif // SHADERDIALECT_TRANSFORMS_LINK_PASSES_TD
