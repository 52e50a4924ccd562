// Converts the intrinsics, by a table of their instructions, and messages.

#include "Converter.h"

#include "ShaderDialect/Dialect/SPIRVExtras/Grammar.h"
#include "ShaderDialect/Layout/SystemValues.h"

#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/Endian.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::to_spirv;
using spirv::extras::OperandKind;

namespace {

/// An enumerant or a number that an instruction takes.
struct FixedOperand {
  constexpr FixedOperand() = default;
  template <typename T>
  constexpr FixedOperand(T enumerant)
      : word(static_cast<uint32_t>(enumerant)) {}
  uint32_t word = 0;
};

/// An intrinsic that has no row is an error, unless it is a built-in variable.
struct IntrinsicInstruction {
  Intrinsic::ID intrinsic;
  /// The scalar type of the first operand picks one.
  ByScalar names;
  /// The operands besides the intrinsic's own. The grammar says where they go.
  std::array<FixedOperand, 3> fixed;
};

} // namespace

static constexpr ByScalar forAll(StringRef name) {
  return {name, name, name, name};
}

static constexpr ByScalar forIntegers(StringRef name) {
  return {"", name, name};
}

static const IntrinsicInstruction *findInstruction(Intrinsic::ID intrinsic) {
  using enum Intrinsic::ID;
  using enum spirv::Scope;
  using enum spirv::GroupOperation;
  using Memory = spirv::MemorySemantics;
  constexpr Memory shared = Memory::AcquireRelease | Memory::WorkgroupMemory;
  constexpr Memory global =
      Memory::AcquireRelease | Memory::UniformMemory | Memory::ImageMemory;
  constexpr ByScalar fence = forAll("MemoryBarrier"),
                     barrier = forAll("ControlBarrier"),
                     swap = forAll("GroupNonUniformQuadSwap");
  constexpr ByScalar sum{"GroupNonUniformFAdd", "GroupNonUniformIAdd",
                         "GroupNonUniformIAdd"};
  constexpr ByScalar product{"GroupNonUniformFMul", "GroupNonUniformIMul",
                             "GroupNonUniformIMul"};

  static constexpr IntrinsicInstruction table[] = {
      // clang-format off
      {sin, {"GL.Sin"}}, {asin, {"GL.Asin"}},
      {cos, {"GL.Cos"}}, {acos, {"GL.Acos"}},
      {tan, {"GL.Tan"}}, {atan, {"GL.Atan"}}, {atan2, {"GL.Atan2"}},
      {sinh, {"GL.Sinh"}}, {asinh, {"GL.Asinh"}},
      {cosh, {"GL.Cosh"}}, {acosh, {"GL.Acosh"}},
      {tanh, {"GL.Tanh"}}, {atanh, {"GL.Atanh"}},
      {exp, {"GL.Exp"}}, {exp2, {"GL.Exp2"}}, {pow, {"GL.Pow"}},
      {log, {"GL.Log"}}, {log2, {"GL.Log2"}},
      {sqrt, {"GL.Sqrt"}}, {rsqrt, {"GL.InverseSqrt"}},
      {floor, {"GL.Floor"}}, {ceil, {"GL.Ceil"}}, {trunc, {"GL.Trunc"}},
      {round, {"GL.RoundEven"}}, {frac, {"GL.Fract"}},
      {abs, {"GL.FAbs", "GL.SAbs"}}, {sign, {"GL.FSign"}},
      // Only these forms pass over a NaN on every driver.
      {min, {"GL.NMin", "GL.SMin", "GL.UMin"}},
      {max, {"GL.NMax", "GL.SMax", "GL.UMax"}},
      {clamp, {"GL.NClamp", "GL.SClamp", "GL.UClamp"}},
      {step, {"GL.Step"}}, {smoothstep, {"GL.SmoothStep"}},
      {lerp, {"GL.FMix"}}, {fma, {"GL.Fma"}}, {ldexp, {"GL.Ldexp"}},
      {isnan, {"IsNan"}}, {isinf, {"IsInf"}},

      {any, {.forBool = "Any"}}, {all, {.forBool = "All"}},
      {dot, {"Dot"}}, {cross, {"GL.Cross"}}, {normalize, {"GL.Normalize"}},
      {length, {"GL.Length"}}, {distance, {"GL.Distance"}},
      {reflect, {"GL.Reflect"}}, {refract, {"GL.Refract"}},
      {faceforward, {"GL.FaceForward"}},
      {determinant, {"GL.Determinant"}}, {transpose, {"Transpose"}},
      {mul_matrix_vector, {"VectorTimesMatrix"}},
      {mul_vector_matrix, {"MatrixTimesVector"}},
      {mul_matrix_matrix, {"MatrixTimesMatrix"}},

      {countbits, forIntegers("BitCount")},
      {reversebits, forIntegers("BitReverse")},
      {firstbitlow, forIntegers("GL.FindILsb")},
      {firstbithigh, {"", "GL.FindSMsb", "GL.FindUMsb"}},
      {packHalf2x16, {"GL.PackHalf2x16"}},
      {unpackHalf2x16, {.forUnsigned = "GL.UnpackHalf2x16"}},

      {ddx, {"DPdx"}}, {ddx_coarse, {"DPdxCoarse"}}, {ddx_fine, {"DPdxFine"}},
      {ddy, {"DPdy"}}, {ddy_coarse, {"DPdyCoarse"}}, {ddy_fine, {"DPdyFine"}},
      {fwidth, {"Fwidth"}},
      {IsHelperLane, forAll("IsHelperInvocationEXT")},
      {EvaluateAttributeCentroid, {"GL.InterpolateAtCentroid"}},
      {EvaluateAttributeAtSample, {"GL.InterpolateAtSample"}},
      {EvaluateAttributeAtOffset, {"GL.InterpolateAtOffset"}},
      {CheckAccessFullyMapped, {.forUnsigned = "ImageSparseTexelsResident"}},

      {EmitVertex, forAll("EmitVertex")}, {EndPrimitive, forAll("EndPrimitive")},
      {PatchBarrier, barrier, {Workgroup, Invocation, Memory::None}},
      {SetMeshOutputCounts, forAll("SetMeshOutputsEXT")},
      {DispatchMesh, forAll("EmitMeshTasksEXT")},

      {GroupMemoryBarrier, fence, {Workgroup, shared}},
      {DeviceMemoryBarrier, fence, {Device, global}},
      {AllMemoryBarrier, fence, {Device, shared | global}},
      {GroupMemoryBarrierWithGroupSync, barrier, {Workgroup, Workgroup, shared}},
      {DeviceMemoryBarrierWithGroupSync, barrier, {Workgroup, Device, global}},
      {AllMemoryBarrierWithGroupSync, barrier,
       {Workgroup, Device, shared | global}},
      {WaveBarrier, barrier, {Subgroup, Subgroup, shared | global}},
      {beginInvocationInterlock, forAll("BeginInvocationInterlockEXT")},
      {endInvocationInterlock, forAll("EndInvocationInterlockEXT")},
      {getRealtimeClock, forAll("ReadClockKHR"), {Device}},
      {getWaveClock, forAll("ReadClockKHR"), {Subgroup}},

      {WaveIsFirstLane, forAll("GroupNonUniformElect"), {Subgroup}},
      {WaveActiveAllTrue, forAll("GroupNonUniformAll"), {Subgroup}},
      {WaveActiveAnyTrue, forAll("GroupNonUniformAny"), {Subgroup}},
      {WaveActiveAllEqual, forAll("GroupNonUniformAllEqual"), {Subgroup}},
      {WaveActiveBallot, forAll("GroupNonUniformBallot"), {Subgroup}},
      {WaveReadLaneFirst, forAll("GroupNonUniformBroadcastFirst"), {Subgroup}},
      {WaveReadLaneAt, forAll("GroupNonUniformShuffle"), {Subgroup}},
      {QuadReadAcrossX, swap, {Subgroup, /*direction=*/0}},
      {QuadReadAcrossY, swap, {Subgroup, /*direction=*/1}},
      {QuadReadAcrossDiagonal, swap, {Subgroup, /*direction=*/2}},
      {WaveActiveSum, sum, {Subgroup, Reduce}},
      {WavePrefixSum, sum, {Subgroup, ExclusiveScan}},
      {WaveActiveProduct, product, {Subgroup, Reduce}},
      {WavePrefixProduct, product, {Subgroup, ExclusiveScan}},
      {WaveActiveMin, {"GroupNonUniformFMin", "GroupNonUniformSMin",
                       "GroupNonUniformUMin"}, {Subgroup, Reduce}},
      {WaveActiveMax, {"GroupNonUniformFMax", "GroupNonUniformSMax",
                       "GroupNonUniformUMax"}, {Subgroup, Reduce}},
      {WaveActiveBitAnd, forIntegers("GroupNonUniformBitwiseAnd"), {Subgroup, Reduce}},
      {WaveActiveBitOr, forIntegers("GroupNonUniformBitwiseOr"), {Subgroup, Reduce}},
      {WaveActiveBitXor, forIntegers("GroupNonUniformBitwiseXor"), {Subgroup, Reduce}},
      // clang-format on
  };
  const auto *row =
      std::ranges::find(table, intrinsic, &IntrinsicInstruction::intrinsic);
  return row == std::end(table) ? nullptr : row;
}

