// Structured control flow. Every region is one block.
//
// `break`, `continue` and `return` may end any nested region, and leave through
// its parents. They declare no effects, so that generic passes assume the worst
// of an op that holds one.

#ifndef SHADERDIALECT_DIALECT_CONTROLOPS_TD
#define SHADERDIALECT_DIALECT_CONTROLOPS_TD

include "ShaderDialect/Dialect/Interfaces.td"
include "ShaderDialect/Dialect/Types.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def IfOp : SlangIR_Op<"if",
    [ConditionalOpInterface, RecursiveMemoryEffects, NoRegionArguments]> {
  let summary = "Runs one of two regions";
  let description = [{
    Both regions always have a block. An `else` that only yields nothing is not
    printed. The builder makes two empty blocks.

    ```mlir
    %r = slangir.if %c -> f32 {
      slangir.yield %a : f32
    } else {
      slangir.return %b : f32
    }
    ```
  }];
  let arguments = (ins I1:$condition);
  let results = (outs Variadic<SlangIR_Value>:$results);
  let regions = (region SizedRegion<1>:$thenRegion, SizedRegion<1>:$elseRegion);
  let skipDefaultBuilders = 1;
  let builders = [OpBuilder<(ins "::mlir::TypeRange":$resultTypes,
                                 "::mlir::Value":$condition)>];
  let extraClassDeclaration = [{
    ::mlir::Block *getThenBlock() { return &getThenRegion().front(); }
    ::mlir::Block *getElseBlock() { return &getElseRegion().front(); }
    ::mlir::Value getSelector() { return getCondition(); }
    ::mlir::Region &getTakenRegion(int64_t selector) {
      return selector ? getThenRegion() : getElseRegion();
    }
  }];
  let assemblyFormat = [{
    $condition (`->` type($results)^)? attr-dict-with-keyword $thenRegion ``
    custom<ElseRegion>($elseRegion)
  }];
}

def SwitchOp : SlangIR_Op<"switch",
    [ConditionalOpInterface, RecursiveMemoryEffects, NoRegionArguments]> {
  let summary = "Runs the region whose labels include the selector";
  let description = [{
    `labels` has an array of values for each region but the last, which is the
    default. Nothing falls through, and a switch is no target for `break`. The
    builder makes an empty block in each region.

    ```mlir
    slangir.switch %i : si32
    case [1, 2] {
      slangir.yield
    }
    default {
      slangir.yield
    }
    ```
  }];
  let arguments = (ins SlangIR_Index:$selector,
                       TypedArrayAttrBase<DenseI64ArrayAttr, "labels">:$labels);
  let results = (outs Variadic<SlangIR_Value>:$results);
  let regions = (region VariadicRegion<SizedRegion<1>>:$cases);
  let skipDefaultBuilders = 1;
  let builders = [OpBuilder<(ins "::mlir::TypeRange":$resultTypes,
                                 "::mlir::Value":$selector,
                                 "::mlir::ArrayAttr":$labels)>];
  let extraClassDeclaration = [{
    /// Compares only as many bits as the selector's type has.
    ::mlir::Region &getTakenRegion(int64_t selector);
  }];
  let assemblyFormat = [{
    $selector `:` type($selector) (`->` type($results)^)? attr-dict-with-keyword
    `` custom<Cases>($labels, $cases)
  }];
  let hasVerifier = 1;
}

def LoopOp : SlangIR_Op<"loop", [RecursiveMemoryEffects]> {
  let summary = "Repeats its body until a `break`";
  let description = [{
    The body's arguments start as the operands; `continue` gives the next ones
    and `break` gives the results. The body never yields. A loop that nothing
    continues is a block to break out of. A loop without effects is taken to end.

    `max_iters` is the source's hint, a compile-time integer. The builder makes
    a body with the arguments and no ops.

    ```mlir
    %last = slangir.loop (%i = %zero : si32) -> si32 {
      %more = slangir.compare lt %i, %n : si32 -> i1
      slangir.if %more {
        slangir.yield
      } else {
        slangir.break %i : si32
      }
      %next = slangir.add %i, %one : si32
      slangir.continue %next : si32
    }
    ```
  }];
  let arguments = (ins
    Variadic<SlangIR_Value>:$inits, OptionalAttr<AnyAttr>:$max_iters,
    DefaultValuedOptionalAttr<UnrollingAttr, "Unrolling::Default">:$unrolling);
  let results = (outs Variadic<SlangIR_Value>:$results);
  let regions = (region SizedRegion<1>:$region);
  let skipDefaultBuilders = 1;
  let builders = [OpBuilder<(ins "::mlir::TypeRange":$resultTypes,
                                 "::mlir::ValueRange":$inits)>];
  let extraClassDeclaration = [{
    ::mlir::Block *getBody() { return &getRegion().front(); }
  }];
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

class ExitOp<string mnemonic, list<Trait> traits>
    : SlangIR_Op<mnemonic, traits # [Terminator]> {
  let arguments = (ins Variadic<SlangIR_Value>:$values);
  let assemblyFormat = "attr-dict ($values^ `:` type($values))?";
  let hasVerifier = 1;
}

def YieldOp : ExitOp<"yield", [DeclareOpInterfaceMethods<ExitOpInterface>, Pure]> {
  let summary = "Ends a region, and gives its parent's results";
  let builders = [OpBuilder<(ins), [{ /* No values. */ }]>];
}

class LoopExitOp<string mnemonic> : ExitOp<mnemonic, [LoopExitOpInterface]> {
  let description = [{
    `depth` counts the enclosing loops that lie between this op and its target.
  }];
  let arguments = (ins Variadic<SlangIR_Value>:$values,
                       DefaultValuedOptionalAttr<I32Attr, "0">:$depth);
  let extraClassDeclaration = [{
    LoopOp getTarget();
    ::mlir::ValueRange getDestinations();
  }];
  let extraClassDefinition = [{
    LoopOp $cppClass::getTarget() { return getEnclosingLoop(*this, getDepth()); }
  }];
}

def BreakOp : LoopExitOp<"break"> {
  let summary = "Leaves a loop, and gives its results";
}

def ContinueOp : LoopExitOp<"continue"> {
  let summary = "Starts a loop's next iteration";
}

def ReturnOp : ExitOp<"return", [DeclareOpInterfaceMethods<ExitOpInterface>]> {
  let summary = "Leaves the function";
  let builders = [OpBuilder<(ins), [{ /* No values. */ }]>];
}

def UnreachableOp : SlangIR_Op<"unreachable", [Terminator]> {
  let summary = "Ends a block whose end control never reaches";
  let description = [{
    `missing_return` marks the end of a body that should have returned a value.
  }];
  let arguments = (ins UnitAttr:$missing_return);
  let assemblyFormat = "attr-dict";
}

def DiscardOp : SlangIR_Op<"discard", [MemoryEffects<[MemWrite]>]> {
  let summary = "Drops the fragment; the invocation goes on as a helper";
  let assemblyFormat = "attr-dict";
}

#endif // SHADERDIALECT_DIALECT_CONTROLOPS_TD
