// Textures, samplers and texel buffers.

#include "texture-members.slangh"
#include "texture-residency.slangh"

__intrinsic_type(sampler) struct SamplerState : __Sampler {}
__intrinsic_type(sampler, comparison) struct SamplerComparisonState : __Sampler {}

__intrinsic_op(CheckAccessFullyMapped) bool CheckAccessFullyMapped(uint status);

[sealed] interface ITexelElement {
  associatedtype Element : __BuiltinArithmeticType;
  static const int elementCount;
  __init(Element value);
}

extension<T : __BuiltinArithmeticType> T : ITexelElement {
  typealias Element = T;
  static const int elementCount = 1;
}

extension<T : __BuiltinArithmeticType, let N : int> vector<T, N> : ITexelElement {
  static const int elementCount = N;
}

// The classes of handles.slang, by access and by whether there is a sampler.
#define CLASS_SEPARATE __ReadTexture
#define CLASS_COMBINED __CombinedTexture
#define CLASS_read_write __ReadWriteTexture
#define CLASS_write __WriteTexture
#define CLASS_raster_ordered __OrderedTexture

#define TEXTURE(NAME, ...)                                                     \
  __intrinsic_type(texture, __VA_ARGS__)                                       \
  struct NAME<T : ITexelElement = float4, let sampleCount : int = 0, let format : int = 0>

//===----------------------------------------------------------------------===//
// Sampled textures
//===----------------------------------------------------------------------===//

#define FLAT(S, AT, WITHIN, OFFSET)                                            \
  SPARSE_FILTERING(S, AT, WITHIN, OFFSET)                                      \
  SPARSE_COMPARING(S, AT, WITHIN, OFFSET)                                      \
  FILTERING(S, AT, WITHIN)                                                     \
  FILTERING_WITH_OFFSET(S, AT, WITHIN, OFFSET)                                 \
  COMPARING(S, AT, WITHIN)                                                     \
  COMPARING_WITH_OFFSET(S, AT, WITHIN, OFFSET)

#define MEMBERS_1D(S)                                                          \
  FLAT(S, float, float, int)                                                   \
  LOADING(int, int2, x, y, int, offset)                                        \
  MEASURING_LEVELS(1)

#define MEMBERS_1D_ARRAY(S)                                                    \
  FLAT(S, float2, float, int)                                                  \
  LOADING(int2, int3, xy, z, int, int2(offset, 0))                             \
  MEASURING_LEVELS(2)

#define MEMBERS_2D(S)                                                          \
  FLAT(S, float2, float2, int2)                                                \
  GATHERING(S, float2)                                                         \
  GATHERING_WITH_OFFSET(S, float2)                                             \
  SPARSE_GATHERING(S, float2)                                                  \
  LOADING(int2, int3, xy, z, int2, offset)                                     \
  MEASURING_LEVELS(2)

#define MEMBERS_2D_ARRAY(S)                                                    \
  FLAT(S, float3, float2, int2)                                                \
  GATHERING(S, float3)                                                         \
  GATHERING_WITH_OFFSET(S, float3)                                             \
  SPARSE_GATHERING(S, float3)                                                  \
  LOADING(int3, int4, xyz, w, int2, int3(offset, 0))                           \
  MEASURING_LEVELS(3)

#define MEMBERS_3D(S)                                                          \
  FILTERING(S, float3, float3)                                                 \
  FILTERING_WITH_OFFSET(S, float3, float3, int3)                               \
  SPARSE_FILTERING(S, float3, float3, int3)                                    \
  LOADING(int3, int4, xyz, w, int3, offset)                                    \
  MEASURING_LEVELS(3)

#define MEMBERS_CUBE(S, AT, N)                                                 \
  FILTERING(S, AT, float3)                                                     \
  COMPARING(S, AT, float3)                                                     \
  CLAMPING_CUBE(S, AT)                                                         \
  GATHERING(S, AT)                                                             \
  SPARSE_CUBE(S, AT)                                                           \
  MEASURING_LEVELS(N)

#define POSITION_2 xy
#define POSITION_3 xyz

