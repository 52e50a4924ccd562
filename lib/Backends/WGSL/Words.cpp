// WGSL's traits, and the words that it reserves.

#include "WGSL.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::to_emitc;

/// `main` is kept for an entry point of that name.
static constexpr StringLiteral wgslKeywords =
    "NULL Self abstract active alias alignas alignof as asm asm_fragment async "
    "attribute auto await become binding_array break case cast catch class "
    "co_await co_return co_yield coherent column_major common compile "
    "compile_fragment concept const const_assert const_cast consteval "
    "constexpr "
    "constinit continue continuing crate debugger decltype default delete "
    "demote demote_to_helper diagnostic discard do dynamic_cast else enable "
    "enum explicit export extends extern external fallthrough false filter "
    "final finally fn for friend from fxgroup get goto groupshared highp if "
    "impl implements import inline instanceof interface layout let loop lowp "
    "macro macro_rules main match mediump meta mod module move mut mutable "
    "namespace new nil noexcept noinline nointerpolation non_coherent "
    "noncoherent noperspective null nullptr of operator override package "
    "packoffset partition pass patch pixelfragment precise precision premerge "
    "priv protected pub public readonly ref regardless register "
    "reinterpret_cast require requires resource restrict return self set "
    "shared "
    "sizeof smooth snorm static static_assert static_cast std struct "
    "subroutine "
    "super switch target template this thread_local throw trait true try type "
    "typedef typeid typename typeof union unless unorm unsafe unsized use "
    "using "
    "var varying virtual volatile wgsl where while with writeonly yield";

/// A declaration may hide any predeclared name, so these are the ones that the
/// output, or the source's own WGSL, is likely to use.
static constexpr StringLiteral wgslPredeclared =
    "array arrayLength atomic atomicAdd atomicAnd atomicCompareExchangeWeak "
    "atomicExchange atomicLoad atomicMax atomicMin atomicOr atomicStore "
    "atomicSub atomicXor bitcast bool countLeadingZeros countOneBits degrees "
    "extractBits f16 f32 f64 firstLeadingBit firstTrailingBit frexp function "
    "i16 i32 i64 immediate insertBits modf private ptr quantizeToF16 radians "
    "read read_write sampler sampler_comparison select storage storageBarrier "
    "textureBarrier textureDimensions textureGather textureGatherCompare "
    "textureLoad textureNumLayers textureNumLevels textureNumSamples "
    "textureSample textureSampleBias textureSampleCompare "
    "textureSampleCompareLevel textureSampleGrad textureSampleLevel "
    "textureStore u16 u32 u64 uniform workgroup workgroupUniformLoad write";

std::unique_ptr<Language> WGSL::create(Converter &converter) {
  static const LanguageTraits wgsl{.name = "WGSL",
                                   .keywords = wgslKeywords,
                                   .functions = wgslPredeclared,
                                   .intrinsics = getIntrinsics(),
                                   .halfSuffix = "h",
                                   .floatFromBits = "bitcast<f32>({0:x}u)",
                                   .doubleFromBits =
                                       "bitcast<f64>(vec2u({0:x}u, {1:x}u))",
                                   .hasEagerChoice = true,
                                   .hasOwnVocabulary = true,
                                   .assignsUnusedValues = true};
  return std::make_unique<WGSL>(wgsl, converter);
}

/// Adds `vec3f`, `mat4x3`, `texture_depth_2d`, `rgba8unorm` and the like. A
/// number after an underscore makes any of these free.
bool WGSL::isFunction(StringRef name) const {
  StringRef shaped = dropSizes(name.rtrim("fhiu"));
  auto endsIn = [&](std::initializer_list<StringRef> suffixes) {
    return llvm::any_of(suffixes,
                        [&](StringRef end) { return name.ends_with(end); });
  };
  return Language::isFunction(name) || shaped == "vec" || shaped == "mat" ||
         (name.starts_with("texture_") &&
          endsIn({"1d", "2d", "3d", "cube", "array"})) ||
         ((name.starts_with("r") || name.starts_with("bgra")) &&
          name.find_first_of("138") < 5 && endsIn({"norm", "float", "int"}));
}
