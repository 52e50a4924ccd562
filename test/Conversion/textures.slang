// Each form of each texture op is valid on every target.
// RUN: shader-translate %s -target spirv -o %t.spv
// RUN: %spirv-val %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s --check-prefix=SPIRV
// RUN: shader-translate %s -target glsl -o %t.frag
// RUN: %glslang %t.frag
// RUN: FileCheck %s --check-prefix=GLSL < %t.frag
// RUN: shader-translate %s -target hlsl | FileCheck %s --check-prefix=HLSL
// glslang reads neither a clamp nor `NonUniformResourceIndex` in HLSL.
// RUN: shader-translate %s -target hlsl -DOLD -o %t.hlsl
// RUN: %glslang -D -e run -S frag --auto-map-locations %t.hlsl

#ifdef OLD
#define NonUniformResourceIndex(index) index
#endif

Texture1D line;
Texture2D flat;
Texture2DArray layers;
Texture3D<float2> volume;
TextureCube sky;
TextureCubeArray skies;
Texture2DMS<float4> samples;
Texture2D<uint> ids;
Texture2D many[];
Buffer<float4> texels;
RWTexture2D<float4> canvas;
[vk::image_format("r32ui")] RWTexture2D<uint> counts;
SamplerState smooth;
SamplerComparisonState nearer;

[shader("fragment")]
float4 run(float4 p: POSITION, nointerpolation int3 at: AT): SV_Target {
  float4 sum = line.Sample(smooth, p.x);
  // SPIRV: OpImageSampleImplicitLod {{.*}} Bias|ConstOffset
  // GLSL: textureOffset(sampler2D(flat_1, smooth_1), {{.*}}.xy, ivec2(1, -1), {{.*}}.z)
  // HLSL: flat.SampleBias(smooth, p.xy, p.z, int2(1, -1))
  float4 biased = flat.SampleBias(smooth, p.xy, p.z, int2(1, -1));
  // SPIRV: OpImageSampleExplicitLod {{.*}} Grad
  // GLSL: textureGrad(samplerCube(sky, smooth_1),
  // HLSL: sky.SampleGrad(smooth,
  float4 stretched = sky.SampleGrad(smooth, p.xyz, p.yzw, p.zwx);
  // SPIRV: OpImageSampleDrefExplicitLod
  // GLSL: textureGrad(sampler2DArrayShadow(layers, nearer),
  // HLSL: layers.SampleCmpLevelZero(nearer, p.xyz, p.w)
  float lit = layers.SampleCmpLevelZero(nearer, p.xyz, p.w);
  // SPIRV: OpImageGather {{.*}} %uint_1 Offset
  // GLSL: textureGatherOffset(
  // HLSL: flat.GatherGreen(smooth, p.xy, at.xy)
  float4 greens = flat.GatherGreen(smooth, p.xy, at.xy);
  // SPIRV: OpImageFetch {{.*}} Lod
  // GLSL: texelFetch(ids,
  // HLSL: ids.Load(
  uint id = ids.Load(at);
  // GLSL: nonuniformEXT(sampler2D(many[nonuniformEXT(id)], smooth_1))
  // HLSL: many[NonUniformResourceIndex(id)]
  float4 chosen = many[NonUniformResourceIndex(id)].Sample(smooth, p.xy);
  sum += biased + stretched + lit + greens + chosen;
  sum += skies.SampleCmp(nearer, p, 0.5) + flat.GatherCmp(nearer, p.xy, p.z);
  sum += samples.Load(at.xy, at.z) + texels[at.x] + canvas[at.xy];
  sum.xy += volume.SampleLevel(smooth, p.xyz, 2);
  sum.z += flat.CalculateLevelOfDetail(smooth, p.xy);
#ifndef OLD
  sum += flat.Sample(smooth, p.xy, int2(0, 1), p.z);
#endif

  uint width, height, depth, levels, count, earlier;
  layers.GetDimensions(1, width, height, depth, levels);
  sum += float4(width, height, depth, levels);
  samples.GetDimensions(width, height, count);
  texels.GetDimensions(depth);
  canvas.GetDimensions(width, levels);
  // SPIRV: OpImageTexelPointer
  // GLSL: imageAtomicAdd(counts,
  // HLSL: InterlockedAdd(counts[
  InterlockedAdd(counts[at.xy], count, earlier);
  // SPIRV: OpImageWrite
  // GLSL: imageStore(canvas,
  // HLSL: canvas[{{.*}}] =
  canvas[at.xy] = sum;
  return sum + float4(width + earlier, height, depth, levels);
}