/// Upstream's ops on integers insist on one type for operands and result, and
/// some of them on a signless one.
static bool upstreamRefuses(IntrinsicOp op) {
  if (op.getIntrinsic() == Intrinsic::firstbithigh ||
      op.getIntrinsic() == Intrinsic::unpackHalf2x16)
    return true;
  if (op.getNumResults() == 0 || op.getInputs().empty())
    return false;
  Type result = op.getResult(0).getType();
  Type scalar = getScalarType(result);
  return scalar.isInteger() && !scalar.isInteger(1) &&
         result != op.getInputs().front().getType();
}

Value Converter::convert(IntrinsicOp op) {
  const IntrinsicInfo &info = op.getInfo();
  Type type = op.getNumResults() ? getType(op.getResult(0)) : Type();
  if (StringRef builtIn = getQueriedBuiltin(info.id); !builtIn.empty() && type)
    return loadBuiltIn(builtIn, type);
  if (std::optional<Value> result = convertCooperative(op))
    return *result;
  const IntrinsicInstruction *row = findInstruction(info.id);
  StringRef name;
  if (row)
    name = row->names.pick(info.arity ? op.getOperand(0).getType()
                                      : b.getI1Type());
  if (name.empty())
    return refuse(op, "SPIR-V has no '" + info.name + "' for these arguments");

  SmallVector<Value, 4> inputs = get(op.getInputs());
  // SPIR-V calls our rows columns, so its products are in the reverse order.
  if (info.isMatrixProduct())
    std::swap(inputs[0], inputs[1]);
  if (info.id == Intrinsic::beginInvocationInterlock) {
    b.requirements.add(spirv::Capability::FragmentShaderPixelInterlockEXT);
    function->modes.insert(
        b.getArrayAttr({b.getStringAttr("ExecutionMode"),
                        b.literal(llvm::to_underlying(
                            spirv::ExecutionMode::PixelInterlockOrderedEXT))}));
  }
  if (info.rereadsInput) {
    auto load = op.getOperand(0).getDefiningOp<LoadOp>();
    if (!load)
      return refuse(op, "'" + info.name + "' takes a fragment shader's input");
    inputs[0] = get(load.getRef());
  }

  SmallVector<Value, 4> leading, trailing;
  SmallVector<int32_t, 1> literals;
  ArrayRef<Value> rest = inputs;
  const FixedOperand *fixed = row->fixed.begin();
  for (auto [kind, quantifier, category] :
       spirv::extras::lookupInstruction(name)->operands) {
    SmallVector<Value, 4> &operands = literals.empty() ? leading : trailing;
    if (kind == OperandKind::Value && !rest.empty())
      operands.push_back(rest.consume_front());
    else if (kind == OperandKind::Literal)
      literals.push_back(fixed++->word);
    else if (quantifier == spirv::extras::Quantifier::One)
      operands.push_back(b.unsignedConstant(fixed++->word));
  }
  return literals.empty() && !upstreamRefuses(op)
             ? b.op(name, type, leading)
             : b.instruction(name, type, leading, literals, trailing);
}

