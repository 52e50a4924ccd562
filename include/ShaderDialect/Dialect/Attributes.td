// Attributes: compile-time values, constants and parts of declarations.

#ifndef SHADERDIALECT_DIALECT_ATTRIBUTES_TD
#define SHADERDIALECT_DIALECT_ATTRIBUTES_TD

include "ShaderDialect/Dialect/Decorations.td"

//===----------------------------------------------------------------------===//
// Compile-time values
//===----------------------------------------------------------------------===//

def ParamAttr : SlangIR_Attr<"Param", "param"> {
  let summary = "A generic parameter that is no type";
  let description = [{
    Names an integer, a witness, a function or a pack of them. The enclosing
    `slangir.generic`, or an `open_existential` or `expand`, binds the name.
  }];
  let parameters = (ins "::mlir::StringAttr":$name);
  let assemblyFormat = "`<` $name `>`";
}

def InstanceAttr : SlangIR_Attr<"Instance", "instance"> {
  let summary = "A symbol applied to generic arguments";
  let description = [{
    Names a function, global, interface or witness table; the last is a declared
    witness. A symbol that is not generic has no arguments. In a witness table,
    a generic method's instance gives the leading arguments, and `lookup_witness`
    the rest.

    ```mlir
    #slangir.instance<@Layer.forward<16, f32>>
    ```
  }];
  let parameters = (ins "::mlir::FlatSymbolRefAttr":$symbol,
                        "::mlir::ArrayAttr":$arguments);
  let assemblyFormat = "`<` $symbol `` custom<GenericArguments>($arguments) `>`";
}

def LookupAttr : SlangIR_Attr<"Lookup", "lookup"> {
  let summary = "An entry of a witness table";
  let description = [{
    An associated constant such as `T.count`, or a transitive witness: that of a
    base interface, or of an associated type's constraint. The arguments are
    those of a generic requirement.
  }];
  let parameters = (ins "::mlir::Attribute":$witness, "::mlir::StringAttr":$key,
                        "::mlir::ArrayAttr":$arguments);
  let assemblyFormat =
    "`<` $witness `,` $key `` custom<GenericArguments>($arguments) `>`";
}

def PolynomialAttr : SlangIR_Attr<"Polynomial", "poly"> {
  let summary = "A sum of products of compile-time integers, in canonical form";
  let description = [{
    Build one with `addIntegers` and `multiplyIntegers`, so that `N + N + 1` and
    `2 * N + 1` are the same attribute. Each monomial is an array of factors.

    ```mlir
    #slangir.poly<2 * #slangir.param<"N"> + 1>
    ```
  }];
  let parameters = (ins ArrayRefParameter<"int64_t">:$coefficients,
                        ArrayRefParameter<"::mlir::ArrayAttr">:$monomials);
  let hasCustomAssemblyFormat = 1;
}

def ApplyAttr : SlangIR_Attr<"Apply", "apply"> {
  let summary = "A compile-time call, folded once its operands are known";
  let description = [{
    The callee is the instance of a function on integers, or one of these names.
    Truth values are the integers 0 and 1.

    | Name | Operands | Result |
    |---|---|---|
    | `div`, `rem`, `shl`, `shr`, `and`, `or`, `xor`, `min`, `max` | two integers | integer |
    | `eq`, `ne`, `lt`, `le`, `gt`, `ge` | two integers | 0 or 1 |
    | `udiv`, `urem`, `ushr`, `ult`, `ule`, `ugt`, `uge` | two integers, read as unsigned | as without the `u` |
    | `select` | condition, two values of any kind | one of the two |
    | `cast` | integer, type | the integer wrapped to the type |
    | `sizeof`, `alignof` | type, optionally a `LayoutRule` as an integer | bytes |
    | `same_type` | two types | 0 or 1 |
    | `conforms` | type, interface instance | 0 or 1 |
    | `is_present` | an optional constraint's witness (absent: `unit`) | 0 or 1 |
    | `differentiable` | the existential type of a differentiable interface, or its `Differential` | its `IDifferentiable` witness |
    | `count` | pack, or an aggregate type | integer |
    | `each` | pack, index | the element |
    | `slice` | pack, first index, count | pack |
    | `concat` | packs | pack |
    | `expand` | name of an index, count, pattern | the pattern at each index, as a pack |
  }];
  let parameters = (ins "::mlir::Attribute":$callee,
                        "::mlir::ArrayAttr":$operands);
  let assemblyFormat = "`<` $callee `` custom<GenericArguments>($operands) `>`";
}

//===----------------------------------------------------------------------===//
// Constants
//===----------------------------------------------------------------------===//

def ZeroAttr : SlangIR_Attr<"Zero", "zero"> {
  let summary = "The constant whose every part is zero, of any type but a scalar";
}

def UndefAttr : SlangIR_Attr<"Undef", "undef"> {
  let summary = "An arbitrary value of any type";
}

