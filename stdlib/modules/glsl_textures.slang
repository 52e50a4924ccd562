// GLSL's textures and images, which `import glsl;` exports. In the macros
//
//   AT      is the type of a location, with its layer,
//   WITHIN  is that type without the layer, and
//   OFFSET  is its integer twin.

module glsl_textures;

#define TEXELS(NAME, TYPE)                                                     \
  public typealias NAME = TYPE<float4>;                                        \
  public typealias i##NAME = TYPE<int4>;                                       \
  public typealias u##NAME = TYPE<uint4>;
#define SAMPLED(SHAPE) TEXELS(sampler##SHAPE, Sampler##SHAPE) TEXELS(texture##SHAPE, Texture##SHAPE)
#define STORED(SHAPE) SAMPLED(SHAPE) TEXELS(image##SHAPE, RWTexture##SHAPE)
#define SHADOW(SHAPE) public typealias sampler##SHAPE##Shadow = Sampler##SHAPE##Shadow;

STORED(1D) STORED(1DArray) STORED(2D) STORED(2DArray) STORED(3D) STORED(2DMS) STORED(2DMSArray)
SAMPLED(Cube) SAMPLED(CubeArray)
SHADOW(1D) SHADOW(1DArray) SHADOW(2D) SHADOW(2DArray) SHADOW(Cube) SHADOW(CubeArray)
TEXELS(samplerBuffer, Buffer) TEXELS(textureBuffer, Buffer) TEXELS(imageBuffer, RWBuffer)
TEXELS(subpassInput, SubpassInput) TEXELS(subpassInputMS, SubpassInputMS)
public typealias sampler = SamplerState;
public typealias samplerShadow = SamplerComparisonState;

// An offset must still be a constant where the texture is read.
#define INLINE [ForceInline] public
#define TEXEL <T : ITexelElement>

//===----------------------------------------------------------------------===//
// Sampling
//===----------------------------------------------------------------------===//

// `LOCATION` is made of `at`. `OFFSETS` and `PASSED` give the forms with an offset, or nothing.
#define LOOKUPS(PROJ, SUFFIX, SHAPE, AT, LOCATION, WITHIN, OFFSETS, PASSED)    \
  INLINE T texture##PROJ##SUFFIX TEXEL(Sampler##SHAPE<T> s, AT at OFFSETS(WITHIN)) { \
    return s.Sample(LOCATION PASSED());                                        \
  }                                                                            \
  INLINE T texture##PROJ##SUFFIX TEXEL(Sampler##SHAPE<T> s, AT at OFFSETS(WITHIN), float bias) { \
    return s.SampleBias(LOCATION, bias PASSED());                              \
  }                                                                            \
  INLINE T texture##PROJ##Lod##SUFFIX TEXEL(Sampler##SHAPE<T> s, AT at, float level OFFSETS(WITHIN)) { \
    return s.SampleLevel(LOCATION, level PASSED());                            \
  }                                                                            \
  INLINE T texture##PROJ##Grad##SUFFIX TEXEL(Sampler##SHAPE<T> s, AT at, WITHIN dx, \
                                             WITHIN dy OFFSETS(WITHIN)) {      \
    return s.SampleGrad(LOCATION, dx, dy PASSED());                            \
  }
// `DEPTH` is what the texels are compared with.
#define COMPARISONS(PROJ, SUFFIX, SHAPE, AT, LOCATION, DEPTH, WITHIN, OFFSETS, PASSED) \
  INLINE float texture##PROJ##SUFFIX(Sampler##SHAPE##Shadow s, AT at OFFSETS(WITHIN)) { \
    return s.SampleCmp(LOCATION, DEPTH PASSED());                              \
  }                                                                            \
  INLINE float texture##PROJ##SUFFIX(Sampler##SHAPE##Shadow s, AT at OFFSETS(WITHIN), float bias) { \
    return s.SampleCmpBias(LOCATION, DEPTH, bias PASSED());                    \
  }                                                                            \
  INLINE float texture##PROJ##Lod##SUFFIX(Sampler##SHAPE##Shadow s, AT at, float level OFFSETS(WITHIN)) { \
    return s.SampleCmpLevel(LOCATION, DEPTH, level PASSED());                  \
  }                                                                            \
  INLINE float texture##PROJ##Grad##SUFFIX(Sampler##SHAPE##Shadow s, AT at, WITHIN dx, \
                                           WITHIN dy OFFSETS(WITHIN)) {        \
    return s.SampleCmpGrad(LOCATION, DEPTH, dx, dy PASSED());                  \
  }

