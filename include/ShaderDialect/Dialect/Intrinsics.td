// The intrinsics: operations that some target has natively. A row holds all
// that the compiler knows of one. `stdlib/` gives its overloads, and autodiff
// finds a differentiable row's rule by its name.

include "llvm/TableGen/SearchableTable.td"

// The table generator looks these up, though only LLVM targets define any.
class HwMode;
class HwModeSelect;
class Instruction;

class Enumerator<string qualifiedName> { code spelling = qualifiedName; }

// How the operands' and the result's types relate.
def Elementwise : Enumerator<"IntrinsicSignature::Elementwise">;
def Classify : Enumerator<"IntrinsicSignature::Classify">;
def Reduce : Enumerator<"IntrinsicSignature::Reduce">;
def Other : Enumerator<"IntrinsicSignature::Other">;

def Pure : Enumerator<"IntrinsicEffect::Pure">;
def Convergent : Enumerator<"IntrinsicEffect::Convergent">;
def Write : Enumerator<"IntrinsicEffect::Write">;

class Row<int operandCount, Enumerator typing, Enumerator effects = Pure> {
  string name = NAME;
  bits<4> arity = operandCount;
  code signature = typing.spelling;
  code effect = effects.spelling;
  bit differentiable = 0;
  // "GL.Name" is an instruction of GLSL.std.450; any other, a core one.
  string spirvFloat = "";
  string spirvSigned = "";
  string spirvUnsigned = "";
  string hlsl = NAME;
  string glsl = NAME;
}

class Math<int operandCount, string instruction,
           Enumerator typing = Elementwise> : Row<operandCount, typing> {
  let differentiable = 1;
  let spirvFloat = "GL." # instruction;
}

def sin : Math<1, "Sin">;
def cos : Math<1, "Cos">;

def IntrinsicTable : GenericTable {
  let FilterClass = "Row";
  let CppTypeName = "IntrinsicInfo";
  let Fields = ["name", "arity", "signature", "effect", "differentiable",
                "spirvFloat", "spirvSigned", "spirvUnsigned", "hlsl", "glsl"];
  string TypeOf_signature = "code";
  string TypeOf_effect = "code";
}
