// Code that depends on the target or on the stage.

#ifndef SHADERDIALECT_DIALECT_TARGETOPS_TD
#define SHADERDIALECT_DIALECT_TARGETOPS_TD

include "ShaderDialect/Dialect/Types.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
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
    inputs, and `.name` is a method of the first. The code may do anything, unless it is `pure`.
  }];
  let arguments = (ins StrAttr:$text, Variadic<AnyType>:$inputs, UnitAttr:$pure);
  let results = (outs Variadic<SlangIR_Value>:$results);
  let assemblyFormat =
    "$text `(` $inputs `)` attr-dict `:` functional-type($inputs, $results)";
}

def PreludeOp : SlangIR_Op<"prelude", [MemoryEffects<[MemWrite]>]> {
  let summary = "Text that a file needs once, before its functions";
  let description = [{
    With `extension`, the text names an extension of GLSL. If there are inputs,
    `$T0` stands for the type of the first.
  }];
  let arguments = (ins StrAttr:$text, Variadic<SlangIR_Value>:$inputs,
                       UnitAttr:$extension);
  let assemblyFormat = "$text attr-dict (`,` $inputs^ `:` type($inputs))?";
}

def AssemblyOp : SlangIR_Op<"spirv_asm",
    [DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]> {
  let summary = "Instructions of SPIR-V, from `spirv_asm`";
  let description = [{
    An operand names a type by an input of that type, so that the passes which
    change types need not know this op. It may do anything, unless its
    instructions only compute the result from values.

    ```mlir
    %sum = slangir.spirv_asm [#slangir.instruction<"IAdd" :
      <type>, <result>, <input>, <input 1>>] (%a, %b) : (si32, si32) -> si32
    ```
  }];
  let arguments = (ins
    TypedArrayAttrBase<AssemblyInstructionAttr, "instructions">:$instructions,
    Variadic<SlangIR_ValueOrRef>:$inputs);
  let results = (outs Optional<SlangIR_Value>:$result);
  let assemblyFormat = [{
    $instructions ` ` `(` $inputs `)` attr-dict `:` functional-type($inputs, results)
  }];
  let hasVerifier = 1;
}

def InStageOp : SlangIR_Op<"in_stage", [Pure]> {
  let summary = "Whether the entry point has one of these stages";
  let description = [{
    The names are those of `[require]`. A `__stage_switch` is `if`s on this op.
  }];
  let arguments = (ins StrArrayAttr:$stages);
  let results = (outs I1:$result);
  let assemblyFormat = "$stages attr-dict";
}

#endif // SHADERDIALECT_DIALECT_TARGETOPS_TD
