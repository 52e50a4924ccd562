// A handle is data on the CPU and on CUDA, so it may differ between threads.
// REQUIRES: current-driver
// DEFINE: %{compare} = %run %s result=zeros:16
// RUN: %{compare} maps[0]=random:2x2 maps[1]=random:3x2 more[0]=1x1:4 more[1]=1x1:5 > /dev/null
// RUN: %{compare} -dispatch detail maps[0]=zeros:2x2 maps[1]=zeros:2x2 sky=zeros:8x8x6 \
// RUN:   -expect result=2,-0.321928

Texture2D<float> maps[2];
Texture2D<float> more[];
TextureCube<float> sky;
SamplerState how;
RWStructuredBuffer<float> result;

interface IMaterial { float shade(float2 uv); }
struct Plain : IMaterial { float color; float shade(float2 uv) { return color; } }
struct Mapped : IMaterial {
  Texture2D<float> map;
  float shade(float2 uv) { return map.SampleLevel(how, uv, 0); }
}

[numthreads(16, 1, 1)]
void main(uint i : SV_DispatchThreadID) {
  IMaterial material = Plain(3);
  if (i % 3 != 0)
    material = Mapped(maps[NonUniformResourceIndex(i % 2)]);
  result[i] = material.shade(0.1 * i) + more[NonUniformResourceIndex(i / 8)][uint2(0)];
}

// A step between threads covers four texels of the plane, and 0.8 of the cube.
[numthreads(2, 2, 1)]
void detail(uint2 at : SV_DispatchThreadID) {
  float flat = maps[0].CalculateLevelOfDetailUnclamped(how, at * float2(2, 0.5));
  float cube = sky.CalculateLevelOfDetailUnclamped(how, float3(at * float2(0.2, 0.1), 1));
  if (all(at == 0)) {
    result[0] = flat;
    result[1] = cube;
  }
}
