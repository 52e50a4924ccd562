// RUN: %wgsl %s

#include "../Language/Inputs/expect.slangh"

Texture2D<float> flat;
Sampler2DArray layers;
Texture3D<float2> volume;
Texture2D<float> shadows;
RWTexture2DArray<float> image;
SamplerState linear;
SamplerComparisonState less;

float level(float texel) { return round(255 * texel); }

void test() {
  float2 corner = float2(0.75, 0.25) + opaque(0);
  EXPECT(level(flat.Load(int3(0, 1, 0))), 3);
  EXPECT(level(flat.SampleLevel(linear, corner, 0)), 2);
  EXPECT(level(flat.SampleLevel(linear, corner, 0, int2(-1, 1))), 3);
  EXPECT(level(flat.SampleGrad(linear, corner, 0.0, 0.0)), 2);
  EXPECT(level(flat.GatherRed(linear, 0.5).x), 3);
  EXPECT(level(layers.SampleLevel(float3(corner, 0.6), 0).w), 6);
  EXPECT(level(layers.Load(int4(1, 1, 1, 0)).y), 8);
  EXPECT(level(volume.SampleLevel(linear, float3(corner, 0.75), 0).y), 6);

  EXPECT(shadows.SampleCmpLevelZero(less, corner, 0.15), 1);
  EXPECT(shadows.SampleCmpLevelZero(less, corner, 0.25), 0);
  EXPECT(dot(shadows.GatherCmp(less, 0.5, 0.15), 1.0), 3);
  EXPECT(round(10 * shadows[uint2(1, 1)]), 4);

  image[uint3(0, 0, 1)] += 10;
  DeviceMemoryBarrier();
  EXPECT(image[uint3(0, 0, 1)], 15);
  uint width, height, count;
  image.GetDimensions(width, height, count);
  EXPECT(width + height + count, 6);
}
