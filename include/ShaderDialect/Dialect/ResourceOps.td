// Buffers, and output to the host.

#ifndef SHADERDIALECT_DIALECT_RESOURCEOPS_TD
#define SHADERDIALECT_DIALECT_RESOURCEOPS_TD

include "ShaderDialect/Dialect/Types.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def BufferRefOp : SlangIR_Op<"buffer_ref", [Pure]> {
  let summary = "A place within a buffer";
  let description = [{
    The index counts a structured buffer's elements. In a byte-address buffer it
    counts bytes, and the place may have any type, in scalar layout. A constant
    buffer or parameter block takes no index.

    ```mlir
    %r = slangir.buffer_ref %b[%i : ui32]
      : !slangir.buffer<structured read f32> -> !slangir.ref<f32>
    ```
  }];
  let arguments = (ins BufferType:$buffer, Optional<SlangIR_Index>:$index);
  let results = (outs RefType:$result);
  let assemblyFormat = [{
    $buffer (`[` $index^ `:` type($index) `]`)? attr-dict `:`
    qualified(type($buffer)) `->` qualified(type($result))
  }];
  let hasVerifier = 1;
}

def BufferLengthOp : SlangIR_Op<"buffer_length", [Pure]> {
  let summary = "A buffer's number of elements, and the bytes between two of them";
  let arguments = (ins BufferType:$buffer);
  let results = (outs UI32:$count, UI32:$stride);
  let assemblyFormat = "$buffer attr-dict `:` qualified(type($buffer))";
}

def NonUniformOp : SlangIR_Op<"non_uniform", [Pure, SameOperandsAndResultType]> {
  let summary = "Marks an index into an array of resources as divergent";
  let arguments = (ins SlangIR_Value:$input);
  let results = (outs SlangIR_Value:$result);
  let assemblyFormat = "$input attr-dict `:` type($result)";
}

def PrintfOp : SlangIR_Op<"printf", [MemoryEffects<[MemWrite]>]> {
  let summary = "Prints through the debug layer";
  let arguments = (ins StrAttr:$format, Variadic<SlangIR_Value>:$values);
  let assemblyFormat = "$format attr-dict (`,` $values^ `:` type($values))?";
}

def AbortOp : SlangIR_Op<"abort", [MemoryEffects<[MemRead, MemWrite]>]> {
  let summary = "Stops the device, and gives the host a message as `printf` does";
  let arguments = (ins StrAttr:$format, Variadic<SlangIR_Value>:$values);
  let assemblyFormat = "$format attr-dict (`,` $values^ `:` type($values))?";
}

#endif // SHADERDIALECT_DIALECT_RESOURCEOPS_TD
