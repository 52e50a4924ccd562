// A read whose status is used takes its sparse form, and any other does not.
// RUN: shader-translate %s -entry sparse -o %t.spv && %spirv-val %t.spv
// RUN: shader-translate %s -entry sparse -target spirv-asm | FileCheck %s
// RUN: shader-translate %s -entry sparse -target glsl -o %t.frag && %glslang %t.frag
// RUN: FileCheck %s --check-prefix=GLSL < %t.frag
// RUN: shader-translate %s -entry sparse -target hlsl | FileCheck %s --check-prefix=HLSL
// RUN: shader-translate %s -entry ignored -target spirv-asm \
// RUN:   | FileCheck %s --check-prefix=IGNORED --implicit-check-not=Sparse
// RUN: not shader-translate %s -entry row -target glsl 2>&1 | FileCheck %s --check-prefix=ROW

Sampler2D albedo;
Texture2D<float> depth;
TextureCube sky;
Texture2DMS<float4> samples;
RWTexture2D<uint> counts;
Texture1D ramp;
SamplerState filter;
SamplerComparisonState comparison;

float4 resident(float4 texel, uint status) { return CheckAccessFullyMapped(status) ? texel : 0; }

// CHECK: OpCapability SparseResidency
[shader("fragment")]
float4 sparse(float2 uv, float3 direction, nointerpolation int2 at) : SV_Target
{
    uint status;
    // CHECK: %[[PAIR:.*]] = OpImageSparseSampleImplicitLod {{.*}}MinLod
    // CHECK: %[[STATUS:.*]] = OpCompositeExtract %uint %[[PAIR]] 0
    // CHECK: OpImageSparseTexelsResident %bool %[[STATUS]]
    // GLSL: = uint(sparseTextureOffsetClampARB(albedo, uv, ivec2(1, 0), 2.0, {{.*}}));
    // HLSL: albedo.Sample({{.*}}, uv, int2(1, 0), 2.0f, status);
    float4 texel = albedo.Sample(uv, int2(1, 0), 2, status);
    float4 sum = resident(texel, status);
    // CHECK: OpImageSparseSampleImplicitLod {{.*}}Bias
    // GLSL: sparseTextureOffsetClampARB({{.*}}, 2.0, {{.*}}, 0.5)
    texel = albedo.SampleBias(uv, 0.5, 0, 2, status);
    sum += resident(texel, status);
    // CHECK: OpImageSparseSampleExplicitLod
    // GLSL: sparseTextureLodARB(
    texel = sky.SampleLevel(filter, direction, 1, status);
    sum += resident(texel, status);
    // CHECK: OpImageSparseSampleDrefExplicitLod
    // HLSL: depth.SampleCmpLevelZero(
    texel = depth.SampleCmpLevelZero(comparison, uv, 0.5, 0, status);
    sum += resident(texel, status);
    // CHECK: OpImageSparseGather
    // GLSL: sparseTextureGatherOffsetARB({{.*}}, 2)
    texel = albedo.GatherBlue(uv, int2(1, 1), status);
    sum += resident(texel, status);
    // CHECK: OpImageSparseFetch {{.*}}Lod
    // HLSL: depth.Load(int3(at, 1), 0, status
    texel = depth.Load(int3(at, 1), 0, status);
    sum += resident(texel, status);
    // CHECK: OpImageSparseFetch {{.*}}Sample
    // HLSL: samples.Load(at, 3, 0, status
    texel = samples.Load(at, 3, 0, status);
    sum += resident(texel, status);
    // CHECK: OpImageSparseRead
    // GLSL: sparseImageLoadARB(
    // HLSL: counts.Load(at, status
    texel = counts.Load(at, status);
    sum += resident(texel, status);
    // GLSL: sparseTexelFetchARB({{.*}}unused)
    albedo.Load(int3(at, 0), 0, status);
    return sum + resident(texel, status);
}

// IGNORED: OpImageFetch
[shader("fragment")]
float4 ignored(nointerpolation int2 at) : SV_Target
{
    uint status;
    return samples.Load(at, 3, int2(0, 0), status);
}

// ROW: error: GLSL has no 'status' for a one-dimensional texture
[shader("fragment")]
float4 row(float u) : SV_Target
{
    uint status;
    float4 texel = ramp.SampleLevel(filter, u, 0, 0, status);
    return resident(texel, status);
}
