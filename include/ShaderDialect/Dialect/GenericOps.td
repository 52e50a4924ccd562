// Generics, witnesses, packs and existentials. Specialization removes them all.

#ifndef SHADERDIALECT_DIALECT_GENERICOPS_TD
#define SHADERDIALECT_DIALECT_GENERICOPS_TD

include "ShaderDialect/Dialect/Interfaces.td"
include "ShaderDialect/Dialect/Types.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def GenericOp : SlangIR_Op<"generic",
    [Symbol, IsolatedFromAbove, NoTerminator, NoRegionArguments, SingleBlock,
     HasParent<"::mlir::ModuleOp">]> {
  let summary = "A function, witness table or global with generic parameters";
  let description = [{
    The parameters are `!slangir.param` types and `#slangir.param` attributes:
    those of the enclosing declarations, then its own. Each conformance
    constraint adds a witness parameter. The body is one op, without a symbol.

    ```mlir
    slangir.generic @identity<!slangir.param<"T">> {
      slangir.func (%x: !slangir.param<"T">) -> !slangir.param<"T"> {
        slangir.return %x : !slangir.param<"T">
      }
    }
    ```
  }];
  let arguments = (ins SymbolNameAttr:$sym_name, ArrayAttr:$parameters);
  let regions = (region SizedRegion<1>:$region);
  let extraClassDeclaration = [{
    ::mlir::Operation *getDefinition() { return &getBody()->front(); }
  }];
  let assemblyFormat = [{
    $sym_name `` custom<GenericArguments>($parameters) attr-dict-with-keyword
    $region
  }];
  let hasVerifier = 1;
}

def InterfaceOp : SlangIR_Op<"interface", [Symbol, HasParent<"::mlir::ModuleOp">]> {
  let summary = "An interface";
  let description = [{
    `requirements` lists the keys that the module looks up. `differentiable` is
    set where it inherits `IDifferentiable`. A generic interface is one op; the
    arguments of its instances tell them apart.
  }];
  let arguments = (ins SymbolNameAttr:$sym_name, StrArrayAttr:$requirements,
                       OptionalAttr<I64Attr>:$any_value_size,
                       UnitAttr:$differentiable);
  let assemblyFormat = "$sym_name $requirements attr-dict";
  let hasVerifier = 1;
}

def WitnessTableOp : SlangIR_Op<"witness_table", [Symbol]> {
  let summary = "How a type conforms to an interface";
  let description = [{
    An entry is a function's instance, a type, an integer or a witness. Only the
    requirements that the module looks up have entries.

    A `dynamic` table's type may reach the shader as data, through a buffer or
    `create_existential`; `id` is then the number that the host uses for it.
    `fieldwise` says that `dzero` and `dadd` are the synthesized ones.

    ```mlir
    slangir.witness_table @Matte.IMaterial : !Matte is <@IMaterial> {
      brdf = #slangir.instance<@Matte.brdf>}
    ```
  }];
  let arguments = (ins OptionalAttr<SymbolNameAttr>:$sym_name,
                       SlangIR_ValueTypeAttr:$type,
                       InstanceAttr:$interface, DictionaryAttr:$entries,
                       UnitAttr:$dynamic, OptionalAttr<I64Attr>:$id,
                       UnitAttr:$fieldwise);
  let extraClassDeclaration = [{
    bool isOptionalSymbol() { return true; }
  }];
  let assemblyFormat =
    "($sym_name^)? `:` $type `is` $interface $entries attr-dict-with-keyword";
  let hasVerifier = 1;
}

def SpecializeOp : SlangIR_Op<"specialize",
    [Pure, DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let summary = "A function as a value, with its generic arguments if it has any";
  let description = [{
    With `static_only`, an opened existential among the arguments must turn out
    to hold a single type, as Slang requires from version 2025 on.
  }];
  let arguments = (ins FlatSymbolRefAttr:$callee, ArrayAttr:$arguments,
                       UnitAttr:$static_only);
  let results = (outs FunctionType:$result);
  let assemblyFormat = [{
    $callee `` custom<GenericArguments>($arguments) attr-dict `:` type($result)
  }];
}

