// The intrinsics: operations that some target has natively. A row holds what
// the passes need to know about one, and Intrinsics.h describes the columns.
// `stdlib/` declares its overloads, and each back end has a table that spells it.

include "llvm/TableGen/SearchableTable.td"

// The table generator looks these up, though only LLVM targets define any.
class HwMode;
class HwModeSelect;
class Instruction;

class Row<int operandCount, string typing, string effects = "Pure"> {
  Row id = !cast<Row>(NAME);
  string name = NAME;
  bits<4> arity = operandCount;
  code signature = "IntrinsicSignature::" # typing;
  code effect = "IntrinsicEffect::" # effects;
  code stages = "IntrinsicStages::Any";
  code precision = "IntrinsicPrecision::Arithmetic";
  code linearity = "Linearity::None";
  code growth = "IntrinsicGrowth::Polynomial";
  bit differentiable = 0;
  bit hasPole = 0;
  bit usesWave = 0;
  bit rereadsInput = 0;
  bits<8> costPerWord = 6;
  bits<8> fixedCost = 0;
}

// A row inherits from these to set a column.
class Stages<string value> { code stages = "IntrinsicStages::" # value; }
class Precision<string value> { code precision = "IntrinsicPrecision::" # value; }
class Linearity<string value> { code linearity = "Linearity::" # value; }
class Growth<string value> { code growth = "IntrinsicGrowth::" # value; }
class Pole { bit hasPole = 1; }
class Cost<int perWord, int fixed = 0> {
  bits<8> costPerWord = perWord;
  bits<8> fixedCost = fixed;
}

//===----------------------------------------------------------------------===//
// Mathematics
//===----------------------------------------------------------------------===//

class Math<int operandCount, string typing = "Elementwise">
    : Row<operandCount, typing> {
  let differentiable = 1;
}
class Algebraic<int operandCount, string typing = "Elementwise">
    : Math<operandCount, typing>, Precision<"Algebraic">;
class Transcendental<int operandCount>
    : Math<operandCount>, Precision<"Transcendental">;

def sin : Transcendental<1>, Growth<"Bounded">;
def cos : Transcendental<1>, Growth<"Bounded">;
def tan : Transcendental<1>, Cost<18>;
def asin : Transcendental<1>, Cost<18>;
def acos : Transcendental<1>, Cost<18>;
def atan : Transcendental<1>, Growth<"Bounded">, Cost<18>;
def atan2 : Transcendental<2>, Growth<"Bounded">, Cost<18>;
def sinh : Transcendental<1>, Growth<"Exponential">;
def cosh : Transcendental<1>, Growth<"Exponential">;
def tanh : Transcendental<1>, Growth<"Bounded">;
def asinh : Transcendental<1>;
def acosh : Transcendental<1>;
def atanh : Transcendental<1>;

def exp : Transcendental<1>, Growth<"Exponential">;
def exp2 : Transcendental<1>, Growth<"Exponential">;
def log : Transcendental<1>, Pole;
def log2 : Transcendental<1>, Pole;
// Only doubles use this row. For other types, the library scales `log2`.
def log10 : Transcendental<1>, Pole;
def pow : Transcendental<2>, Growth<"Exponential">, Cost<18>;
def sqrt : Algebraic<1>;
def rsqrt : Algebraic<1>, Growth<"Bounded">, Pole;

def floor : Math<1>, Cost<2>;
def ceil : Math<1>;
def trunc : Math<1>;
// Ties go to the even neighbour.
def round : Math<1>;
def frac : Math<1>, Cost<2>;

def abs : Math<1>, Cost<1>;
// The result has the operand's type.
def sign : Math<1>, Cost<2>;
def min : Math<2>, Cost<1>;
def max : Math<2>, Cost<1>;
def clamp : Math<3>, Cost<2>;
def saturate : Math<1>, Growth<"Bounded">, Cost<1>;
def step : Math<2>, Cost<1>;
def smoothstep : Algebraic<3>, Growth<"Bounded">;
def lerp : Algebraic<3>, Cost<2>;
def fma : Math<3>, Cost<1>;
// The identity, until derivatives are defined. Reverse mode rounds its adjoint to
// `half`, and then multiplies by a zero there as by any other number.
def narrowGradient : Math<1>, Linearity<"Linear">, Cost<0>;

def isnan : Row<1, "Classify">;
def isinf : Row<1, "Classify">;
// Its exponent is an integer, with the shape of the first operand.
def ldexp : Row<2, "Other">;

//===----------------------------------------------------------------------===//
// Vectors and matrices
//===----------------------------------------------------------------------===//

def any : Row<1, "Reduce">;
def all : Row<1, "Reduce">;

class Product<string typing> : Math<2, typing>, Linearity<"Bilinear">;

def dot : Product<"Reduce">, Cost<1>;
def length : Algebraic<1, "Reduce">, Cost<2, 6>;
def distance : Algebraic<2, "Reduce">, Cost<2, 6>;
def normalize : Algebraic<1, "Geometric">, Growth<"Bounded">, Cost<2, 6>;
def cross : Product<"Geometric">, Precision<"Algebraic">, Cost<2>;
def reflect : Algebraic<2, "Geometric">;
def refract : Algebraic<3, "Scaled">;
def faceforward : Algebraic<3, "Geometric">;
def determinant : Math<1, "Reduce">;
def transpose : Math<1, "Transposed">, Linearity<"Linear">, Cost<1>;
def mul_matrix_vector : Product<"MatrixVector">, Cost<1>;
def mul_vector_matrix : Product<"VectorMatrix">;
def mul_matrix_matrix : Product<"MatrixMatrix">;

//===----------------------------------------------------------------------===//
// Bits of 32-bit integers
//===----------------------------------------------------------------------===//

def countbits : Row<1, "Classify">;
def reversebits : Row<1, "Elementwise">;
def firstbitlow : Row<1, "Classify">;
def firstbithigh : Row<1, "Classify">;
def packHalf2x16 : Row<1, "Other">;
def unpackHalf2x16 : Row<1, "Other">;

//===----------------------------------------------------------------------===//
// Fragments
//===----------------------------------------------------------------------===//

// Differences between neighbouring pixels.
foreach name = ["ddx", "ddy", "ddx_coarse", "ddy_coarse", "ddx_fine", "ddy_fine",
                "fwidth"] in
  def name : Row<1, "Elementwise", "Convergent">, Stages<"WithDerivatives">;

// A `discard` changes it, so it counts as a write and keeps its place.
def IsHelperLane : Row<0, "Other", "Write">, Stages<"Fragment">;

let rereadsInput = 1 in {
  def EvaluateAttributeCentroid : Row<1, "Other", "Convergent">;
  def EvaluateAttributeAtSample : Row<2, "Other", "Convergent">;
  // The offset is in pixels.
  def EvaluateAttributeAtOffset : Row<2, "Other", "Convergent">;
  // On Vulkan, `slangir-lower-stage-io` makes this a load from an array.
  def GetAttributeAtVertex : Row<2, "Other">;
}

// Takes the status that a read of a sparse texture gave.
def CheckAccessFullyMapped : Row<1, "Other">;

//===----------------------------------------------------------------------===//
// Primitives, patches and meshes
//===----------------------------------------------------------------------===//

// The first operand of these two is a reference, the entry point's stream. On
// Vulkan, `slangir-lower-stage-io` makes them stores and the next two.
def AppendVertex : Row<2, "Other", "Write">, Stages<"WithStreams">;
def RestartStrip : Row<1, "Other", "Write">, Stages<"WithStreams">;
def EmitVertex : Row<0, "Other", "Write">, Stages<"WithStreams">;
def EndPrimitive : Row<0, "Other", "Write">, Stages<"WithStreams">;
// Waits until a hull shader has written all the control points of its patch.
def PatchBarrier : Row<0, "Other", "Write">;
def SetMeshOutputCounts : Row<2, "Other", "Write">, Stages<"BuildingMeshes">;
// Takes three counts and the payload, which `slangir-describe-primitives` turns
// from a value into a reference to a global.
def DispatchMesh : Row<4, "Other", "Write">, Stages<"LaunchingMeshes">;

//===----------------------------------------------------------------------===//
// Barriers, the dispatch and the device
//===----------------------------------------------------------------------===//

class Barrier : Row<0, "Other", "Write">;

def GroupMemoryBarrier : Barrier, Stages<"WithWorkgroups">;
def DeviceMemoryBarrier : Barrier;
def AllMemoryBarrier : Barrier;
def GroupMemoryBarrierWithGroupSync : Barrier, Stages<"WithWorkgroups">;
def DeviceMemoryBarrierWithGroupSync : Barrier, Stages<"WithWorkgroups">;
def AllMemoryBarrierWithGroupSync : Barrier, Stages<"WithWorkgroups">;

// Between these, the fragments of one pixel run in the order of their primitives.
def beginInvocationInterlock : Barrier, Stages<"Fragment">;
def endInvocationInterlock : Barrier, Stages<"Fragment">;

def WorkgroupCount : Row<0, "Other">, Stages<"WithWorkgroups">;
// About how many multiprocessors the GPU has; only on PTX.
def getProcessorCount : Row<0, "Other">;
// Whether an index is below a count; both are `ui32`. Under `-bounds report`, one
// that is not is a fault. Like a load from a read-only buffer, the op is pure, so
// that reverse mode can repeat it, and no pass speculates it.
def checkIndex : Row<2, "Other">, Cost<1>;
// Likewise, whether a loop's iterations are at most its `[MaxIters]`. Only the
// targets that report faults have it, and the CPU reports this one in every mode.
def checkIterations : Row<2, "Other">, Cost<1>;
// A clock counts as a write so that it keeps its place.
def getRealtimeClock : Row<0, "Other", "Write">;
def getWaveClock : Row<0, "Other", "Write">;

//===----------------------------------------------------------------------===//
// Waves
//===----------------------------------------------------------------------===//

let usesWave = 1 in {
  def WaveGetLaneCount : Row<0, "Other">;
  def WaveGetLaneIndex : Row<0, "Other">;
  def WaveGetWaveIndex : Row<0, "Other">, Stages<"WithWorkgroups">;
  def WaveGetNumWaves : Row<0, "Other">, Stages<"WithWorkgroups">;

  def WaveBarrier : Barrier;
  def WaveIsFirstLane : Row<0, "Other", "Convergent">;
  // Takes only a scalar, since the targets differ on what a vector gives.
  def WaveActiveAllEqual : Row<1, "Other", "Convergent">;
  def WaveActiveBallot : Row<1, "Other", "Convergent">;
  def WaveReadLaneAt : Row<2, "Other", "Convergent">;

  foreach name = ["WaveActiveAllTrue", "WaveActiveAnyTrue", "WaveReadLaneFirst",
                  "WaveActiveSum", "WaveActiveProduct", "WaveActiveMin",
                  "WaveActiveMax", "WaveActiveBitAnd", "WaveActiveBitOr",
                  "WaveActiveBitXor", "WavePrefixSum", "WavePrefixProduct",
                  "QuadReadAcrossX", "QuadReadAcrossY",
                  "QuadReadAcrossDiagonal"] in
    def name : Row<1, "Elementwise", "Convergent">;

  // Tensor cores, which only PTX has. All 32 lanes must take part. A *block* is
  // 8 by 8 halves: lane `4 * g + t` holds columns `2 * t` and `2 * t + 1` of row
  // `g`, in one word. A *tile* is the blocks of 16 by 16 halves, by columns.
  //
  // `a * transpose(b) + c`. `a` is a tile, as a `uint4`; `b` is two blocks side
  // by side, as a `uint2`; `c` is a `float4`, for one block above another.
  def waveMatrixMultiplyAdd : Row<3, "Other", "Convergent">;
  // The same of `bf16`, from `sm_80` on.
  def waveMatrixMultiplyAddBFloat16 : Row<3, "Other", "Convergent">;
  // The same of 8 by 16 bytes each, as words, with one block of sums as an `int2`.
  // Two constants follow, which say whether `a` and `b` are signed.
  def waveMatrixMultiplyAddBytes : Row<5, "Other", "Convergent">;
  // Four blocks, or the transpose of each, as a `uint4`. Lane `8 * i + g` passes
  // a reference to row `g` of block `i`: 16 aligned bytes of groupshared memory.
  def waveLoadBlocks : Row<1, "Other", "Write">;
  def waveLoadTransposedBlocks : Row<1, "Other", "Write">;
}

//===----------------------------------------------------------------------===//
// Vulkan's cooperative matrices and vectors
//===----------------------------------------------------------------------===//

// The components of a `cooperative_matrix` that this lane holds: how many there
// are, the one at an index, and the matrix with another value at an index.
def coopMatLength : Row<1, "Other">, Cost<0>;
def coopMatExtract : Row<2, "Other">, Cost<0, 1>;
def coopMatInsert : Row<3, "Other">, Cost<0, 1>;
// To a matrix that differs only in the type of its components.
def coopMatConvert : Row<1, "Other">;

let usesWave = 1 in {
  // These take a reference to the first element in memory, a constant that is 1
  // for an order by columns, and a stride in such elements. The matrix is last.
  def coopMatLoad : Row<3, "Other", "Convergent">;
  def coopMatStore : Row<4, "Other", "Write">;
  def coopMatMulAdd : Row<3, "Other", "Convergent">;
}

// Each takes a reference to the first element of a buffer, and an offset in bytes.
// Vectors are arrays. Formats and layouts are constants, as SPIR-V numbers them.
//
// Then come the input and its format, the matrix's format, its number of columns,
// its layout, whether to transpose it, and its stride.
def coopVecMatMul : Row<9, "Other", "Read">;
// Then come both vectors, and the matrix's layout, format and stride.
def coopVecOuterProductAccumulate : Row<7, "Other", "Write">;
def coopVecReduceSumAccumulate : Row<3, "Other", "Write">;

//===----------------------------------------------------------------------===//
// The enumeration and the table that are generated
//===----------------------------------------------------------------------===//

def ID : GenericEnum { let FilterClass = "Row"; }

def IntrinsicTable : GenericTable {
  let FilterClass = "Row";
  let CppTypeName = "IntrinsicInfo";
  let Fields = ["id", "name", "arity", "signature", "effect", "stages",
                "precision", "linearity", "growth", "differentiable", "hasPole",
                "usesWave", "rereadsInput", "costPerWord", "fixedCost"];
  string TypeOf_id = "ID";
  string TypeOf_signature = "code";
  string TypeOf_effect = "code";
  string TypeOf_stages = "code";
  string TypeOf_precision = "code";
  string TypeOf_linearity = "code";
  string TypeOf_growth = "code";
}
