// The emitsl dialect: what shading languages have and EmitC lacks.

#ifndef SHADERDIALECT_DIALECT_EMITSL_OPS_TD
#define SHADERDIALECT_DIALECT_EMITSL_OPS_TD

include "mlir/Dialect/EmitC/IR/EmitCTypes.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def EmitSL_Dialect : Dialect {
  let name = "emitsl";
  let cppNamespace = "::mlir::emitsl";
  let summary = "EmitC's companion for HLSL, GLSL and WGSL";
  let description = [{
    A type is `i1`, or an `!emitc.opaque` with the language's spelling, such as
    `float3[4]`. A parameter of a pointer type is passed by reference.

    Statements are ops without results, and `emitsl.declare`. Any other op is part
    of an expression, and is printed within the next statement, which uses it.

    The module's `emitsl.language` is the target's name. A function may have
    `emitsl.attributes`, the lines before it, and an `emitsl.declarator`; each of
    its parameters may have an `emitsl.declarator` too.
  }];
  let dependentDialects = ["::mlir::emitc::EmitCDialect"];
  let useDefaultAttributePrinterParser = 1;
  let extraClassDeclaration = [{
    static constexpr ::llvm::StringLiteral languageAttrName = "emitsl.language";
    static constexpr ::llvm::StringLiteral attributesAttrName = "emitsl.attributes";
    static constexpr ::llvm::StringLiteral declaratorAttrName = "emitsl.declarator";
  }];
}

def DeclaratorAttr : AttrDef<EmitSL_Dialect, "Declarator"> {
  let mnemonic = "declarator";
  let summary = "Introduces a name: `qualifiers type name[sizes] : annotation`";
  let description = [{
    The array sizes are the end of `type`. Empty parts are left out. WGSL has
    `qualifiers name: type`.

    ```mlir
    #emitsl.declarator<"nointerpolation", "float2[3]", "uv", "TEXCOORD0">
    ```
  }];
  let parameters = (ins StringRefParameter<>:$qualifiers,
                        StringRefParameter<>:$type, StringRefParameter<>:$name,
                        StringRefParameter<>:$annotation);
  let assemblyFormat = "`<` $qualifiers `,` $type `,` $name `,` $annotation `>`";
}

class EmitSL_Op<string mnemonic, list<Trait> traits = []>
    : Op<EmitSL_Dialect, mnemonic, traits>;

def ValueOrPlace : AnyTypeOf<[EmitCType, EmitC_LValueType]>;

//===----------------------------------------------------------------------===//
// Declarations
//===----------------------------------------------------------------------===//

def GlobalOp : EmitSL_Op<"global"> {
  let summary = "A global variable or resource, with a constant initializer";
  let arguments = (ins DeclaratorAttr:$declarator,
                       OptionalAttr<StrAttr>:$initializer);
  let assemblyFormat = "$declarator (`=` $initializer^)? attr-dict";
}

def RecordOp : EmitSL_Op<"record"> {
  let summary = "A struct, a GLSL block or an HLSL `cbuffer`";
  let description = [{
    Prints as `head { fields } instance;`. The head's type is the keyword.
  }];
  let arguments = (ins DeclaratorAttr:$head,
                       TypedArrayAttrBase<DeclaratorAttr, "fields">:$fields,
                       OptionalAttr<StrAttr>:$instance);
  let assemblyFormat = "$head $fields (`as` $instance^)? attr-dict";
}

def DeclareOp : EmitSL_Op<"declare"> {
  let summary = "A local variable, with a name and possibly a first value";
  let description = [{
    An `immutable` one only names its first value, which a language may then take
    for the value itself.
  }];
  let arguments = (ins StrAttr:$name, Optional<EmitCType>:$initializer,
                       UnitAttr:$precise, UnitAttr:$immutable);
  let useCustomPropertiesEncoding = 1;
  let results = (outs EmitC_LValueType:$result);
  let assemblyFormat = [{
    $name (`=` $initializer^ `:` type($initializer))? `->`
    qualified(type($result)) attr-dict
  }];
  let hasVerifier = 1;
}

//===----------------------------------------------------------------------===//
// Expressions
//===----------------------------------------------------------------------===//