def LookupWitnessOp : SlangIR_Op<"lookup_witness", [Pure]> {
  let summary = "The function that satisfies a requirement";
  let description = [{
    The arguments are those of a generic requirement. The entry has exactly the
    requirement's signature; where a method differs, it is a thunk.
  }];
  let arguments = (ins AnyAttr:$witness, StrAttr:$key, ArrayAttr:$arguments);
  let results = (outs FunctionType:$result);
  let assemblyFormat = [{
    $witness `,` $key `` custom<GenericArguments>($arguments) attr-dict `:`
    type($result)
  }];
}

def CallIndirectOp : CallLikeOp<"call_indirect", [
    TypesMatchWith<"the callee takes the arguments", "callee", "arguments",
                   "::llvm::cast<::mlir::FunctionType>($_self).getInputs()">,
    TypesMatchWith<"the callee gives the results", "callee", "results",
                   "::llvm::cast<::mlir::FunctionType>($_self).getResults()">]> {
  let summary = "Calls a function value, which specialization will resolve";
  let arguments = (ins
    FunctionType:$callee, Variadic<AnyType>:$arguments,
    DefaultValuedOptionalAttr<DerivativeFlowAttr,
                              "DerivativeFlow::Through">:$derivative_flow);
  let results = (outs Variadic<SlangIR_Value>:$results);
  let extraClassDeclaration = callMethods # [{
    CallInterfaceCallable getCallableForCallee() { return Value(getCallee()); }
    void setCalleeFromCallable(CallInterfaceCallable callee) {
      getCalleeMutable().set(cast<Value>(callee));
    }
  }];
  let assemblyFormat = "$callee `(` $arguments `)` attr-dict `:` type($callee)";
}

def GenericValueOp : SlangIR_Op<"generic_value", [Pure]> {
  let summary = "A compile-time integer, or a pack of them, as a value";
  let description = [{
    Specialization keeps only the taken region of an `if` on such a value, so
    the other need not make sense for the arguments.
  }];
  let arguments = (ins AnyAttr:$value);
  let results = (outs SlangIR_Value:$result);
  let assemblyFormat =
    "`(` custom<GenericArgument>($value) `)` attr-dict `:` type($result)";
}

def AssumeTypeOp : SlangIR_Op<"assume_type", [Pure]> {
  let summary = "Retypes a value or reference whose two types specialize alike";
  let description = [{
    Where they do not, the op is never reached and its result is arbitrary.
  }];
  let arguments = (ins SlangIR_ValueOrRef:$input);
  let results = (outs SlangIR_ValueOrRef:$result);
  let assemblyFormat = "$input attr-dict `:` type($input) `to` type($result)";
}

def ExpandOp : SlangIR_Op<"expand", [RecursiveMemoryEffects, NoRegionArguments]> {
  let summary = "Runs its body for each index, and packs what it yields";
  let description = [{
    Binds the compile-time integer named `index`. In the body, `each` of a pack
    value is an `extract` or `access` at that index's `generic_value`.
  }];
  let arguments = (ins StrAttr:$index, AnyAttr:$count);
  let results = (outs Optional<SlangIR_Value>:$result);
  let regions = (region SizedRegion<1>:$region);
  let assemblyFormat = [{
    $index `in` ` ` `(` custom<GenericArgument>($count) `)`
    (`->` type($result)^)? attr-dict-with-keyword $region
  }];
}

def StaticAssertOp : SlangIR_Op<"static_assert", [MemoryEffects<[MemWrite]>]> {
  let summary = "An error unless specializing or inlining makes the condition true";
  let arguments = (ins I1:$condition, StrAttr:$message);
  let extraClassDeclaration = [{
    std::string getFailureMessage() {
      return ("static assertion failed" +
              ::llvm::Twine(getMessage().empty() ? "" : ": ") + getMessage()).str();
    }
  }];
  let assemblyFormat = "$condition `,` $message attr-dict";
}

