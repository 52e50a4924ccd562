// Functions, calls and global variables.

#ifndef SHADERDIALECT_DIALECT_STRUCTUREOPS_TD
#define SHADERDIALECT_DIALECT_STRUCTUREOPS_TD

include "ShaderDialect/Dialect/Interfaces.td"
include "ShaderDialect/Dialect/Types.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def FuncOp : SlangIR_Op<"func", [FunctionOpInterface, IsolatedFromAbove,
                                 OpAsmOpInterface]> {
  let summary = "A function";
  let description = [{
    The body is one block, or empty in a declaration. Within a `slangir.generic`
    the function has no symbol of its own. `this` is the first parameter.

    `parameters` is the source's signature; without it, all are `in`. An `out`,
    `inout` or `ref` parameter is a reference. With `value_form`, it is not:
    the inputs are the parameters that are not `out`, and the results are the
    returned value, if any, then the `out` and `inout` parameters in order.

    An entry point has a `stage`, and may have execution modes in `entry_point`.
    `target` marks the definition that replaces `variant_of` on one target.
    `derivative` marks a function that autodiff defines. The custom derivatives
    and the substitute are compile-time values. A `backward_derivative` that has
    a `propagate_pass` is a handwritten primal pass.

    ```mlir
    slangir.func @twice(%x: f32) -> f32 attributes {source_name = "twice"} {
      %sum = slangir.add %x, %x : f32
      slangir.return %sum : f32
    }
    ```
  }];
  let arguments = (ins
    OptionalAttr<SymbolNameAttr>:$sym_name,
    TypeAttrOf<FunctionType>:$function_type,
    OptionalAttr<DictArrayAttr>:$arg_attrs,
    OptionalAttr<DictArrayAttr>:$res_attrs,
    OptionalAttr<StrAttr>:$source_name,
    OptionalAttr<TypedArrayAttrBase<ParameterAttr, "parameters">>:$parameters,
    UnitAttr:$value_form,
    UnitAttr:$exported,
    OptionalAttr<StageAttr>:$stage,
    SlangIR_OptionalRecord<EntryPointAttr>:$entry_point,
    SlangIR_UpgradedRecord<FunctionDecorationsAttr>:$decorations,
    SlangIR_UpgradedRecord<DecorationsAttr>:$result_decorations,
    DefaultValuedOptionalAttr<InliningAttr, "Inlining::Default">:$inlining,
    OptionalAttr<StrAttr>:$target,
    OptionalAttr<FlatSymbolRefAttr>:$variant_of,
    DefaultValuedOptionalAttr<DifferentiabilityAttr,
                              "Differentiability::None">:$differentiability,
    UnitAttr:$no_diff_result,
    DefaultValuedOptionalAttr<CheckpointingAttr,
                              "Checkpointing::Default">:$checkpointing,
    OptionalAttr<AnyAttr>:$forward_derivative,
    OptionalAttr<AnyAttr>:$backward_derivative,
    OptionalAttr<AnyAttr>:$primal_substitute,
    OptionalAttr<AnyAttr>:$propagate_pass,
    OptionalAttr<DerivativeAttr>:$derivative);
  let regions = (region MaxSizedRegion<1>:$body);
  let useCustomPropertiesEncoding = 1;
  let skipDefaultBuilders = 1;
  let builders = [OpBuilder<(ins "::llvm::StringRef":$name,
                                 "::mlir::FunctionType":$type)>];
  let extraClassDeclaration = [{
    bool isOptionalSymbol() { return true; }
    bool isDeclaration() { return getBody().empty(); }
    /// MLIR forbids public declarations; `exported` is our own visibility.
    bool isPublic() { return !isDeclaration(); }
    ::mlir::Region *getCallableRegion() {
      return getBody().empty() ? nullptr : &getBody();
    }
    ::llvm::ArrayRef<::mlir::Type> getArgumentTypes() {
      return getFunctionType().getInputs();
    }
    ::llvm::ArrayRef<::mlir::Type> getResultTypes() {
      return getFunctionType().getResults();
    }

    /// The name to show to users.
    ::llvm::StringRef getDisplayName();
    /// `parameters`, or what its absence stands for.
    ::llvm::SmallVector<ParameterAttr> getSourceParameters();
    /// Whether code outside the module can call it, so that it is never dead.
    bool isRoot() { return getStage() || getExported(); }
    /// Whether it declares a derivative that autodiff has yet to define.
    bool isPendingDerivative() { return isDeclaration() && getDerivativeAttr(); }
    /// Whether the user wrote a derivative or a primal substitute for it.
    bool hasCustomRule() {
      return getForwardDerivativeAttr() || getBackwardDerivativeAttr() ||
             getPrimalSubstituteAttr();
    }
    /// Whether autodiff treats a call differently from the inlined body.
    bool hasDerivativeRules();
  }];
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def CallOp : CallLikeOp<"call",
    [DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let summary = "Calls a function that is not generic";
  let description = [{
    Within a differentiable function, `derivative_flow` is `suppressed` under
    `no_diff`, and `unavailable` where the callee is not differentiable.
  }];
  let arguments = (ins
    FlatSymbolRefAttr:$callee, Variadic<AnyType>:$arguments,
    DefaultValuedOptionalAttr<DerivativeFlowAttr,
                              "DerivativeFlow::Through">:$derivative_flow);
  let results = (outs Variadic<SlangIR_Value>:$results);
  let builders = [OpBuilder<(ins "FuncOp":$callee,
                                 "::mlir::ValueRange":$arguments)>];
  let extraClassDeclaration = callMethods # [{
    CallInterfaceCallable getCallableForCallee() { return getCalleeAttr(); }
    void setCalleeFromCallable(CallInterfaceCallable callee) {
      setCalleeAttr(cast<FlatSymbolRefAttr>(cast<SymbolRefAttr>(callee)));
    }
    FuncOp lookupCallee(const SymbolTable &symbols);
  }];
  let assemblyFormat = [{
    $callee `(` $arguments `)` attr-dict `:` functional-type($arguments, $results)
  }];
}