def NameOp : EmitSL_Op<"name", [Pure]> {
  let summary = "The place of a global or built-in variable";
  let arguments = (ins StrAttr:$name);
  let results = (outs EmitC_LValueType:$result);
  let assemblyFormat = "$name `->` qualified(type($result)) attr-dict";
}

def MemberOp : EmitSL_Op<"member", [Pure]> {
  let summary = "A field or a swizzle, of a value or of a place";
  let arguments = (ins ValueOrPlace:$base, StrAttr:$member);
  let results = (outs ValueOrPlace:$result);
  let assemblyFormat = "$base $member attr-dict `:` type($base) `->` type($result)";
}

def IndexOp : EmitSL_Op<"index", [Pure]> {
  let summary = "An element, of a value or of a place";
  let arguments = (ins ValueOrPlace:$base, EmitCType:$index);
  let results = (outs ValueOrPlace:$result);
  let assemblyFormat =
    "$base `[` $index `]` attr-dict `:` functional-type(operands, results)";
}

def FormatOp : EmitSL_Op<"format"> {
  let summary = "An expression given as text, such as a call of a method";
  let description = [{
    `$0` stands for the first operand, and gets parentheses where it needs them.
    The text must bind as tightly as a call does, or be in parentheses, which are
    printed only where needed.

    ```mlir
    %c = emitsl.format "$0.Sample($1, $2)"(%t, %s, %uv) : (!T, !S, !UV) -> !C
    ```
  }];
  let arguments = (ins StrAttr:$text, Variadic<ValueOrPlace>:$inputs);
  let results = (outs Optional<ValueOrPlace>:$result);
  let assemblyFormat =
    "$text `(` $inputs `)` attr-dict `:` functional-type($inputs, results)";
  let extraClassDeclaration = [{
    /// The text up to a placeholder, and that placeholder's number.
    struct Piece {
      ::llvm::StringRef text;
      std::optional<unsigned> input;
    };
    static ::llvm::SmallVector<Piece> split(::llvm::StringRef text);
  }];
  let hasVerifier = 1;
}

//===----------------------------------------------------------------------===//
// Control flow
//===----------------------------------------------------------------------===//

def LoopOp : EmitSL_Op<"loop", [NoRegionArguments, NoTerminator, SingleBlock]> {
  let summary = "A `for`, a `while`, or a `do` that runs `once`";
  let description = [{
    The condition is empty, or an expression and an `emitsl.condition`. The step is
    empty, or one statement. `counter` is declared by the statement before, and is
    printed within the loop's header. `hint` is an attribute such as `unroll`.
  }];
  let arguments = (ins Optional<EmitC_LValueType>:$counter,
                       OptionalAttr<StrAttr>:$hint, UnitAttr:$once);
  let regions = (region MaxSizedRegion<1>:$condition, MaxSizedRegion<1>:$step,
                        MaxSizedRegion<1>:$bodyRegion);
  let assemblyFormat = [{
    (`for` $counter^ `:` qualified(type($counter)))? attr-dict-with-keyword
    (`while` $condition^)? (`step` $step^)? `do` $bodyRegion
  }];
  let hasVerifier = 1;
}

def ConditionOp : EmitSL_Op<"condition", [HasParent<"LoopOp">, Terminator]> {
  let summary = "Says whether a loop goes on";
  let arguments = (ins I1:$value);
  let assemblyFormat = "$value attr-dict";
}

def SwitchOp : EmitSL_Op<"switch", [NoRegionArguments, NoTerminator, SingleBlock]> {
  let summary = "A `switch` without fall-through";
  let description = [{
    Each region has an array of labels, as the language spells them. An empty array
    stands for `default`.
  }];
  let arguments = (ins EmitCType:$selector,
                       TypedArrayAttrBase<StrArrayAttr, "labels">:$labels);
  let regions = (region VariadicRegion<MaxSizedRegion<1>>:$cases);
  let assemblyFormat =
    "$selector `:` type($selector) $labels attr-dict-with-keyword $cases";
  let hasVerifier = 1;
}

def JumpOp : EmitSL_Op<"jump"> {
  let summary = "`break`, `continue`, `discard`, or `return` from a nested region";
  let arguments = (ins StrAttr:$keyword, Optional<EmitCType>:$value);
  let assemblyFormat = "$keyword ($value^ `:` type($value))? attr-dict";
  let hasVerifier = 1;
}

#endif // SHADERDIALECT_DIALECT_EMITSL_OPS_TD
