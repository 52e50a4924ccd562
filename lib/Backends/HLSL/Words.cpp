// HLSL's traits, and the words that it reserves.

#include "HLSL.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::to_emitc;

static constexpr StringLiteral hlslKeywords =
    "AppendStructuredBuffer asm_fragment auto BlendState Buffer "
    "ByteAddressBuffer catch cbuffer char column_major compile "
    "compile_fragment CompileShader ComputeShader const_cast ConstantBuffer "
    "ConsumeStructuredBuffer decl delete DepthStencilState DepthStencilView "
    "DomainShader dword dynamic_cast explicit friend fxgroup GeometryShader "
    "globallycoherent groupshared Hullshader indices InputPatch line lineadj "
    "linear LineStream matrix min10float min12int min16float min16int "
    "min16uint mutable new nointerpolation NULL operator OutputPatch "
    "packoffset pass payload pixelfragment PixelShader point PointStream "
    "primitives private protected RasterizerState RayDesc RayQuery "
    "RaytracingAccelerationStructure register reinterpret_cast "
    "RenderTargetView row_major RWBuffer RWByteAddressBuffer "
    "RWStructuredBuffer sampler_state SamplerComparisonState samplerCUBE "
    "SamplerState signed snorm stateblock stateblock_state static_cast string "
    "StructuredBuffer SubpassInput SubpassInputMS tbuffer technique "
    "technique10 technique11 texture Texture TextureBuffer throw triangle "
    "triangleadj TriangleStream try typename typeof unorm vector "
    "vertexfragment VertexShader vertices virtual "
    // DXC also reserves some words of C and C++, and its own declarations.
    "_Alignas _Alignof _Atomic _Complex _Decimal128 _Decimal32 _Decimal64 "
    "_Generic "
    "_Imaginary _Nonnull _Noreturn _Null_unspecified _Nullable _Static_assert "
    "_Thread_local BuiltInTriangleIntersectionAttributes dx hlsl HullShader "
    "int8_t4_packed RasterizerOrderedBuffer RasterizerOrderedByteAddressBuffer "
    "RasterizerOrderedStructuredBuffer reordercoherent ResourceDescriptorHeap "
    "SamplerDescriptorHeap std Technique typeid uint8_t4_packed vk wchar_t";

static constexpr StringLiteral hlslFunctions =
    "abort and asdouble asfloat asfloat16 asint asint16 asuint asuint16 clip "
    "dst errorf f16tof32 f32tof16 fmod isfinite lit log10 msad4 noise "
    "NonUniformResourceIndex or printf rcp select sincos";

std::unique_ptr<Language> HLSL::create(Converter &converter) {
  static const LanguageTraits hlsl{.name = "HLSL",
                                   .keywords = hlslKeywords,
                                   .functions = hlslFunctions,
                                   .intrinsics = getIntrinsics(),
                                   .halfSuffix = "h",
                                   .floatSuffix = "f",
                                   .doubleSuffix = "L",
                                   .int64Suffix = "ll",
                                   .floatFromBits = "asfloat({0:x}u)",
                                   .doubleFromBits = "asdouble({0:x}u, {1:x}u)",
                                   .initializesWithBraces = true,
                                   // It was so until HLSL 2021.
                                   .hasEagerChoice = true,
                                   .fieldsHideTypes = true};
  return std::make_unique<HLSL>(hlsl, converter);
}

/// Adds `float3`, `min16int2x2` and the like.
bool HLSL::isKeyword(StringRef name) const {
  StringRef scalar = dropSizes(name);
  return Language::isKeyword(name) ||
         (keywords.contains(scalar) &&
          llvm::any_of(ArrayRef<StringRef>{"bool", "int", "half", "float",
                                           "double", "dword", "_t"},
                       [&](StringRef end) { return scalar.ends_with(end); }));
}

/// No atomic function has an underscore, so a number makes such a name free.
bool HLSL::isFunction(StringRef name) const {
  return Language::isFunction(name) || isRayFunction(name) ||
         (name.starts_with("Interlocked") && !name.contains('_'));
}
