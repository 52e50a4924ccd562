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

def TargetCodeOp : SlangIR_Op<"target_code",
    [DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]> {
  let summary = "An expression in the target's language, from `__intrinsic_asm`";
  let description = [{
    `$0` stands for the first input, `$*0` for it and all that follow, `$T0` for
    its type, `$S0` for its scalar type, `$N0` for its number of elements, and
    `$TR` for the result's type. A bare name is a function to call with all the
    inputs. The code may do anything, unless it is `pure`.
  }];
  let arguments = (ins StrAttr:$text, Variadic<AnyType>:$inputs, UnitAttr:$pure);
  let results = (outs Variadic<SlangIR_Value>:$results);
  let assemblyFormat =
    "$text `(` $inputs `)` attr-dict `:` functional-type($inputs, $results)";
}

#endif // SHADERDIALECT_DIALECT_TARGETOPS_TD