#define MEMBERS_MULTISAMPLED(TEXEL, WIDEN, N)                                  \
  SPARSE_LOADING_SAMPLES(TEXEL, WIDEN)                                         \
  LOADING_SAMPLES(TEXEL, WIDEN)                                                \
  T Load(TEXEL location) { return Load(location, 0); }                         \
  T Load(vector<int, N + 1> both) { return Load(both.POSITION_##N, both[N]); } \
  __subscript(u##TEXEL position) -> T { get { return Load(TEXEL(position), 0); } } \
  __subscript(u##TEXEL position, int sampleIndex) -> T {                       \
    get { return Load(TEXEL(position), sampleIndex); }                         \
  }                                                                            \
  MEASURING_SAMPLES(N)

#define SAMPLED(NAME, S, ...)                                                  \
  TEXTURE(NAME##1D, dim1d, __VA_ARGS__) : CLASS_##S { MEMBERS_1D(S) }          \
  TEXTURE(NAME##1DArray, dim1d, __VA_ARGS__, arrayed) : CLASS_##S {            \
    MEMBERS_1D_ARRAY(S)                                                        \
  }                                                                            \
  TEXTURE(NAME##2D, dim2d, __VA_ARGS__) : CLASS_##S { MEMBERS_2D(S) }          \
  TEXTURE(NAME##2DArray, dim2d, __VA_ARGS__, arrayed) : CLASS_##S {            \
    MEMBERS_2D_ARRAY(S)                                                        \
  }                                                                            \
  TEXTURE(NAME##3D, dim3d, __VA_ARGS__) : CLASS_##S { MEMBERS_3D(S) }          \
  TEXTURE(NAME##Cube, cube, __VA_ARGS__) : CLASS_##S {                         \
    MEMBERS_CUBE(S, float3, 2)                                                 \
  }                                                                            \
  TEXTURE(NAME##CubeArray, cube, __VA_ARGS__, arrayed) : CLASS_##S {           \
    MEMBERS_CUBE(S, float4, 3)                                                 \
  }                                                                            \
  TEXTURE(NAME##2DMS, dim2d, __VA_ARGS__, multisampled) : CLASS_##S {          \
    MEMBERS_MULTISAMPLED(int2, offset, 2)                                      \
  }                                                                            \
  TEXTURE(NAME##2DMSArray, dim2d, __VA_ARGS__, multisampled, arrayed)          \
      : CLASS_##S {                                                            \
    MEMBERS_MULTISAMPLED(int3, int3(offset, 0), 3)                             \
  }

SAMPLED(Texture, SEPARATE, read)
SAMPLED(Sampler, COMBINED, read, combined)

//===----------------------------------------------------------------------===//
// Depth textures, whose texel is a float
//===----------------------------------------------------------------------===//

#define DEPTH(NAME, CLASS, MEMBERS, ...)                                       \
  __intrinsic_type(texture, __VA_ARGS__, shadow) struct NAME : CLASS {         \
    typealias T = float;                                                       \
    MEMBERS                                                                    \
  }

DEPTH(DepthTexture1D, __ReadTexture, MEMBERS_1D(SEPARATE), dim1d, read)
DEPTH(DepthTexture1DArray, __ReadTexture, MEMBERS_1D_ARRAY(SEPARATE), dim1d, read, arrayed)
DEPTH(DepthTexture2D, __ReadTexture, MEMBERS_2D(SEPARATE), dim2d, read)
DEPTH(DepthTexture2DArray, __ReadTexture, MEMBERS_2D_ARRAY(SEPARATE), dim2d, read, arrayed)
DEPTH(DepthTexture3D, __ReadTexture, MEMBERS_3D(SEPARATE), dim3d, read)
DEPTH(DepthTextureCube, __ReadTexture, MEMBERS_CUBE(SEPARATE, float3, 2), cube, read)
DEPTH(DepthTextureCubeArray, __ReadTexture, MEMBERS_CUBE(SEPARATE, float4, 3), cube, read, arrayed)
DEPTH(DepthTexture2DMS, __ReadTexture, MEMBERS_MULTISAMPLED(int2, offset, 2), dim2d, read,
      multisampled)
DEPTH(DepthTexture2DMSArray, __ReadTexture, MEMBERS_MULTISAMPLED(int3, int3(offset, 0), 3), dim2d,
      read, multisampled, arrayed)

DEPTH(Sampler1DShadow, __CombinedTexture, MEMBERS_1D(COMBINED), dim1d, read, combined)
DEPTH(Sampler1DArrayShadow, __CombinedTexture, MEMBERS_1D_ARRAY(COMBINED), dim1d, read, combined,
      arrayed)
DEPTH(Sampler2DShadow, __CombinedTexture, MEMBERS_2D(COMBINED), dim2d, read, combined)
DEPTH(Sampler2DArrayShadow, __CombinedTexture, MEMBERS_2D_ARRAY(COMBINED), dim2d, read, combined,
      arrayed)
DEPTH(Sampler3DShadow, __CombinedTexture, MEMBERS_3D(COMBINED), dim3d, read, combined)
DEPTH(SamplerCubeShadow, __CombinedTexture, MEMBERS_CUBE(COMBINED, float3, 2), cube, read, combined)
DEPTH(SamplerCubeArrayShadow, __CombinedTexture, MEMBERS_CUBE(COMBINED, float4, 3), cube, read,
      combined, arrayed)
DEPTH(Sampler2DMSShadow, __CombinedTexture, MEMBERS_MULTISAMPLED(int2, offset, 2), dim2d, read,
      combined, multisampled)
DEPTH(Sampler2DMSArrayShadow, __CombinedTexture, MEMBERS_MULTISAMPLED(int3, int3(offset, 0), 3),
      dim2d, read, combined, multisampled, arrayed)

//===----------------------------------------------------------------------===//
// Storage images
//===----------------------------------------------------------------------===//

#define STORAGE(NAME, ACCESS, MEMBERS)                                         \
  TEXTURE(NAME##1D, dim1d, ACCESS) : CLASS_##ACCESS {                          \
    MEMBERS(int) MEASURING(1)                                                  \
  }                                                                            \
  TEXTURE(NAME##1DArray, dim1d, ACCESS, arrayed) : CLASS_##ACCESS {            \
    MEMBERS(int2) MEASURING(2)                                                 \
  }                                                                            \
  TEXTURE(NAME##2D, dim2d, ACCESS) : CLASS_##ACCESS {                          \
    MEMBERS(int2) MEASURING(2)                                                 \
  }                                                                            \
  TEXTURE(NAME##2DArray, dim2d, ACCESS, arrayed) : CLASS_##ACCESS {            \
    MEMBERS(int3) MEASURING(3)                                                 \
  }                                                                            \
  TEXTURE(NAME##3D, dim3d, ACCESS) : CLASS_##ACCESS {                          \
    MEMBERS(int3) MEASURING(3)                                                 \
  }

STORAGE(RWTexture, read_write, UPDATING)
STORAGE(WTexture, write, STORING)
STORAGE(RasterizerOrderedTexture, raster_ordered, UPDATING)

#define ADDING_FLOATS(TEXTURE, POSITION)                                       \
  extension<let sampleCount : int, let format : int>                           \
  TEXTURE<float, sampleCount, format> {                                        \
    float InterlockedAddF32(POSITION at, float value) {                        \
      return __atomic_add(this[at], value);                                    \
    }                                                                          \
    void InterlockedAddF32(POSITION at, float value, out float original) {     \
      original = InterlockedAddF32(at, value);                                 \
    }                                                                          \
  }
ADDING_FLOATS(RWTexture1D, uint)
ADDING_FLOATS(RWTexture2D, uint2)
ADDING_FLOATS(RWTexture3D, uint3)

#define UPDATING_SAMPLES(TEXEL)                                                \
  __subscript(u##TEXEL position, int sampleIndex) -> T {                       \
    [nonmutating] __intrinsic_op("texel_ref coordinate sample") ref;           \
  }

TEXTURE(RWTexture2DMS, dim2d, read_write, multisampled) : __ReadWriteTexture {
  LOADING_SAMPLES(int2, offset)
  UPDATING_SAMPLES(int2)
  MEASURING_SAMPLES(2)
}

TEXTURE(RWTexture2DMSArray, dim2d, read_write, multisampled, arrayed) : __ReadWriteTexture {
  LOADING_SAMPLES(int3, int3(offset, 0))
  UPDATING_SAMPLES(int3)
  MEASURING_SAMPLES(3)
}

//===----------------------------------------------------------------------===//
// Texel buffers and input attachments
//===----------------------------------------------------------------------===//

TEXTURE(Buffer, buffer, read) : __ReadTexels {
  __intrinsic_op("texture_load coordinate") T Load(int location);
  __intrinsic_op("texture_load coordinate") T Load(int location, STATUS);
  __subscript(uint index) -> T { get { return Load(int(index)); } }
  MEASURING(1)
}

TEXTURE(RWBuffer, buffer, read_write) : __ReadWriteTexels {
  UPDATING(int)
  MEASURING(1)
}

TEXTURE(RasterizerOrderedBuffer, buffer, raster_ordered) : __OrderedTexels {
  UPDATING(int)
  MEASURING(1)
}

TEXTURE(SubpassInput, subpass, read) {
  __intrinsic_op("texture_load") T SubpassLoad();
}

TEXTURE(SubpassInputMS, subpass, read, multisampled) {
  __intrinsic_op("texture_load sample") T SubpassLoad(int sampleIndex);
}
