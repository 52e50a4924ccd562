// Constants, operators, conversions and intrinsics.
//
// Operators work on each scalar of a vector or matrix, and never broadcast. The
// type says whether they are signed, unsigned or floating-point.

#ifndef SHADERDIALECT_DIALECT_ARITHMETICOPS_TD
#define SHADERDIALECT_DIALECT_ARITHMETICOPS_TD

include "ShaderDialect/Dialect/Interfaces.td"
include "ShaderDialect/Dialect/Types.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def ConstantOp : SlangIR_Op<"constant", [ConstantLike, Pure]> {
  let summary = "A constant of any type";
  let description = [{
    The value is an integer or float attribute, an array with a constant for
    each element, `#slangir.zero` or `#slangir.undef`. `Constants.h` builds and
    takes apart each form. A NaN with a payload is written as its bits, in
    hexadecimal.

    ```mlir
    %half = slangir.constant 0.5 : f32
    %up = slangir.constant [0.0, 1.0] : !slangir.vector<f32, 2>
    %none = slangir.constant zero : !slangir.array<f32, 64>
    ```
  }];
  let arguments = (ins AnyAttr:$value);
  let results = (outs SlangIR_Value:$result);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
  let hasFolder = 1;
}

class UnaryOp<string mnemonic, string doc, Type operandType,
              list<Trait> traits = []>
    : SlangIR_Op<mnemonic, traits # [Pure, SameOperandsAndResultType]> {
  let summary = doc;
  let arguments = (ins operandType:$input);
  let results = (outs operandType:$result);
  let assemblyFormat = "$input attr-dict `:` type($result)";
  let hasFolder = 1;
}

class BinaryOp<string mnemonic, string doc, Type operandType,
               list<Trait> traits = []>
    : SlangIR_Op<mnemonic, traits # [Pure, SameOperandsAndResultType]> {
  let summary = doc;
  let arguments = (ins operandType:$lhs, operandType:$rhs);
  let results = (outs operandType:$result);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($result)";
  let hasFolder = 1;
}

def NegOp : UnaryOp<"neg", "Negation", SlangIR_Numeric, [LinearOpInterface]>;
def NotOp : UnaryOp<"not", "Logical or bitwise complement", SlangIR_Integral>;

def AddOp : BinaryOp<"add", "Sum", SlangIR_Numeric,
                     [Commutative, LinearOpInterface]>;
def SubOp : BinaryOp<"sub", "Difference", SlangIR_Numeric, [LinearOpInterface]>;
def MulOp : BinaryOp<"mul", "Product", SlangIR_Numeric,
                     [Commutative, PartlyLinear]>;
def DivOp : BinaryOp<"div", "Quotient; integers round to zero", SlangIR_Numeric,
                     [PartlyLinear]>;
def RemOp : BinaryOp<"rem", "Remainder, with the sign of the dividend",
                     SlangIR_Numeric>;
def AndOp : BinaryOp<"and", "Logical or bitwise and", SlangIR_Integral,
                     [Commutative]>;
def OrOp : BinaryOp<"or", "Logical or bitwise or", SlangIR_Integral,
                    [Commutative]>;
def XorOp : BinaryOp<"xor", "Logical or bitwise exclusive or", SlangIR_Integral,
                     [Commutative]>;
def ShlOp : BinaryOp<"shl", "Left shift", SlangIR_Integral>;
def ShrOp : BinaryOp<"shr", "Right shift; arithmetic when signed",
                     SlangIR_Integral>;

def CompareOp : SlangIR_Op<"compare", [Pure, SameTypeOperands]> {
  let summary = "Compares each pair of scalars, or two pointers";
  let description = [{
    Only `ne` is true of a NaN.
  }];
  let arguments = (ins PredicateAttr:$predicate, SlangIR_Value:$lhs,
                       SlangIR_Value:$rhs);
  let results = (outs SlangIR_Integral:$result);
  let builders = [OpBuilder<(ins "Predicate":$predicate, "::mlir::Value":$lhs,
                                 "::mlir::Value":$rhs)>];
  let assemblyFormat =
    "`` $predicate $lhs `,` $rhs attr-dict `:` type($lhs) `->` type($result)";
  let hasVerifier = 1;
  let hasFolder = 1;
}

def SelectOp : SlangIR_Op<"select",
    [LinearOpInterface, Pure,
     AllTypesMatch<["trueValue", "falseValue", "result"]>]> {
  let summary = "Picks one of two values";
  let description = [{
    A scalar condition picks a whole value of any type. A vector or matrix one
    picks each scalar.
  }];
  let arguments = (ins SlangIR_Integral:$condition, SlangIR_Value:$trueValue,
                       SlangIR_Value:$falseValue);
  let results = (outs SlangIR_Value:$result);
  let assemblyFormat = [{
    $condition `,` $trueValue `,` $falseValue attr-dict `:` type($condition) `,`
    type($result)
  }];
  let hasVerifier = 1;
  let hasFolder = 1;
}

class ConversionOp<string mnemonic, Type operandType, list<Trait> traits = []>
    : SlangIR_Op<mnemonic, traits # [Pure]> {
  let arguments = (ins operandType:$input);
  let results = (outs operandType:$result);
  let assemblyFormat = "$input attr-dict `:` type($input) `to` type($result)";
  let hasFolder = 1;
}

def CastOp : ConversionOp<"cast", SlangIR_Numeric, [PartlyLinear]> {
  let summary = "Converts each scalar, keeping the shape";
  let hasVerifier = 1;
}

def BitcastOp : ConversionOp<"bitcast", SlangIR_Value> {
  let summary = "Reads a value's bytes as another type";
  let description = [{
    Either type may be an aggregate, in scalar layout, or a pointer. Bytes that
    the input lacks are zero, and those that the result lacks are dropped, so
    this is `reinterpret` too. Matrices go by rows; with `as_stored`, they go by
    rows or by columns as they would in a buffer.
  }];
  let arguments = (ins SlangIR_Value:$input, UnitAttr:$as_stored);
  let extraClassDeclaration = [{
    /// Whether both types are made of one float type alone, so that the op
    /// only regroups floats, and is linear in them.
    bool keepsFloats();
  }];
}

def IntrinsicOp : SlangIR_Op<"intrinsic",
    [DeclareOpInterfaceMethods<MemoryEffectsOpInterface>,
     DeclareOpInterfaceMethods<ConditionallySpeculatable>, PartlyLinear]> {
  let summary = "Applies a row of `Intrinsics.td`";
  let description = [{
    ```mlir
    %y = slangir.intrinsic sin(%x) : (f32) -> f32
    ```
  }];
  let arguments = (ins IntrinsicAttr:$intrinsic, Variadic<SlangIR_ValueOrRef>:$inputs);
  let results = (outs Variadic<SlangIR_Value>:$results);
  let extraClassDeclaration = [{
    const IntrinsicInfo &getInfo() { return getIntrinsicInfo(getIntrinsic()); }
    /// The first input if it is a reference, else null. The op may reach beyond
    /// that place, to any other in its buffer or variable.
    ::mlir::Value getMemory();
  }];
  let assemblyFormat = [{
    custom<IntrinsicName>($intrinsic) `(` $inputs `)` attr-dict `:`
    functional-type($inputs, $results)
  }];
  let hasVerifier = 1;
  let hasFolder = 1;
}

#endif // SHADERDIALECT_DIALECT_ARITHMETICOPS_TD
