// Building and taking apart vectors, matrices, arrays, structs and packs.

#ifndef SHADERDIALECT_DIALECT_AGGREGATEOPS_TD
#define SHADERDIALECT_DIALECT_AGGREGATEOPS_TD

include "ShaderDialect/Dialect/Interfaces.td"
include "ShaderDialect/Dialect/Types.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def ConstructOp : SlangIR_Op<"construct", [LinearOpInterface, Pure]> {
  let summary = "Makes an aggregate from one operand for each element";
  let arguments = (ins Variadic<SlangIR_Value>:$elements);
  let results = (outs SlangIR_Value:$result);
  let assemblyFormat = [{
    `(` $elements `)` attr-dict `:` functional-type($elements, $result)
  }];
  let hasVerifier = 1;
  let hasFolder = 1;
}

def SplatOp : SlangIR_Op<"splat", [LinearOpInterface, Pure]> {
  let summary = "Fills a vector or matrix with a scalar, or an array with an element";
  let arguments = (ins SlangIR_Value:$input);
  let results = (outs SlangIR_Value:$result);
  let assemblyFormat = "$input attr-dict `:` type($input) `to` type($result)";
  let hasVerifier = 1;
  let hasFolder = 1;
}

def ExtractOp : SlangIR_Op<"extract", [LinearOpInterface, Pure]> {
  let summary = "The part of an aggregate at a path";
  let description = [{
    A path mixes constant and dynamic indices; `Path.h` handles it as one list.
    An index out of range gives an arbitrary value.

    ```mlir
    %x = slangir.extract %rope[0, %i : si32, 1] : !Rope -> f32
    ```
  }];
  let arguments = (ins SlangIR_Value:$aggregate, DenseI64ArrayAttr:$staticPath,
                       Variadic<SlangIR_Index>:$indices);
  let results = (outs SlangIR_Value:$result);
  let builders = [OpBuilder<(ins "::mlir::Value":$aggregate, "PathRef":$path)>];
  let extraClassDeclaration = [{
    Path getPath() { return joinPath(getStaticPath(), getIndices()); }
  }];
  let assemblyFormat = [{
    $aggregate `` custom<Path>($staticPath, $indices, type($indices)) attr-dict
    `:` type($aggregate) `->` type($result)
  }];
  let hasVerifier = 1;
  let hasFolder = 1;
}

def InsertOp : SlangIR_Op<"insert",
    [LinearOpInterface, Pure, AllTypesMatch<["aggregate", "result"]>]> {
  let summary = "An aggregate with the part at a path replaced";
  let arguments = (ins SlangIR_Value:$value, SlangIR_Value:$aggregate,
                       DenseI64ArrayAttr:$staticPath,
                       Variadic<SlangIR_Index>:$indices);
  let results = (outs SlangIR_Value:$result);
  let builders = [OpBuilder<(ins "::mlir::Value":$value,
                                 "::mlir::Value":$aggregate, "PathRef":$path)>];
  let extraClassDeclaration = [{
    Path getPath() { return joinPath(getStaticPath(), getIndices()); }
  }];
  let assemblyFormat = [{
    $value `,` $aggregate `` custom<Path>($staticPath, $indices, type($indices))
    attr-dict `:` type($value) `into` type($aggregate)
  }];
  let hasVerifier = 1;
  let hasFolder = 1;
}

def SwizzleOp : SlangIR_Op<"swizzle", [LinearOpInterface, Pure]> {
  let summary = "A vector made of another's components";
  let arguments = (ins VecType:$input, DenseI64ArrayAttr:$components);
  let results = (outs VecType:$result);
  let builders = [OpBuilder<(ins "::mlir::Value":$input,
                                 "::llvm::ArrayRef<int64_t>":$components)>];
  let assemblyFormat = [{
    $input `` $components attr-dict `:` qualified(type($input)) `->`
    qualified(type($result))
  }];
  let hasVerifier = 1;
  let hasFolder = 1;
}

#endif // SHADERDIALECT_DIALECT_AGGREGATEOPS_TD
