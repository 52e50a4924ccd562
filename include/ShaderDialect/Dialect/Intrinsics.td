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
def Scaled : Enumerator<"IntrinsicSignature::Scaled">;
def Transposed : Enumerator<"IntrinsicSignature::Transposed">;
def MatrixVector : Enumerator<"IntrinsicSignature::MatrixVector">;
def VectorMatrix : Enumerator<"IntrinsicSignature::VectorMatrix">;
def MatrixMatrix : Enumerator<"IntrinsicSignature::MatrixMatrix">;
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

  // The instruction, by the scalar type of the first operand; with no operand,
  // `spirvUnsigned`. "GL.Name" is one of GLSL.std.450, "@Name" loads a built-in
  // variable, and any other is a core one. Operands may follow the name: `$i` is
  // an input, `&i` the variable that it was loaded from, `#n` an unsigned
  // constant, and `n` a literal word.
  string spirvFloat = "";
  string spirvSigned = "";
  string spirvUnsigned = "";
  string spirvBool = "";

  // A function's name, "=variable", or a template in which `$i` is an input and
  // `$T` the result's type. An empty cell is an error on that target.
  string hlsl = NAME;
  string glsl = NAME;
  string glslExtension = "";
}

class Spelled<string inGLSL, string inHLSL = NAME> {
  string hlsl = inHLSL;
  string glsl = inGLSL;
}

class OnAnyScalar<string instruction> {
  string spirvFloat = instruction;
  string spirvSigned = instruction;
  string spirvUnsigned = instruction;
  string spirvBool = instruction;
}

//===----------------------------------------------------------------------===//
// Mathematics
//===----------------------------------------------------------------------===//

class Math<int operandCount, string instruction,
           Enumerator typing = Elementwise> : Row<operandCount, typing> {
  let differentiable = 1;
  let spirvFloat = "GL." # instruction;
}

class Ordering<int operandCount, string instruction>
    : Math<operandCount, "F" # instruction> {
  let spirvSigned = "GL.S" # instruction;
  let spirvUnsigned = "GL.U" # instruction;
}

def sin : Math<1, "Sin">;
def cos : Math<1, "Cos">;
def tan : Math<1, "Tan">;
def asin : Math<1, "Asin">;
def acos : Math<1, "Acos">;
def atan : Math<1, "Atan">;
def atan2 : Math<2, "Atan2">, Spelled<"atan">;
def sinh : Math<1, "Sinh">;
def cosh : Math<1, "Cosh">;
def tanh : Math<1, "Tanh">;
def asinh : Math<1, "Asinh">,
            Spelled<"asinh", "(sign($0) * log(abs($0) + sqrt($0 * $0 + 1)))">;
def acosh : Math<1, "Acosh">, Spelled<"acosh", "log($0 + sqrt($0 * $0 - 1))">;
def atanh : Math<1, "Atanh">, Spelled<"atanh", "(log((1 + $0) / (1 - $0)) / 2)">;

def exp : Math<1, "Exp">;
def exp2 : Math<1, "Exp2">;
def log : Math<1, "Log">;
def log2 : Math<1, "Log2">;
// Only doubles use it, and they get a routine. The others scale `log2`.
def log10 : Row<1, Elementwise>, Spelled<""> { let differentiable = 1; }
def pow : Math<2, "Pow">;
def sqrt : Math<1, "Sqrt">;
def rsqrt : Math<1, "InverseSqrt">, Spelled<"inversesqrt">;

def floor : Math<1, "Floor">;
def ceil : Math<1, "Ceil">;
def trunc : Math<1, "Trunc">;
def round : Math<1, "RoundEven">, Spelled<"roundEven">;
def frac : Math<1, "Fract">, Spelled<"fract">;

def abs : Math<1, "FAbs"> { let spirvSigned = "GL.SAbs"; }
// The result has the operand's type.
def sign : Math<1, "FSign">, Spelled<"sign", "$T(sign($0))">;
def min : Ordering<2, "Min">;
def max : Ordering<2, "Max">;
def clamp : Ordering<3, "Clamp">;
def saturate : Row<1, Elementwise>, Spelled<""> { let differentiable = 1; }
def step : Math<2, "Step">;
def smoothstep : Math<3, "SmoothStep">;
def lerp : Math<3, "FMix">, Spelled<"mix">;
// HLSL's own `fma` takes only doubles.
def fma : Math<3, "Fma">, Spelled<"fma", "mad">;