Value Converter::convert(PrintfOp op) {
  b.print(op.getFormatAttr(), get(op.getValues()));
  return {};
}

/// The message is a struct: the words of the format, and then the values, each
/// aligned to its scalar.
Value Converter::convert(AbortOp op) {
  Type word = b.getIntegerType(32, /*isSigned=*/false);
  std::string format = op.getFormat().str();
  format.resize(llvm::alignTo(format.size() + 1, 4));
  SmallVector<Attribute> words;
  for (size_t at = 0; at < format.size(); at += 4)
    words.push_back(
        b.getIntegerAttr(word, llvm::support::endian::read32le(&format[at])));
  SmallVector<Value> parts{
      b.constant(spirv::ArrayType::get(word, words.size(), /*stride=*/4),
                 b.getArrayAttr(words))};
  SmallVector<spirv::StructType::OffsetInfo> offsets{0};
  uint64_t size = format.size();
  for (Value source : op.getValues()) {
    Value part = get(source);
    Type type = source.getType();
    if (!getElementTypeOrSelf(part).isIntOrFloat())
      return refuse(op, "'abort' takes only scalars and vectors");
    if (getScalarType(type).isInteger(1)) {
      type = withScalarType(type, word);
      Type flags = types.get(type);
      part = b.op("Select", flags,
                  {part, b.splatConstant(flags, 1), b.splatConstant(flags, 0)});
    }
    unsigned bytes = getElementTypeOrSelf(part).getIntOrFloatBitWidth() / 8;
    offsets.push_back(llvm::alignTo(size, bytes));
    size = offsets.back() + bytes * getElementCount(type).value_or(1);
    parts.push_back(part);
  }
  Type message = spirv::StructType::get(
      llvm::to_vector(ValueRange(parts).getTypes()), offsets);
  b.words("AbortKHR",
          {message, b.instruction("CompositeConstruct", message, parts)});
  b.ended();
  return {};
}
