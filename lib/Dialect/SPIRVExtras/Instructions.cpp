// Finds the code of an instruction or an execution mode by its name.

#include "ShaderDialect/Dialect/SPIRVExtras/Extras.h"

#include "mlir/Dialect/SPIRV/IR/SPIRVEnums.h"
#include "llvm/ADT/SmallString.h"

#include <spirv/unified1/GLSL.std.450.h>
#include <spirv/unified1/spirv.h>

using namespace mlir;
using namespace mlir::spirv::extras;

namespace {
struct NamedCode {
  StringLiteral name;
  uint32_t code;
};
} // namespace

// clang-format off
#define GL(NAME) {#NAME, GLSLstd450##NAME}
static constexpr NamedCode extendedInstructions[] = {
    GL(Version), GL(Revision), GL(Round), GL(RoundEven), GL(Trunc), GL(FAbs),
    GL(SAbs), GL(FSign), GL(SSign), GL(Floor), GL(Ceil), GL(Fract), GL(Radians),
    GL(Degrees), GL(Sin), GL(Cos), GL(Tan), GL(Asin), GL(Acos), GL(Atan),
    GL(Sinh), GL(Cosh), GL(Tanh), GL(Asinh), GL(Acosh), GL(Atanh), GL(Atan2),
    GL(Pow), GL(Exp), GL(Log), GL(Exp2), GL(Log2), GL(Sqrt), GL(InverseSqrt),
    GL(Determinant), GL(MatrixInverse), GL(Modf), GL(ModfStruct), GL(FMin),
    GL(UMin), GL(SMin), GL(FMax), GL(UMax), GL(SMax), GL(FClamp), GL(UClamp),
    GL(SClamp), GL(FMix), GL(Step), GL(SmoothStep), GL(Fma), GL(Frexp),
    GL(FrexpStruct), GL(Ldexp), GL(PackSnorm4x8), GL(PackUnorm4x8),
    GL(PackSnorm2x16), GL(PackUnorm2x16), GL(PackHalf2x16), GL(PackDouble2x32),
    GL(UnpackSnorm2x16), GL(UnpackUnorm2x16), GL(UnpackHalf2x16),
    GL(UnpackSnorm4x8), GL(UnpackUnorm4x8), GL(UnpackDouble2x32), GL(Length),
    GL(Distance), GL(Cross), GL(Normalize), GL(FaceForward), GL(Reflect),
    GL(Refract), GL(FindILsb), GL(FindSMsb), GL(FindUMsb),
    GL(InterpolateAtCentroid), GL(InterpolateAtSample), GL(InterpolateAtOffset),
    GL(NMin), GL(NMax), GL(NClamp),
};
#undef GL

/// Those that `spirv::Opcode` lacks.
#define OP(NAME) {#NAME, SpvOp##NAME}
static constexpr NamedCode coreInstructions[] = {
    OP(All), OP(Any), OP(ArrayLength), OP(AtomicFMaxEXT), OP(AtomicFMinEXT),
    OP(AtomicLoad), OP(AtomicStore), OP(DPdx), OP(DPdxCoarse), OP(DPdxFine),
    OP(DPdy), OP(DPdyCoarse), OP(DPdyFine), OP(DemoteToHelperInvocation),
    OP(Fwidth), OP(FwidthCoarse), OP(FwidthFine),
    OP(GroupNonUniformBallotBitExtract), OP(GroupNonUniformBroadcastFirst),
    OP(GroupNonUniformInverseBallot), OP(GroupNonUniformQuadBroadcast),
    OP(ImageGather), OP(ImageQueryLevels), OP(ImageQueryLod),
    OP(ImageQuerySamples), OP(ImageQuerySizeLod),
    OP(ImageSampleDrefExplicitLod), OP(ImageSampleDrefImplicitLod),
    OP(ImageSparseDrefGather), OP(ImageSparseFetch), OP(ImageSparseGather),
    OP(ImageSparseRead), OP(ImageSparseSampleDrefExplicitLod),
    OP(ImageSparseSampleDrefImplicitLod), OP(ImageSparseSampleExplicitLod),
    OP(ImageSparseSampleImplicitLod), OP(ImageSparseTexelsResident),
    OP(ImageTexelPointer), OP(IsHelperInvocationEXT), OP(OuterProduct),
    OP(QuantizeToF16), OP(ReadClockKHR), OP(SampledImage),
};
#undef OP
// clang-format on

static std::optional<InstructionCode> find(ArrayRef<NamedCode> table,
                                           StringRef name, bool extended) {
  for (const NamedCode &entry : table)
    if (entry.name == name)
      return InstructionCode{extended, entry.code};
  return std::nullopt;
}

std::optional<InstructionCode>
spirv::extras::lookupInstruction(StringRef name) {
  if (name.consume_front("GL."))
    return find(extendedInstructions, name, /*extended=*/true);
  if (auto opcode = symbolizeOpcode(SmallString<48>({"Op", name})))
    return InstructionCode{false, static_cast<uint32_t>(*opcode)};
  return find(coreInstructions, name, /*extended=*/false);
}

const ExtendedMode *spirv::extras::lookupExtendedMode(StringRef name) {
  // These are newer than the SPIR-V headers that we require.
  static constexpr ExtendedMode modes[] = {
      {"DerivativeGroupQuadsKHR", 5289, 5288,
       "SPV_KHR_compute_shader_derivatives"},
      {"DerivativeGroupLinearKHR", 5290, 5350,
       "SPV_KHR_compute_shader_derivatives"},
      {"MaximallyReconvergesKHR", 6023, 0, "SPV_KHR_maximal_reconvergence"},
      {"QuadDerivativesKHR", 5088, 5087, "SPV_KHR_quad_control"},
      {"RequireFullQuadsKHR", 5089, 5087, "SPV_KHR_quad_control"}};
  for (const ExtendedMode &mode : modes)
    if (mode.name == name)
      return &mode;
  return nullptr;
}
