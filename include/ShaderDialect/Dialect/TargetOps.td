// Code that depends on the target.

#ifndef SHADERDIALECT_DIALECT_TARGETOPS_TD
#define SHADERDIALECT_DIALECT_TARGETOPS_TD

include "ShaderDialect/Dialect/Types.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def TargetSwitchOp : SlangIR_Op<"target_switch",
    [RecursiveMemoryEffects, NoRegionArguments]> {
  let summary = "Regions of which linking keeps the one for the target";
  let description = [{
    `targets` has a name for each region: `spirv`, `hlsl`, `glsl`, `default`, or
    one that is never chosen.
  }];
  let arguments = (ins StrArrayAttr:$targets);
  let regions = (region VariadicRegion<SizedRegion<1>>:$cases);
  let assemblyFormat = "$targets attr-dict-with-keyword $cases";
  let hasVerifier = 1;
}

def TargetCodeOp : SlangIR_Op<"target_code"> {
  let summary = "An expression in the target's language, from `__intrinsic_asm`";
  let description = [{
    `$0` stands for the first input. Text without any `$` names a function to
    call with all of them.
  }];
  let arguments = (ins StrAttr:$text, Variadic<AnyType>:$inputs);
  let results = (outs Variadic<SlangIR_Value>:$results);
  let assemblyFormat =
    "$text `(` $inputs `)` attr-dict `:` functional-type($inputs, $results)";
}

#endif // SHADERDIALECT_DIALECT_TARGETOPS_TD