#define NOTHING(...)
#define OFFSET_float int
#define OFFSET_float2 int2
#define OFFSET_float3 int3
#define TAKE_OFFSET(WITHIN) , constexpr OFFSET_##WITHIN offset
#define PASS_OFFSET() , offset
#define PLAIN(FORMS, PROJ, ...) FORMS(PROJ, , __VA_ARGS__, NOTHING, NOTHING)
#define BOTH(FORMS, PROJ, ...)                                                 \
  PLAIN(FORMS, PROJ, __VA_ARGS__) FORMS(PROJ, Offset, __VA_ARGS__, TAKE_OFFSET, PASS_OFFSET)

BOTH(LOOKUPS, , 1D, float, at, float)
BOTH(LOOKUPS, , 1DArray, float2, at, float)
BOTH(LOOKUPS, , 2D, float2, at, float2)
BOTH(LOOKUPS, , 2DArray, float3, at, float2)
BOTH(LOOKUPS, , 3D, float3, at, float3)
PLAIN(LOOKUPS, , Cube, float3, at, float3)
PLAIN(LOOKUPS, , CubeArray, float4, at, float3)
BOTH(LOOKUPS, Proj, 1D, float2, at.x / at.y, float)
BOTH(LOOKUPS, Proj, 1D, float4, at.x / at.w, float)
BOTH(LOOKUPS, Proj, 2D, float3, at.xy / at.z, float2)
BOTH(LOOKUPS, Proj, 2D, float4, at.xy / at.w, float2)
BOTH(LOOKUPS, Proj, 3D, float4, at.xyz / at.w, float3)

BOTH(COMPARISONS, , 1D, float3, at.x, at.z, float)
BOTH(COMPARISONS, , 1DArray, float3, at.xy, at.z, float)
BOTH(COMPARISONS, , 2D, float3, at.xy, at.z, float2)
BOTH(COMPARISONS, , 2DArray, float4, at.xyz, at.w, float2)
PLAIN(COMPARISONS, , Cube, float4, at.xyz, at.w, float3)
BOTH(COMPARISONS, Proj, 1D, float4, at.x / at.w, at.z / at.w, float)
BOTH(COMPARISONS, Proj, 2D, float4, at.xy / at.w, at.z / at.w, float2)
public float texture(SamplerCubeArrayShadow s, float4 at, float depth) { return s.SampleCmp(at, depth); }

#define GATHER(NAME, SHAPE, AT, OFFSETS, PASSED)                               \
  INLINE vector<T.Element, 4> NAME TEXEL(Sampler##SHAPE<T> s, AT at OFFSETS(), int channel = 0) { \
    return channel == 0   ? s.GatherRed(at PASSED())                           \
           : channel == 1 ? s.GatherGreen(at PASSED())                         \
           : channel == 2 ? s.GatherBlue(at PASSED())                          \
                          : s.GatherAlpha(at PASSED());                        \
  }                                                                            \
  INLINE float4 NAME(Sampler##SHAPE##Shadow s, AT at, float depth OFFSETS()) { \
    return s.GatherCmp(at, depth PASSED());                                    \
  }
#define TAKE_ONE() , int2 offset
#define TAKE_FOUR() , int2 offsets[4]
#define PASS_FOUR() , offsets[0], offsets[1], offsets[2], offsets[3]
#define GATHERS(SHAPE, AT)                                                     \
  GATHER(textureGather, SHAPE, AT, NOTHING, NOTHING)                           \
  GATHER(textureGatherOffset, SHAPE, AT, TAKE_ONE, PASS_OFFSET)                \
  GATHER(textureGatherOffsets, SHAPE, AT, TAKE_FOUR, PASS_FOUR)

GATHERS(2D, float2) GATHERS(2DArray, float3)
GATHER(textureGather, Cube, float3, NOTHING, NOTHING)
GATHER(textureGather, CubeArray, float4, NOTHING, NOTHING)

//===----------------------------------------------------------------------===//
// Sizes and single texels. `TEXEL_AT` is the type of a texel's position.
//===----------------------------------------------------------------------===//

