// The words that HLSL and GLSL keep for themselves.

#include "ReservedWords.h"
#include "Intrinsics.h"

#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::slangir::to_emitc;
using shader::Target;

static constexpr StringLiteral commonKeywords =
    "asm bool break case cast centroid class const continue default defined "
    "discard do double else enum export extern false float float16_t "
    "float32_t float64_t for goto half if in inline inout int int16_t int32_t "
    "int64_t int8_t interface layout long main namespace noinline "
    "noperspective out precise public return sample sampler shared short "
    "sizeof static struct switch template this true typedef uint uint16_t "
    "uint32_t uint64_t uint8_t uniform union unsigned using void volatile "
    "while";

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
    "vertexfragment VertexShader vertices virtual";

/// What DXC reserves besides: words of C and C++, and its own declarations.
static constexpr StringLiteral dxcKeywords =
    "_Alignas _Alignof _Atomic _Complex _Decimal128 _Decimal32 _Decimal64 "
    "_Generic "
    "_Imaginary _Nonnull _Noreturn _Null_unspecified _Nullable _Static_assert "
    "_Thread_local BuiltInTriangleIntersectionAttributes dx hlsl HullShader "
    "int8_t4_packed RasterizerOrderedBuffer RasterizerOrderedByteAddressBuffer "
    "RasterizerOrderedStructuredBuffer reordercoherent ResourceDescriptorHeap "
    "SamplerDescriptorHeap std Technique typeid uint8_t4_packed vk wchar_t";

// A variable may not hide these, and a function may not overload them.

static constexpr StringLiteral commonFunctions =
    "abs acos acosh all any asin asinh atan atanh ceil clamp cos cosh cross "
    "degrees determinant distance dot exp exp2 faceforward floor fma frexp "
    "fwidth isinf isnan ldexp length log log2 max min modf normalize pow "
    "radians reflect refract round sign sin sinh smoothstep sqrt step tan "
    "tanh transpose trunc";

static constexpr StringLiteral glslFunctions =
    "atomicAdd atomicAnd atomicCompSwap atomicExchange atomicLoad atomicMax "
    "atomicMin atomicOr atomicStore atomicXor barrier bitCount "
    "bitfieldExtract bitfieldInsert bitfieldReverse controlBarrier "
    "debugPrintfEXT dFdx dFdxCoarse dFdxFine dFdy dFdyCoarse dFdyFine equal "
    "findLSB findMSB fract fwidthCoarse "
    "fwidthFine greaterThan greaterThanEqual groupMemoryBarrier imageLoad "
    "imageSamples imageSize imageStore imulExtended "
    "interpolateAtCentroid interpolateAtOffset interpolateAtSample inverse "
    "inversesqrt lessThan lessThanEqual matrixCompMult memoryBarrier "
    "memoryBarrierBuffer memoryBarrierImage memoryBarrierShared mix mod "
    "noise1 noise2 noise3 noise4 not notEqual outerProduct pack16 pack32 "
    "pack64 packDouble2x32 packHalf2x16 packSnorm2x16 packSnorm4x8 "
    "packUnorm2x16 packUnorm4x8 roundEven subpassLoad texelFetch "
    "texelFetchOffset texture textureGather textureGatherOffset textureGrad "
    "textureGradOffset textureLod textureLodOffset textureOffset textureProj "
    "textureQueryLevels textureQueryLod textureSamples textureSize uaddCarry "
    "umulExtended unpack16 unpack32 unpack8 unpackDouble2x32 "
    "unpackHalf2x16 unpackSnorm2x16 unpackSnorm4x8 unpackUnorm2x16 "
    "unpackUnorm4x8 usubBorrow";

static constexpr StringLiteral hlslFunctions =
    "abort and asdouble asfloat asfloat16 asint asint16 asuint asuint16 atan2 "
    "clip countbits ddx ddx_coarse ddx_fine ddy ddy_coarse ddy_fine dst "
    "errorf EvaluateAttributeSnapped f16tof32 f32tof16 firstbithigh "
    "firstbitlow fmod frac isfinite "
    "lerp lit log10 mad msad4 mul noise NonUniformResourceIndex or printf rcp "
    "reversebits rsqrt saturate select sincos";

ReservedWords::ReservedWords(Target target) : target(target) {
  bool isHLSL = target == Target::HLSL;
  for (StringRef list : {commonKeywords, isHLSL ? hlslKeywords : glslKeywords})
    keywords.insert_range(llvm::split(list, ' '));
  if (isHLSL)
    keywords.insert_range(llvm::split(dxcKeywords, ' '));
  for (StringRef list :
       {commonFunctions, isHLSL ? hlslFunctions : glslFunctions})
    functions.insert_range(llvm::split(list, ' '));
  for (const IntrinsicSpelling &row : getIntrinsics(target))
    functions.insert(row.text.empty()
                         ? slangir::getIntrinsicInfo(row.intrinsic).name
                         : row.text.split('(').first);
}

/// `float3`, `min16int2x2`, `u16vec4` and the like.
static bool isShapedTypeName(StringRef name, const llvm::StringSet<> &keywords,
                             Target target) {
  auto dropSize = [&] {
    bool isSize = !name.empty() && name.back() >= '1' && name.back() <= '4';
    name = name.drop_back(isSize);
    return isSize;
  };
  if (!dropSize() || (name.consume_back("x") && !dropSize()))
    return false;
  if (target == Target::HLSL)
    return keywords.contains(name) &&
           llvm::any_of(ArrayRef<StringRef>{"bool", "int", "half", "float",
                                            "double", "dword", "_t"},
                        [&](StringRef end) { return name.ends_with(end); });
  return (name.consume_back("vec") || name.consume_back("mat")) &&
         name.rtrim("123468").size() <= 1;
}

/// `sampler2DArray`, `uimageBuffer`, `RWTexture3D` and the like.
static bool isTextureTypeName(StringRef name) {
  if (!name.consume_front("RasterizerOrdered"))
    name.consume_front("Feedback");
  for (StringRef stem : {"sampler", "texture", "image", "Texture"}) {
    size_t at = name.find(stem);
    if (at > 3)
      continue;
    StringRef shape = name.drop_front(at + stem.size());
    for (StringRef part : {"Shadow", "Array", "MS", "Rect"})
      shape.consume_back(part);
    if (llvm::is_contained({"1D", "2D", "3D", "Cube", "Buffer"}, shape))
      return true;
  }
  return false;
}

bool ReservedWords::isKeyword(StringRef name) const {
  return keywords.contains(name) || isShapedTypeName(name, keywords, target) ||
         isTextureTypeName(name);
}

bool ReservedWords::isFunction(StringRef name) const {
  if (functions.contains(name))
    return true;
  // The conversion puts the names of these families together from parts. None
  // has an underscore, so a number makes any such name free.
  if (name.contains('_'))
    return false;
  if (target == Target::HLSL)
    return name.starts_with("Interlocked");
  return name.starts_with("imageAtomic") || name.ends_with("ARB") ||
         ((name.starts_with("float") || name.starts_with("int") ||
           name.starts_with("uint")) &&
          name.contains("BitsTo"));
}
