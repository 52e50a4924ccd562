// Members that lavapipe cannot run, or that only restate another.
// RUN: shader-translate %s -entry main -o %t.spv && %spirv-val %t.spv
// RUN: shader-translate %s -entry main -target glsl | FileCheck %s

Sampler2D colours;
Texture2DMS<float> samples;
DepthTexture3D volume;
Texture2D<float> shadows;
[format("r32f")] RWTexture2D<float> sums;
[format("r32f")] RWTexture3D<float> densities;
SamplerState plain;
SamplerComparisonState comparing;

[shader("fragment")]
float main(float2 uv : UV) : SV_Target {
  uint status;
  // CHECK: GL_EXT_shader_subgroup_extended_types_int64
  // CHECK: textureLod(colours, {{.*}}, 0.0)
  float sum = colours.SampleLevelZero(Sampler2D.TextureCoord(uv)).x;
  // CHECK: texelFetch(samples, ivec2(1, 2), 3)
  sum += samples.Load(int3(1, 2, 3));
  // CHECK: imageLoad(sums, ivec2(4, 6))
  sum += sums.Load(int2(1, 2), int2(3, 4));
  // CHECK: imageAtomicAdd(sums
  sum += sums.InterlockedAddF32(uint2(0), sum);
  // CHECK: imageAtomicAdd(densities
  sum += densities.InterlockedAddF32(uint3(0), sum);
  // CHECK: textureQueryLod(
  sum += shadows.CalculateLevelOfDetail(comparing, uv);
  // CHECK: sparseTextureGradOffsetARB(
  sum += shadows.SampleCmpGrad(comparing, uv, 0.5, uv, uv, int2(1), status);
  // CHECK: sampler3D(volume, plain)
  sum += volume.SampleLevel(plain, uv.xyx, 0);
  // CHECK: subgroupAllEqual(
  sum += float(WaveActiveAllEqual(int64_t(sum)));
  // CHECK: clock2x32ARB()
  return sum + status + clock2x32ARB().x;
}