def isnan : Row<1, Classify> { let spirvFloat = "IsNan"; }
def isinf : Row<1, Classify> { let spirvFloat = "IsInf"; }
// Its exponent is an integer, with the shape of the first operand.
def ldexp : Row<2, Other> { let spirvFloat = "GL.Ldexp"; }

//===----------------------------------------------------------------------===//
// Vectors and matrices
//===----------------------------------------------------------------------===//

def any : Row<1, Reduce> { let spirvBool = "Any"; }
def all : Row<1, Reduce> { let spirvBool = "All"; }

class Algebra<int operandCount, string instruction, Enumerator typing>
    : Row<operandCount, typing> {
  let differentiable = 1;
  let spirvFloat = instruction;
}

def dot : Algebra<2, "Dot", Reduce>;
def length : Math<1, "Length", Reduce>;
def distance : Math<2, "Distance", Reduce>;
def normalize : Math<1, "Normalize">;
def cross : Math<2, "Cross">;
def reflect : Math<2, "Reflect">;
def refract : Math<3, "Refract", Scaled>;
def faceforward : Math<3, "FaceForward">;
def determinant : Math<1, "Determinant", Reduce>;
def transpose : Algebra<1, "Transpose", Transposed>;

// SPIR-V and GLSL call our rows columns, so their products are in reverse order.
class Product<string instruction, Enumerator typing>
    : Algebra<2, instruction # " $1 $0", typing>, Spelled<"($1 * $0)", "mul">;
def mul_matrix_vector : Product<"VectorTimesMatrix", MatrixVector>;
def mul_vector_matrix : Product<"MatrixTimesVector", VectorMatrix>;
def mul_matrix_matrix : Product<"MatrixTimesMatrix", MatrixMatrix>;

//===----------------------------------------------------------------------===//
// Bits of 32-bit integers
//===----------------------------------------------------------------------===//

def countbits : Row<1, Classify>, OnAnyScalar<"BitCount">,
                Spelled<"$T(bitCount($0))">;
def reversebits : Row<1, Elementwise>, OnAnyScalar<"BitReverse">,
                  Spelled<"bitfieldReverse">;
def firstbitlow : Row<1, Classify>, OnAnyScalar<"GL.FindILsb">,
                  Spelled<"$T(findLSB($0))">;
def firstbithigh : Row<1, Classify>, Spelled<"$T(findMSB($0))"> {
  let spirvSigned = "GL.FindSMsb";
  let spirvUnsigned = "GL.FindUMsb";
}

def packHalf2x16 : Row<1, Other> {
  let spirvFloat = "GL.PackHalf2x16";
  let hlsl = "(f32tof16($0.x) | (f32tof16($0.y) << 16))";
}
def unpackHalf2x16 : Row<1, Other> {
  let spirvUnsigned = "GL.UnpackHalf2x16";
  let hlsl = "float2(f16tof32($0), f16tof32($0 >> 16))";
}

//===----------------------------------------------------------------------===//
// Differences between neighbouring pixels
//===----------------------------------------------------------------------===//

class Difference<string instruction, string inGLSL>
    : Row<1, Elementwise, Convergent>, Spelled<inGLSL, NAME> {
  let spirvFloat = instruction;
}

def ddx : Difference<"DPdx", "dFdx">;
def ddy : Difference<"DPdy", "dFdy">;
def ddx_coarse : Difference<"DPdxCoarse", "dFdxCoarse">;
def ddy_coarse : Difference<"DPdyCoarse", "dFdyCoarse">;
def ddx_fine : Difference<"DPdxFine", "dFdxFine">;
def ddy_fine : Difference<"DPdyFine", "dFdyFine">;
def fwidth : Difference<"Fwidth", "fwidth">;

