// Reading, writing and measuring textures.
//
// The last component of an arrayed texture's coordinate or size is the layer. A
// combined texture takes no sampler. An offset is a signed vector of texels. A
// `status` says, to `CheckAccessFullyMapped`, whether the texels were resident.

#ifndef SHADERDIALECT_DIALECT_TEXTUREOPS_TD
#define SHADERDIALECT_DIALECT_TEXTUREOPS_TD

include "ShaderDialect/Dialect/Types.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

class TextureOp<string mnemonic, list<string> operands, list<Trait> traits = []>
    : SlangIR_Op<mnemonic, traits> {
  // Each operand after the texture is printed with its name.
  let assemblyFormat = "$texture " # !interleave(operands, " ") #
    " attr-dict `:` functional-type(operands, results)";
}

class Named<string name> { string text = "`" # name # "` $" # name; }
class Maybe<string name> { string text = "(`" # name # "` $" # name # "^)?"; }

defvar Effects = DeclareOpInterfaceMethods<MemoryEffectsOpInterface>;

def TextureSampleOp : TextureOp<"texture_sample",
    [Maybe<"sampler">.text, Named<"coordinate">.text, Maybe<"reference">.text,
     Maybe<"bias">.text, Maybe<"level">.text, Maybe<"ddx">.text,
     Maybe<"ddy">.text, Maybe<"offset">.text, Maybe<"min_level">.text],
    [AttrSizedOperandSegments, NoMemoryEffect]> {
  let summary = "Filters a texture";
  let description = [{
    With a `reference`, it compares depths and gives an `f32`. Without a `level`
    or the two gradients, it takes derivatives of the coordinate, so it must not
    cross divergent control flow.

    ```mlir
    %color = slangir.texture_sample %albedo sampler %linear coordinate %uv
      : (!Texture2D, !slangir.sampler<>, !float2v) -> !float4v
    ```
  }];
  let arguments = (ins
    TextureType:$texture, Optional<SamplerType>:$sampler,
    SlangIR_Numeric:$coordinate, Optional<F32>:$reference, Optional<F32>:$bias,
    Optional<F32>:$level, Optional<SlangIR_Numeric>:$ddx,
    Optional<SlangIR_Numeric>:$ddy, Optional<SlangIR_Integral>:$offset,
    Optional<F32>:$min_level);
  let results = (outs SlangIR_Numeric:$result, Optional<UI32>:$status);
  let extraClassDeclaration = [{
    bool hasImplicitLevel() { return !getLevel() && !getDdx(); }
  }];
  let hasVerifier = 1;
}

def TextureGatherOp : TextureOp<"texture_gather",
    [Maybe<"sampler">.text, Named<"coordinate">.text, Maybe<"reference">.text,
     Maybe<"offset">.text],
    [AttrSizedOperandSegments, Pure]> {
  let summary = "One component of each of the four texels that a filter would read";
  let description = [{
    With a `reference`, it gives the four comparisons. The offset need not be
    constant.
  }];
  let arguments = (ins
    TextureType:$texture, Optional<SamplerType>:$sampler,
    SlangIR_Numeric:$coordinate, Optional<F32>:$reference,
    Optional<SlangIR_Integral>:$offset,
    DefaultValuedOptionalAttr<I32Attr, "0">:$component);
  let results = (outs VecType:$result, Optional<UI32>:$status);
  let hasVerifier = 1;
}

def TextureLevelOp : TextureOp<"texture_level",
    [Maybe<"sampler">.text, Named<"coordinate">.text], [NoMemoryEffect]> {
  let summary = "The level of detail that sampling would choose";
  let description = [{
    The coordinate has no layer. Like a sample without a level, it must not cross
    divergent control flow.
  }];
  let arguments = (ins TextureType:$texture, Optional<SamplerType>:$sampler,
                       SlangIR_Numeric:$coordinate, UnitAttr:$unclamped);
  let results = (outs F32:$result);
  let hasVerifier = 1;
}

def TextureLoadOp : TextureOp<"texture_load",
    [Maybe<"coordinate">.text, Maybe<"level">.text, Maybe<"sample">.text],
    [AttrSizedOperandSegments, Effects]> {
  let summary = "Reads one texel";
  let description = [{
    All the operands are signed. A subpass input takes no coordinate, a
    multisampled texture takes a `sample`, and one with levels takes a `level`.
  }];
  let arguments = (ins TextureType:$texture,
                       Optional<SlangIR_Integral>:$coordinate,
                       Optional<SI32>:$level, Optional<SI32>:$sample);
  let results = (outs SlangIR_Numeric:$result, Optional<UI32>:$status);
  let hasVerifier = 1;
}

def TextureStoreOp : TextureOp<"texture_store",
    [Named<"coordinate">.text, Maybe<"sample">.text, Named<"value">.text],
    [MemoryEffects<[MemWrite]>]> {
  let summary = "Writes one texel";
  let arguments = (ins TextureType:$texture, SlangIR_Integral:$coordinate,
                       Optional<SI32>:$sample, SlangIR_Numeric:$value);
  let hasVerifier = 1;
}

def TexelRefOp : TextureOp<"texel_ref",
    [Named<"coordinate">.text, Maybe<"sample">.text], [Pure]> {
  let summary = "The place of a texel of a writable texture";
  let description = [{
    In the legal form, only `atomic` uses it.
  }];
  let arguments = (ins TextureType:$texture, SlangIR_Integral:$coordinate,
                       Optional<SI32>:$sample);
  let results = (outs RefType:$result);
  let hasVerifier = 1;
}

def TextureSizeOp : TextureOp<"texture_size", [Maybe<"level">.text], [Pure]> {
  let summary = "A texture's size in texels, as an unsigned scalar or vector";
  let description = [{
    A texture with levels takes a `level`. A cube has a width and a height.
  }];
  let arguments = (ins TextureType:$texture, Optional<SI32>:$level);
  let results = (outs SlangIR_Integral:$result);
}

def TextureCountOp : TextureOp<"texture_count", [], [Pure]> {
  let summary = "The number of samples if a texture is multisampled, else of levels";
  let arguments = (ins TextureType:$texture);
  let results = (outs UI32:$result);
}

#endif // SHADERDIALECT_DIALECT_TEXTUREOPS_TD
