// Variables, references, atomics and pointers.

#ifndef SHADERDIALECT_DIALECT_MEMORYOPS_TD
#define SHADERDIALECT_DIALECT_MEMORYOPS_TD

include "ShaderDialect/Dialect/Types.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

class HoldsValue<string ref, string value> : TypesMatchWith<
  "the reference holds the value's type", ref, value,
  "::llvm::cast<::mlir::slangir::RefType>($_self).getValueType()">;

def VarOp : SlangIR_Op<"var"> {
  let summary = "A local variable, undefined each time that this op runs";
  let description = [{
    Its name in the source is a `NameLoc`. What is read from a `no_diff` variable
    carries no derivative.
  }];
  let arguments = (ins UnitAttr:$no_diff);
  let results = (outs Res<RefType, "", [MemAlloc]>:$result);
  let assemblyFormat = "attr-dict `:` qualified(type($result))";
}

def LoadOp : SlangIR_Op<"load", [HoldsValue<"ref", "result">,
    DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]> {
  let summary = "Reads a place; without effects where the memory is read-only";
  let arguments = (ins RefType:$ref);
  let results = (outs SlangIR_Value:$result);
  let assemblyFormat = "$ref attr-dict `:` qualified(type($ref))";
}

def StoreOp : SlangIR_Op<"store", [HoldsValue<"ref", "value">]> {
  let summary = "Writes a place";
  let arguments = (ins SlangIR_Value:$value, Arg<RefType, "", [MemWrite]>:$ref);
  let assemblyFormat = "$value `,` $ref attr-dict `:` qualified(type($ref))";
}

def AccessOp : SlangIR_Op<"access", [Pure]> {
  let summary = "The place of a part of an aggregate";
  let arguments = (ins RefType:$base, DenseI64ArrayAttr:$staticPath,
                       Variadic<SlangIR_Index>:$indices);
  let results = (outs RefType:$result);
  let builders = [OpBuilder<(ins "::mlir::Value":$base, "PathRef":$path)>];
  let extraClassDeclaration = [{
    Path getPath() { return joinPath(getStaticPath(), getIndices()); }
  }];
  let assemblyFormat = [{
    $base `` custom<Path>($staticPath, $indices, type($indices)) attr-dict `:`
    qualified(type($base)) `->` qualified(type($result))
  }];
  let hasVerifier = 1;
  let hasFolder = 1;
}

def AtomicOp : SlangIR_Op<"atomic", [HoldsValue<"ref", "result">]> {
  let summary = "An atomic operation, which gives the place's earlier value";
  let description = [{
    `load` takes no input, `compare_exchange` takes the expected value and then
    the new one, and the others take one. Nothing may use a `store`'s result.
    The source's `Atomic<T>` is plain `T`.
  }];
  let arguments = (ins AtomicKindAttr:$kind,
                       Arg<RefType, "", [MemRead, MemWrite]>:$ref,
                       Variadic<SlangIR_Value>:$inputs);
  let results = (outs SlangIR_Value:$result);
  let assemblyFormat = [{
    `` $kind $ref (`,` $inputs^ `:` type($inputs))? attr-dict `in`
    qualified(type($ref))
  }];
  let hasVerifier = 1;
}

def AddressOfOp : SlangIR_Op<"address_of", [Pure]> {
  let summary = "A pointer to a place";
  let arguments = (ins RefType:$ref);
  let results = (outs PointerType:$result);
  let assemblyFormat = [{
    $ref attr-dict `:` qualified(type($ref)) `->` qualified(type($result))
  }];
}

def DerefOp : SlangIR_Op<"deref", [Pure]> {
  let summary = "The place that a pointer points to, or the one `index` values on";
  let description = [{
    Pointer arithmetic is the `address_of` an indexed `deref`.
  }];
  let arguments = (ins PointerType:$pointer, Optional<SlangIR_Index>:$index);
  let results = (outs RefType:$result);
  let assemblyFormat = [{
    $pointer (`[` $index^ `:` type($index) `]`)? attr-dict `:`
    qualified(type($pointer)) `->` qualified(type($result))
  }];
  let hasFolder = 1;
}

#endif // SHADERDIALECT_DIALECT_MEMORYOPS_TD
