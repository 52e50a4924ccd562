// Requests for derivatives, and what steers them.

#ifndef SHADERDIALECT_DIALECT_AUTODIFFOPS_TD
#define SHADERDIALECT_DIALECT_AUTODIFFOPS_TD

include "ShaderDialect/Dialect/Types.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

class DifferentiateOp<string mnemonic> : SlangIR_Op<mnemonic, [Pure]> {
  let results = (outs FunctionType:$result);
  let assemblyFormat = [{
    $primal $active attr-dict `:` `(` type($primal) `)` `to` type($result)
  }];
  let hasVerifier = 1;
}

def ForwardDifferentiateOp : DifferentiateOp<"forward_differentiate"> {
  let summary = "The forward derivative of a function value";
  let description = [{
    `active` has a flag for each parameter, then one for the result: whether the
    derivative's signature carries a derivative there. Each active type becomes
    its `DifferentialPair`, a struct of the value and the differential. An active
    pack becomes a pack of pairs.
  }];
  let arguments = (ins FunctionType:$primal, DenseBoolArrayAttr:$active);
}

def BackwardDifferentiateOp : DifferentiateOp<"backward_differentiate"> {
  let summary = "The backward derivative of a function value";
  let description = [{
    `active` is as for the forward derivative. With `with_value`, the derivative
    returns the primal's result; otherwise it returns nothing.

    | Primal | Active | Not active |
    |---|---|---|
    | `in T` | `inout` pair | `in T` |
    | `inout T` | `inout` pair | `in T` |
    | `out T` | `in T.Differential` | dropped |
    | `ref T` | | `ref T` |
    | result `T` | a last `in T.Differential` | dropped |

    A `DifferentialPtrPair` is passed `in`.
  }];
  let arguments = (ins FunctionType:$primal, DenseBoolArrayAttr:$active,
                       UnitAttr:$with_value);
}

def PrimalPassOp : DifferentiateOp<"primal_pass"> {
  let summary = "The first half of a function value's backward derivative";
  let description = [{
    It has the primal's parameters and effects, and returns a tuple of the
    primal's result and a `!slangir.context`. If the primal has a handwritten
    primal pass, it is that function, with that function's context.
  }];
  let arguments = (ins FunctionType:$primal, DenseBoolArrayAttr:$active);
}

def PropagatePassOp : DifferentiateOp<"propagate_pass"> {
  let summary = "The second half of a function value's backward derivative";
  let description = [{
    Its first parameter is the context, which carries `primal_context`. The others
    are the differentials of what is active:

    | Primal | Propagate pass |
    |---|---|
    | `in T` | `out T.Differential` |
    | `inout T` | `inout T.Differential` |
    | `out T`, or the result `T` | `in T.Differential` |

    It may run in another dispatch, so it reads nothing writable again.
  }];
  let arguments = (ins FunctionType:$primal, DenseBoolArrayAttr:$active);
}

def ContextDefinitionOp : SlangIR_Op<"context_definition",
    [HasParent<"::mlir::ModuleOp">,
     DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let summary = "Asks for the fields of a context type";
  let description = [{
    A kernel that runs neither pass may still declare a buffer of contexts, and
    must lay it out as the others do.
  }];
  let arguments = (ins TypeAttrOf<ContextType>:$type, FlatSymbolRefAttr:$primal);
  let assemblyFormat = "$type `of` $primal attr-dict";
}

def ReverseSweepOp : SlangIR_Op<"reverse_sweep", [HasParent<"FuncOp">]> {
  let summary = "Where a backward derivative has run its primal, and turns back";
  let description = [{
    This op, `slangir.save` and `slangir.restore` exist only before
    `slangir-checkpoint`.
  }];
  let assemblyFormat = "attr-dict";
}

def SaveOp : SlangIR_Op<"save"> {
  let summary = "Ends a block of the primal, and keeps its residuals";
  let description = [{
    A residual is a value of the primal that the reverse sweep uses. Each run of
    the block pushes them on the stack with the number `stack`. That is only what
    the op means: `slangir-checkpoint` decides what to store and what to compute
    again.
  }];
  let arguments = (ins I64Attr:$stack, Variadic<AnyType>:$residuals);
  let assemblyFormat = "$stack (`,` $residuals^ `:` type($residuals))? attr-dict";
}

def RestoreOp : SlangIR_Op<"restore"> {
  let summary = "Starts the block that reverses one, and pops its residuals";
  let description = [{
    In a loop, it follows the test. The loop's first argument counts down from
    the height of the stack, whatever its initial value. With `any_order`, the
    iterations only add to sums, so they may be reversed first to last.
  }];
  let arguments = (ins I64Attr:$stack, UnitAttr:$any_order);
  let results = (outs Variadic<AnyType>:$residuals);
  let assemblyFormat = "$stack attr-dict (`:` type($residuals)^)?";
}

def DetachOp : SlangIR_Op<"detach", [Pure, SameOperandsAndResultType]> {
  let summary = "Its input, without a derivative";
  let description = [{
    `unasked` marks one that the source did not ask for. It names the type that
    has no differential, or is empty.
  }];
  let arguments = (ins SlangIR_Value:$input, OptionalAttr<StrAttr>:$unasked);
  let results = (outs SlangIR_Value:$result);
  let assemblyFormat = "$input attr-dict `:` type($result)";
  let hasFolder = 1;
}

def DifferentiableTypeAnnotationOp
    : SlangIR_Op<"differentiable_type_annotation"> {
  let summary = "Ties a type to its `IDifferentiable` witness";
  let description = [{
    A function that is differentiable, is a custom derivative or asks for a
    derivative has one for each differentiable struct or generic type that it
    uses. The witness has the keys `Differential`, `dzero` and `dadd`; a
    `fieldwise` table needs only the first. With `pointer`, the witness is of
    `IDifferentiablePtrType`.

    Specialization turns the annotations into `slangir.differentiable_type`.
  }];
  let arguments = (ins TypeAttr:$type, AnyAttr:$witness, UnitAttr:$pointer);
  let assemblyFormat = "$type `,` $witness attr-dict";
}

def DifferentiableTypeOp : SlangIR_Op<"differentiable_type",
    [HasParent<"::mlir::ModuleOp">,
     DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let summary = "A concrete struct's differential";
  let description = [{
    `zero` and `add` are absent where they work field by field.
  }];
  let arguments = (ins SlangIR_ValueTypeAttr:$type,
                       SlangIR_ValueTypeAttr:$differential,
                       OptionalAttr<FlatSymbolRefAttr>:$zero,
                       OptionalAttr<FlatSymbolRefAttr>:$add, UnitAttr:$pointer);
  let extraClassDeclaration = [{
    /// Whichever of `zero` and `add` are named, with the types they must have.
    ::llvm::SmallVector<std::pair<::mlir::FlatSymbolRefAttr, ::mlir::FunctionType>, 2>
    getFunctions();
  }];
  let assemblyFormat = "$type `to` $differential attr-dict";
}

def AttachTangentOp : SlangIR_Op<"attach_tangent",
    [Pure, AllTypesMatch<["value", "result"]>]> {
  let summary = "`value`, with the derivative of `source`";
  let description = [{
    Lets reverse mode pass through a custom forward derivative. It exists only
    within autodiff.
  }];
  let arguments = (ins SlangIR_Value:$value, SlangIR_Value:$source);
  let results = (outs SlangIR_Value:$result);
  let assemblyFormat =
    "$value `,` $source attr-dict `:` type($value) `,` type($source)";
}

#endif // SHADERDIALECT_DIALECT_AUTODIFFOPS_TD
