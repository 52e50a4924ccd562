// The ops that upstream's spirv dialect lacks. They join that dialect, because
// its verifiers reject the ops of any other.

#ifndef SHADERDIALECT_DIALECT_SPIRVEXTRAS_OPS_TD
#define SHADERDIALECT_DIALECT_SPIRVEXTRAS_OPS_TD

include "mlir/Dialect/SPIRV/IR/SPIRVBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

class Extra_Op<string mnemonic, list<Trait> traits = []>
    : Op<SPIRV_Dialect, "slang." # mnemonic, traits> {
  let cppNamespace = "::mlir::spirv::extras";
}

def InstructionOp : Extra_Op<"instruction", [AttrSizedOperandSegments]> {
  let summary = "Any instruction, by name";
  let description = [{
    The name is a core instruction's without `Op`, or `GL.` and one of
    GLSL.std.450. The literal words stand between the two groups of operands.

    ```mlir
    %texel = spirv.slang.instruction "ImageFetch"(%image, %at : !Image, i32)
      literals [2] (%level : i32) -> vector<4xf32>
    ```
  }];
  let arguments = (ins StrAttr:$instruction, Variadic<SPIRV_Type>:$leading,
                       OptionalAttr<DenseI32ArrayAttr>:$literals,
                       Variadic<SPIRV_Type>:$trailing);
  let results = (outs Optional<SPIRV_Type>:$result);
  let assemblyFormat = [{
    $instruction `(` ($leading^ `:` type($leading))? `)` (`literals` $literals^)?
    (` ` `(` $trailing^ `:` type($trailing) `)`)? (`->` type($result)^)? attr-dict
  }];
  let hasVerifier = 1;
}

def IdOp : Extra_Op<"id"> {
  let summary = "A new id, for `spirv.slang.words` to define";
  let description = [{
    Its type only matters if other ops use it.
  }];
  let results = (outs SPIRV_Type:$result);
  let assemblyFormat = "attr-dict `:` type($result)";
}

def WordsOp : Extra_Op<"words"> {
  let summary = "An instruction of any section, with all its operands spelled out";
  let description = [{
    The name lacks its `Op`, or is a decimal opcode. In the layout, `unit` is the
    next of the `ids`, an `i32` or a string is a literal, a `ui32` is the id of that
    constant, and a type or a symbol is its id. The serializer puts it in its
    section. It merges equal types and constants, unless they are `distinct`.

    ```mlir
    %four = spirv.slang.id : i32
    spirv.slang.words "Constant" [i32, unit, 4 : i32] (%four : i32)
    ```
  }];
  let arguments = (ins StrAttr:$instruction, ArrayAttr:$layout,
                       Variadic<SPIRV_Type>:$ids, UnitAttr:$distinct);
  let assemblyFormat =
    "$instruction $layout (` ` `(` $ids^ `:` type($ids) `)`)? attr-dict";
  let hasVerifier = 1;
}

def EndedOp : Extra_Op<"ended", [Terminator]> {
  let summary = "Closes a block that a `spirv.slang.words` has terminated";
  let assemblyFormat = "attr-dict";
}

def CompositeConstantOp : Extra_Op<"constant", [Pure]> {
  let summary = "A constant of any composite type";
  let description = [{
    The value is an array with a constant for each element, or `unit` where all
    of it is zero.

    ```mlir
    %pair = spirv.slang.constant [1.0 : f32, unit]
      -> !spirv.struct<(f32, vector<2xf32>)>
    ```
  }];
  let arguments = (ins AnyAttrOf<[ArrayAttr, UnitAttr]>:$value);
  let results = (outs SPIRV_Composite:$result);
  let assemblyFormat = "$value `->` type($result) attr-dict";
  let hasVerifier = 1;
}

class LoopExit_Op<string mnemonic> : Extra_Op<mnemonic, [Terminator]> {
  let arguments = (ins Variadic<SPIRV_Type>:$values);
  let extraClassDeclaration = [{
    /// The block that this op branches to, or null outside a loop.
    ::mlir::Block *getTarget();
  }];
  let assemblyFormat = "attr-dict ($values^ `:` type($values))?";
  let hasVerifier = 1;
}

def BreakOp : LoopExit_Op<"break"> {
  let summary = "Branches from a nested region to its loop's merge block";
}

def ContinueOp : LoopExit_Op<"continue"> {
  let summary = "Branches from a nested region to its loop's continue block";
}

def TerminatorOp : Extra_Op<"terminator", [Terminator]> {
  let summary = "An instruction without operands that ends the invocation";
  let description = [{
    ```mlir
    spirv.slang.terminator "TerminateRayKHR"
    ```
  }];
  let arguments = (ins StrAttr:$instruction);
  let assemblyFormat = "$instruction attr-dict";
  let hasVerifier = 1;
}

def PrintfOp : Extra_Op<"printf"> {
  let summary = "NonSemantic.DebugPrintf's only instruction";
  let arguments = (ins StrAttr:$format, Variadic<SPIRV_Type>:$values);
  let assemblyFormat = "$format attr-dict (`,` $values^ `:` type($values))?";
}

def StructNamesOp : Extra_Op<"struct_names"> {
  let summary = "The names of a struct type and of its members";
  let arguments = (ins StrAttr:$name, StrArrayAttr:$members,
                       TypeAttrOf<SPIRV_AnyStruct>:$type);
  let assemblyFormat = "$name $members attr-dict `:` $type";
  let hasVerifier = 1;
}

def LocalSizeOp : Extra_Op<"local_size"> {
  let summary = "The `LocalSizeId` execution mode";
  let description = [{
    Each size is an integer, or the symbol of a specialization constant.
  }];
  let arguments = (ins FlatSymbolRefAttr:$function,
                       ConfinedAttr<ArrayAttr, [ArrayCount<3>]>:$sizes);
  let assemblyFormat = "$function $sizes attr-dict";
}

def ExtendedModeOp : Extra_Op<"execution_mode"> {
  let summary = "An execution mode of an extension that upstream lacks";
  let description = [{
    The mode brings its own extension and capability.

    ```mlir
    spirv.slang.execution_mode @main "MaximallyReconvergesKHR"
    ```
  }];
  let arguments = (ins FlatSymbolRefAttr:$function, StrAttr:$mode);
  let assemblyFormat = "$function $mode attr-dict";
}

#endif // SHADERDIALECT_DIALECT_SPIRVEXTRAS_OPS_TD