def IntrinsicAttr : SlangIR_Attr<"Intrinsic", "intrinsic"> {
  let summary = "A row of `Intrinsics.td`";
  let parameters = (ins "::mlir::slangir::Intrinsic::ID":$value);
  let returnType = "::mlir::slangir::Intrinsic::ID";
  let convertFromStorage = "$_self.getValue()";
  let constBuilderCall = "$_builder.getAttr<" # cppType # ">($0)";
  let hasCustomAssemblyFormat = 1;
}

def RayOperationAttr : SlangIR_Attr<"RayOperation", "ray_operation"> {
  let summary = "A row of `RayOperations.def`";
  let parameters = (ins "::mlir::slangir::RayOperation":$value);
  let returnType = "::mlir::slangir::RayOperation";
  let convertFromStorage = "$_self.getValue()";
  let constBuilderCall = "$_builder.getAttr<" # cppType # ">($0)";
  let hasCustomAssemblyFormat = 1;
}

//===----------------------------------------------------------------------===//
// SPIR-V assembly
//===----------------------------------------------------------------------===//

def AssemblyOperandAttr : SlangIR_Attr<"AssemblyOperand", "assembly_operand"> {
  let summary = "An operand of an instruction of `slangir.spirv_asm`";
  let description = [{
    A kind from `Support/AssemblyOperands.def`, then a number unless it is 0, and
    a text unless it is empty.
  }];
  let parameters = (ins "::shader::AssemblyOperandKind":$kind, "int64_t":$number,
                        StringRefParameter<>:$text);
  let hasCustomAssemblyFormat = 1;
}

def AssemblyInstructionAttr : SlangIR_Attr<"AssemblyInstruction", "instruction"> {
  let summary = "An instruction of `slangir.spirv_asm`";
  let description = [{
    The name lacks its `Op`, or is a decimal opcode. The operands are in the order
    of the binary form.
  }];
  let parameters = (ins StringRefParameter<>:$name,
                        OptionalArrayRefParameter<"AssemblyOperandAttr">:$operands);
  let assemblyFormat = "`<` $name (`:` $operands^)? `>`";
}

//===----------------------------------------------------------------------===//
// Parts of declarations
//===----------------------------------------------------------------------===//

def FieldAttr : SlangIR_Attr<"Field", "field"> {
  let summary = "A struct's field";
  let parameters = (ins "::mlir::StringAttr":$name, "::mlir::Type":$type,
                        "::mlir::slangir::DecorationsAttr":$decorations);
  let builders = [AttrBuilderWithInferredContext<
    (ins "::mlir::StringAttr":$name, "::mlir::Type":$type,
         CArg<"const DecorationsAttr::Values &", "{}">:$decorations), [{
      ::mlir::MLIRContext *context = type.getContext();
      return $_get(context, name, type, DecorationsAttr::get(context, decorations));
    }]>];
  let extraClassDeclaration = [{
    FieldAttr withType(::mlir::Type type) const {
      return get(getContext(), getName(), type, getDecorations());
    }
  }];
  let assemblyFormat =
    "`<` $name `:` $type `` custom<Decorations>($decorations) `>`";
}

def ParameterAttr : SlangIR_Attr<"Parameter", "parameter"> {
  let summary = "A function's parameter as the source declares it";
  let description = [{
    `no_diff` is set on every parameter that carries no derivative, whether by
    its modifier or by its declared type.
  }];
  let parameters = (ins "::mlir::StringAttr":$name,
                        "::mlir::slangir::Direction":$direction, "bool":$noDiff,
                        "::mlir::slangir::DecorationsAttr":$decorations);
  let assemblyFormat = [{
    `<` $name $direction `` custom<Flag>($noDiff, "\"no_diff\"") ``
    custom<Decorations>($decorations) `>`
  }];
  let extraClassDeclaration = [{
    /// Whether it is `out` or `inout`, and so a result in value form.
    bool isCopiedOut() const {
      return getDirection() == Direction::Out ||
             getDirection() == Direction::InOut;
    }
  }];
}

def DerivativeAttr : SlangIR_Attr<"Derivative", "derivative"> {
  let summary = "Says which derivative a function declaration stands for";
  let description = [{
    `active` is as on `slangir.forward_differentiate`.
  }];
  let parameters = (ins "::mlir::slangir::DerivativeMode":$mode,
                        "::mlir::FlatSymbolRefAttr":$primal,
                        "::mlir::DenseBoolArrayAttr":$active);
  let assemblyFormat = "`<` $mode $primal $active `>`";
}

//===----------------------------------------------------------------------===//
// Modules
//===----------------------------------------------------------------------===//

def TargetAttr : SlangIR_Attr<"Target", "target"> {
  let summary = "What a module is compiled for, and what that can do";
  let description = [{
    The name picks a row of `Support/Targets.def`, which gives the binding model,
    the form of stage inputs and outputs, and features such as pointers. Passes
    test those, not the name. `shader_model` is the latest that the profile allows.

    ```mlir
    module attributes {slangir.target = #slangir.target<hlsl, shader_model = 606>}
    ```
  }];
  let parameters = (ins "const ::shader::TargetInfo *":$info,
                        "unsigned":$shaderModel);
  let hasCustomAssemblyFormat = 1;
}

#endif // SHADERDIALECT_DIALECT_ATTRIBUTES_TD