def GlobalOp : SlangIR_Op<"global", [Symbol]> {
  let summary = "A global variable or shader parameter";
  let description = [{
    Shader parameters, resources included, are `uniform`; a `static` variable is
    `private`. `initializer` is the instance of a function without parameters
    that gives the first value, and `value` is a constant one. A `static const`
    is no global: it is a function that is always inlined.

    ```mlir
    slangir.global @gain "gain" uniform : f32
    ```
  }];
  let arguments = (ins
    OptionalAttr<SymbolNameAttr>:$sym_name, StrAttr:$source_name,
    AddressSpaceAttr:$space, SlangIR_ValueTypeAttr:$type,
    OptionalAttr<InstanceAttr>:$initializer, OptionalAttr<AnyAttr>:$value,
    SlangIR_UpgradedRecord<DecorationsAttr>:$decorations);
  let extraClassDeclaration = [{
    bool isOptionalSymbol() { return true; }
    /// Changes the decorations to what `edit` leaves of them.
    void editDecorations(::llvm::function_ref<void(Decorations &)> edit);
  }];
  let assemblyFormat =
    "($sym_name^)? $source_name `` $space attr-dict `:` $type";
  let hasVerifier = 1;
}

def GlobalRefOp : SlangIR_Op<"global_ref",
    [Pure, DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let summary = "The place of a global";
  let description = [{
    `space` repeats the global's, so that effects need no symbol lookup. The
    static member of a generic type takes `arguments`.
  }];
  let arguments = (ins FlatSymbolRefAttr:$global, AddressSpaceAttr:$space,
                       OptionalAttr<ArrayAttr>:$arguments);
  let results = (outs RefType:$result);
  let builders = [OpBuilder<(ins "GlobalOp":$global)>];
  let assemblyFormat =
    "$global `` $space attr-dict `:` qualified(type($result))";
}

#endif // SHADERDIALECT_DIALECT_STRUCTUREOPS_TD