// A `discard` changes it, so it counts as a write and keeps its place.
def IsHelperLane : Row<0, Other, Write>, OnAnyScalar<"IsHelperInvocationEXT">,
                   Spelled<"helperInvocationEXT"> {
  let glslExtension = "GL_EXT_demote_to_helper_invocation";
}

//===----------------------------------------------------------------------===//
// Other values of a fragment's input, which is the first operand
//===----------------------------------------------------------------------===//

class Interpolation<int operandCount, string place, string operands>
    : Row<operandCount, Other, Convergent> {
  let spirvFloat = "GL.InterpolateAt" # place # " &0" # operands;
  let glsl = "interpolateAt" # place;
}

def EvaluateAttributeCentroid : Interpolation<1, "Centroid", "">;
def EvaluateAttributeAtSample : Interpolation<2, "Sample", " $1"> {
  let glsl = "interpolateAtSample($0, int($1))";
}
// In pixels, where HLSL counts sixteenths.
def EvaluateAttributeAtOffset : Interpolation<2, "Offset", " $1"> {
  let hlsl = "EvaluateAttributeSnapped($0, int2($1 * 16))";
}
// On Vulkan, `slangir-lower-stage-io` makes this a load from an array.
def GetAttributeAtVertex : Row<2, Other>, Spelled<"">;

//===----------------------------------------------------------------------===//
// Sparse textures
//===----------------------------------------------------------------------===//

def CheckAccessFullyMapped : Row<1, Other>,
                             Spelled<"sparseTexelsResidentARB(int($0))"> {
  let spirvUnsigned = "ImageSparseTexelsResident";
  let glslExtension = "GL_ARB_sparse_texture2";
}

//===----------------------------------------------------------------------===//
// Barriers
//===----------------------------------------------------------------------===//

// `memory` is SPIR-V's scope (1: device, 2: workgroup), then its semantics:
// acquire and release (8) of buffers (64), shared memory (256) or images (2048).
multiclass Barrier<string memory, string inGLSL> {
  def "" : Row<0, Other, Write>, OnAnyScalar<"MemoryBarrier " # memory>,
           Spelled<inGLSL, NAME>;
  def WithGroupSync
      : Row<0, Other, Write>, OnAnyScalar<"ControlBarrier #2 " # memory>,
        Spelled<inGLSL # "; barrier()", NAME # "WithGroupSync">;
}

defm GroupMemoryBarrier : Barrier<"#2 #264", "memoryBarrierShared()">;
defm DeviceMemoryBarrier
    : Barrier<"#1 #2120", "memoryBarrierBuffer(); memoryBarrierImage()">;
defm AllMemoryBarrier : Barrier<"#1 #2376", "memoryBarrier()">;

//===----------------------------------------------------------------------===//
// The dispatch and the device
//===----------------------------------------------------------------------===//

def WorkgroupCount : Row<0, Other>, OnAnyScalar<"@NumWorkgroups">,
                     Spelled<"=gl_NumWorkGroups", "">;
// It counts as a write so that it keeps its place. `#1` is the device's scope.
def getRealtimeClock : Row<0, Other, Write>, OnAnyScalar<"ReadClockKHR #1">,
                       Spelled<"clockRealtime2x32EXT", ""> {
  let glslExtension = "GL_EXT_shader_realtime_clock";
}
def getWaveClock : Row<0, Other, Write>, OnAnyScalar<"ReadClockKHR #3">,
                   Spelled<"clock2x32ARB", ""> {
  let glslExtension = "GL_ARB_shader_clock";
}

//===----------------------------------------------------------------------===//
// Waves
//===----------------------------------------------------------------------===//

class WaveVariable<string builtin, string inGLSL, string inHLSL = NAME>
    : Row<0, Other>, OnAnyScalar<"@" # builtin>, Spelled<"=" # inGLSL, inHLSL> {
  let glslExtension = "GL_KHR_shader_subgroup_basic";
}

def WaveGetLaneCount : WaveVariable<"SubgroupSize", "gl_SubgroupSize">;
def WaveGetLaneIndex
    : WaveVariable<"SubgroupLocalInvocationId", "gl_SubgroupInvocationID">;
