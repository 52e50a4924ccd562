// GLSL's traits, and the words that it reserves.

#include "GLSL.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::to_emitc;

/// `length` is among them because GLSL reads `.length` as a method.
static constexpr StringLiteral glslKeywords =
    "active atomic_uint attribute buffer coherent common demote "
    "devicecoherent external filter fixed flat highp input invariant "
    "isubpassInput isubpassInputMS length lowp mediump nonprivate nontemporal "
    "nonuniformEXT output packed partition patch perprimitiveEXT pervertexEXT "
    "precision queuefamilycoherent readonly resource restrict samplerShadow "
    "shadercallcoherent smooth subgroupcoherent subpassInput subpassInputMS "
    "subroutine superp terminateInvocation usubpassInput usubpassInputMS "
    "varying VULKAN workgroupcoherent writeonly";

static constexpr StringLiteral glslFunctions =
    "allInvocations allInvocationsEqual anyInvocation "
    "atomicAdd atomicAnd atomicCompSwap atomicExchange atomicLoad atomicMax "
    "atomicMin atomicOr atomicStore atomicXor barrier bitCount bitfieldExtract "
    "bitfieldInsert controlBarrier debugPrintfEXT equal findLSB findMSB "
    "fwidthCoarse fwidthFine greaterThan greaterThanEqual groupMemoryBarrier "
    "imageLoad imageSamples imageSize imageStore imulExtended inverse lessThan "
    "lessThanEqual matrixCompMult memoryBarrierImage mod noise1 noise2 noise3 "
    "noise4 not notEqual outerProduct pack16 pack32 pack64 packDouble2x32 "
    "packSnorm2x16 packSnorm4x8 packUnorm2x16 packUnorm4x8 subpassLoad "
    "texelFetch texelFetchOffset texture textureGather textureGatherOffset "
    "textureGatherOffsets "
    "textureGrad textureGradOffset textureLod textureLodOffset textureOffset "
    "textureProj textureQueryLevels textureQueryLod textureSamples textureSize "
    "uaddCarry umulExtended unpack16 unpack32 unpack8 unpackDouble2x32 "
    "unpackSnorm2x16 unpackSnorm4x8 unpackUnorm2x16 unpackUnorm4x8 usubBorrow";

std::unique_ptr<Language> GLSL::create(Converter &converter) {
  static const LanguageTraits glsl{.name = "GLSL",
                                   .keywords = glslKeywords,
                                   .functions = glslFunctions,
                                   .intrinsics = getIntrinsics(),
                                   .halfSuffix = "hf",
                                   .doubleSuffix = "lf",
                                   .int64Suffix = "l",
                                   .floatFromBits = "uintBitsToFloat({0:x}u)",
                                   .doubleFromBits =
                                       "packDouble2x32(uvec2({0:x}u, {1:x}u))",
                                   .hasOnlyMain = true};
  return std::make_unique<GLSL>(glsl, converter);
}

/// Adds `mat3x2`, `u16vec4` and the like.
bool GLSL::isKeyword(StringRef name) const {
  StringRef stem = dropSizes(name);
  return Language::isKeyword(name) ||
         ((stem.consume_back("vec") || stem.consume_back("mat")) &&
          stem.rtrim("123468").size() <= 1);
}

/// Adds the families whose names are put together from parts. None of them has
/// an underscore, so a number makes such a name free.
bool GLSL::isFunction(StringRef name) const {
  bool isBitcast = name.contains("BitsTo") &&
                   (name.starts_with("float") || name.starts_with("int") ||
                    name.starts_with("uint"));
  return Language::isFunction(name) ||
         (!name.contains('_') &&
          (isBitcast || name.starts_with("imageAtomic") ||
           name.starts_with("subgroup") || name.starts_with("textureProj") ||
           name.starts_with("interpolateAt") || name.ends_with("ARB")));
}