#define MEASURE(GENERICS, TYPE, SIZE)                                          \
  public SIZE textureSize GENERICS(TYPE s, int level) { return SIZE(s.__getSize(level)); } \
  public int textureQueryLevels GENERICS(TYPE s) { return int(s.__getCount()); }
#define QUERY_LEVEL(GENERICS, TYPE, WITHIN)                                    \
  public float2 textureQueryLod GENERICS(TYPE s, WITHIN at) {                  \
    return float2(s.CalculateLevelOfDetail(at), s.CalculateLevelOfDetailUnclamped(at)); \
  }
#define QUERIES(SHAPE, SIZE, WITHIN)                                           \
  MEASURE(TEXEL, Sampler##SHAPE<T>, SIZE) QUERY_LEVEL(TEXEL, Sampler##SHAPE<T>, WITHIN) \
  MEASURE(, Sampler##SHAPE##Shadow, SIZE) QUERY_LEVEL(, Sampler##SHAPE##Shadow, WITHIN) \
  MEASURE(TEXEL, Texture##SHAPE<T>, SIZE)

QUERIES(1D, int, float) QUERIES(1DArray, int2, float) QUERIES(2D, int2, float2)
QUERIES(2DArray, int3, float2) QUERIES(3D, int3, float3)
QUERIES(Cube, int2, float3) QUERIES(CubeArray, int3, float3)

#define FETCH(TYPE, TEXEL_AT, WITH_LEVEL, OFFSET)                              \
  public T texelFetch TEXEL(TYPE<T> s, TEXEL_AT at, int level) { return s.Load(WITH_LEVEL(at, level)); } \
  public T texelFetchOffset TEXEL(TYPE<T> s, TEXEL_AT at, int level, OFFSET offset) { \
    return s.Load(WITH_LEVEL(at, level), offset);                              \
  }
#define IMAGE(TYPE, TEXEL_AT)                                                  \
  public T imageLoad TEXEL(TYPE<T> image, TEXEL_AT at) { return image.Load(at); } \
  public void imageStore TEXEL(TYPE<T> image, TEXEL_AT at, T value) { image.__store(at, value); } \
  public TEXEL_AT imageSize TEXEL(TYPE<T> image) { return TEXEL_AT(image.__getSize()); }
#define TEXELS_OF(SHAPE, TEXEL_AT, ...)                                        \
  FETCH(Sampler##SHAPE, TEXEL_AT, __VA_ARGS__) FETCH(Texture##SHAPE, TEXEL_AT, __VA_ARGS__) \
  IMAGE(RWTexture##SHAPE, TEXEL_AT)

TEXELS_OF(1D, int, int2, int) TEXELS_OF(1DArray, int2, int3, int) TEXELS_OF(2D, int2, int3, int2)
TEXELS_OF(2DArray, int3, int4, int2) TEXELS_OF(3D, int3, int4, int3)

IMAGE(RWBuffer, int)
public T texelFetch TEXEL(Buffer<T> s, int at) { return s.Load(at); }
public int textureSize TEXEL(Buffer<T> s) { return int(s.__getSize()); }

#define SAMPLES(LOAD, PREFIX, TYPE, TEXEL_AT)                                  \
  public T LOAD TEXEL(TYPE<T> s, TEXEL_AT at, int index) { return s.Load(at, index); } \
  public TEXEL_AT PREFIX##Size TEXEL(TYPE<T> s) { return TEXEL_AT(s.__getSize()); } \
  public int PREFIX##Samples TEXEL(TYPE<T> s) { return int(s.__getCount()); }
#define MULTISAMPLED(SHAPE, TEXEL_AT)                                          \
  SAMPLES(texelFetch, texture, Sampler##SHAPE, TEXEL_AT)                       \
  SAMPLES(texelFetch, texture, Texture##SHAPE, TEXEL_AT)                       \
  SAMPLES(imageLoad, image, RWTexture##SHAPE, TEXEL_AT)                        \
  public void imageStore TEXEL(RWTexture##SHAPE<T> image, TEXEL_AT at, int index, T value) { \
    image[at, index] = value;                                                  \
  }

MULTISAMPLED(2DMS, int2) MULTISAMPLED(2DMSArray, int3)

public T subpassLoad TEXEL(SubpassInput<T> input) { return input.SubpassLoad(); }
public T subpassLoad TEXEL(SubpassInputMS<T> input, int index) { return input.SubpassLoad(index); }