// On HLSL, `slangir-expand-operations` derives these two.
def WaveGetWaveIndex : WaveVariable<"SubgroupId", "gl_SubgroupID", "">;
def WaveGetNumWaves : WaveVariable<"NumSubgroups", "gl_NumSubgroups", "">;

// The `#3` in each instruction is the subgroup scope.
class Wave<int operandCount, Enumerator typing, string operation,
           string operands, string feature>
    : Row<operandCount, typing, Convergent>,
      OnAnyScalar<"GroupNonUniform" # operation # " #3" # operands> {
  let glsl = "subgroup" # operation;
  let glslExtension = "GL_KHR_shader_subgroup_" # feature;
}

def WaveBarrier : Row<0, Other, Write>, OnAnyScalar<"ControlBarrier #3 #3 #2376">,
                  Spelled<"subgroupBarrier", "AllMemoryBarrier"> {
  let glslExtension = "GL_KHR_shader_subgroup_basic";
}

def WaveIsFirstLane : Wave<0, Other, "Elect", "", "basic">;
def WaveActiveAllTrue : Wave<1, Elementwise, "All", " $0", "vote">;
def WaveActiveAnyTrue : Wave<1, Elementwise, "Any", " $0", "vote">;
// Of a scalar: the targets differ on what a vector gives.
def WaveActiveAllEqual : Wave<1, Other, "AllEqual", " $0", "vote">;
def WaveActiveBallot : Wave<1, Other, "Ballot", " $0", "ballot">;
def WaveReadLaneFirst : Wave<1, Elementwise, "BroadcastFirst", " $0", "ballot">;
def WaveReadLaneAt : Wave<2, Other, "Shuffle", " $0 $1", "shuffle">;

class QuadSwap<int direction, string inGLSL>
    : Wave<1, Elementwise, "QuadSwap", " $0 #" # direction, "quad"> {
  let glsl = "subgroupQuadSwap" # inGLSL;
}

def QuadReadAcrossX : QuadSwap<0, "Horizontal">;
def QuadReadAcrossY : QuadSwap<1, "Vertical">;
def QuadReadAcrossDiagonal : QuadSwap<2, "Diagonal">;

// `kinds` starts the instruction's name for floats, signed and unsigned integers.
// `scan` is SPIR-V's group operation: 0 reduces, and 2 is an exclusive prefix.
class WaveFold<string operation, list<string> kinds, int scan = 0>
    : Row<1, Elementwise, Convergent> {
  defvar rest = operation # " #3 " # scan # " $0";
  let spirvFloat = "GroupNonUniform" # kinds[0] # rest;
  let spirvSigned = "GroupNonUniform" # kinds[1] # rest;
  let spirvUnsigned = "GroupNonUniform" # kinds[2] # rest;
  let glsl = "subgroup" # !if(scan, "Exclusive", "") # operation;
  let glslExtension = "GL_KHR_shader_subgroup_arithmetic";
}

class WaveBitFold<string operation>
    : WaveFold<operation, ["", "Bitwise", "Bitwise"]> {
  let spirvFloat = "";
}

def WaveActiveSum : WaveFold<"Add", ["F", "I", "I"]>;
def WaveActiveProduct : WaveFold<"Mul", ["F", "I", "I"]>;
def WaveActiveMin : WaveFold<"Min", ["F", "S", "U"]>;
def WaveActiveMax : WaveFold<"Max", ["F", "S", "U"]>;
def WaveActiveBitAnd : WaveBitFold<"And">;
def WaveActiveBitOr : WaveBitFold<"Or">;
def WaveActiveBitXor : WaveBitFold<"Xor">;
def WavePrefixSum : WaveFold<"Add", ["F", "I", "I"], 2>;
def WavePrefixProduct : WaveFold<"Mul", ["F", "I", "I"], 2>;

def IntrinsicTable : GenericTable {
  let FilterClass = "Row";
  let CppTypeName = "IntrinsicInfo";
  let Fields = ["name", "arity", "signature", "effect", "differentiable",
                "spirvFloat", "spirvSigned", "spirvUnsigned", "spirvBool",
                "hlsl", "glsl", "glslExtension"];
  string TypeOf_signature = "code";
  string TypeOf_effect = "code";
}