def MakeExistentialOp : SlangIR_Op<"make_existential", [Pure]> {
  let summary = "Wraps a value, with a witness for each interface";
  let arguments = (ins SlangIR_Value:$input, ArrayAttr:$witnesses);
  let results = (outs ExistentialType:$result);
  let assemblyFormat = [{
    $input $witnesses attr-dict `:` type($input) `to` qualified(type($result))
  }];
  let hasVerifier = 1;
}

def OpenExistentialOp : SlangIR_Op<"open_existential"> {
  let summary = "Unwraps an existential, and names its type and witnesses";
  let description = [{
    The result's type and the witness parameters are new names, unique in the
    function, that the ops after this one in its block may mention. An upcast is
    an open and a make. A mutating call opens a copy, and stores it back wrapped.
    Only the ops that mention the names are repeated for each type.

    ```mlir
    %m = slangir.open_existential %e [#slangir.param<"m.IMaterial">]
      : !slangir.existential<#slangir.instance<@IMaterial>> to !slangir.param<"m">
    ```
  }];
  let arguments = (ins ExistentialType:$input,
                       TypedArrayAttrBase<ParamAttr, "witnesses">:$witnesses);
  let results = (outs ParamType:$result);
  let assemblyFormat = [{
    $input $witnesses attr-dict `:` qualified(type($input)) `to`
    qualified(type($result))
  }];
  let hasVerifier = 1;
}

def CreateExistentialOp : SlangIR_Op<"create_existential", [Pure]> {
  let summary = "An existential from a dynamic table's id and a value's bytes";
  let description = [{
    The result may be a type parameter, so it is specialization that checks for
    an interface.
  }];
  let arguments = (ins UI32:$id, SlangIR_Value:$payload);
  let results = (outs SlangIR_Value:$result);
  let assemblyFormat = [{
    $id `,` $payload attr-dict `:` type($payload) `to` qualified(type($result))
  }];
}

//===----------------------------------------------------------------------===//
// Specialized existentials: the types that they may hold are known and numbered.
//===----------------------------------------------------------------------===//

def ExistentialCaseOp : SlangIR_Op<"existential_case",
    [HasParent<"::mlir::ModuleOp">]> {
  let summary = "A type that an existential may hold";
  let description = [{
    An existential's cases have the tags 1, 2 and so on, in the module's order.
    `dynamic` and `id` are the witness table's.

    ```mlir
    slangir.existential_case !IMaterial holds !Matte {dynamic, id = 3}
    ```
  }];
  let arguments = (ins TypeAttrOf<ExistentialType>:$existential,
                       SlangIR_ValueTypeAttr:$type, UnitAttr:$dynamic,
                       OptionalAttr<I64Attr>:$id);
  let assemblyFormat = "$existential `holds` $type attr-dict";
}

def MakeCaseOp : SlangIR_Op<"make_case", [Pure]> {
  let summary = "An existential that holds the case with this tag";
  let arguments = (ins SlangIR_Value:$input, I32Attr:$tag);
  let results = (outs ExistentialType:$result);
  let assemblyFormat = [{
    $tag `,` $input attr-dict `:` type($input) `to` qualified(type($result))
  }];
}

def CaseTagOp : SlangIR_Op<"case_tag", [Pure]> {
  let summary = "The tag of the case that an existential holds";
  let arguments = (ins ExistentialType:$input);
  let results = (outs UI32:$result);
  let assemblyFormat = "$input attr-dict `:` qualified(type($input))";
}

def CaseValueOp : SlangIR_Op<"case_value", [Pure]> {
  let summary = "What an existential holds; arbitrary unless it has this tag";
  let arguments = (ins ExistentialType:$input, I32Attr:$tag);
  let results = (outs SlangIR_Value:$result);
  let assemblyFormat = [{
    $tag `,` $input attr-dict `:` qualified(type($input)) `to` type($result)
  }];
}

#endif // SHADERDIALECT_DIALECT_GENERICOPS_TD
