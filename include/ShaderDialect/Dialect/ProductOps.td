// Products with a matrix in a buffer. They exist only from
// `slangir-raise-products` to `slangir-lower-products`.

#ifndef SHADERDIALECT_DIALECT_PRODUCTOPS_TD
#define SHADERDIALECT_DIALECT_PRODUCTOPS_TD

include "ShaderDialect/Dialect/Types.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

defvar ProductNumber = AnyTypeOf<[F16, F32]>;

def MatrixRefOp : SlangIR_Op<"matrix_ref", [Pure]> {
  let summary = "Evenly spaced numbers in a buffer, as an array of rows";
  let description = [{
    A number has the index `first + row * rowStep + column * columnStep`, as in
    `buffer_ref`. Only the two products may use the result.
  }];
  let arguments = (ins BufferType:$buffer, UI32:$first, UI32:$rowStep,
                       UI32:$columnStep);
  let results = (outs RefType:$result);
  let extraClassDeclaration = [{
    int64_t getRows();
    int64_t getColumns();
    Type getNumberType();
  }];
  let assemblyFormat = [{
    $buffer `[` $first `,` $rowStep `,` $columnStep `]` attr-dict `:`
    qualified(type($buffer)) `->` qualified(type($result))
  }];
  let hasVerifier = 1;
}

def MatrixProductOp : SlangIR_Op<"matrix_product",
    [AttrSizedOperandSegments, MemoryEffects<[MemRead]>]> {
  let summary = "A matrix that the dispatch does not change, times a vector";
  let description = [{
    There is an input for each column, and a result for each row. `bias` is a
    matrix of one row, which is added. With `rounded`, the matrix is first rounded
    to `f16`. With `skips_zeros`, an input of zero adds nothing, even times a NaN.
    The sums may have more precision than their type, and any order.
  }];
  let arguments = (ins RefType:$matrix, Variadic<ProductNumber>:$inputs,
                       Optional<RefType>:$bias, UnitAttr:$rounded,
                       UnitAttr:$skips_zeros);
  let results = (outs Variadic<ProductNumber>:$results);
  let assemblyFormat = [{
    $matrix `(` $inputs `)` (`bias` $bias^)? attr-dict `:`
    functional-type(operands, results)
  }];
  let hasVerifier = 1;
}

def AddOuterProductOp : SlangIR_Op<"add_outer_product",
    [AttrSizedOperandSegments, MemoryEffects<[MemWrite]>]> {
  let summary = "Adds each of `rows` times each of `columns` to a matrix";
  let description = [{
    `rows` themselves are added to `bias`, a matrix of one row. The additions are
    atomic, and nothing in the dispatch observes them. A thread whose `mask` is
    false adds nothing, and with `skips_zeros`, nor does a row of zero.
  }];
  let arguments = (ins RefType:$matrix, Variadic<ProductNumber>:$rows,
                       Variadic<ProductNumber>:$columns, Optional<RefType>:$bias,
                       Optional<I1>:$mask, UnitAttr:$skips_zeros);
  let assemblyFormat = [{
    $matrix `(` $rows `)` `(` $columns `)` (`bias` $bias^)? (`if` $mask^)?
    attr-dict `:` type(operands)
  }];
  let hasVerifier = 1;
}

#endif // SHADERDIALECT_DIALECT_PRODUCTOPS_TD
