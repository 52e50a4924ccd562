// Without a launch block, PTX reads CUDA's texture and surface objects.
// RUN: shader-translate %s -entry run -target ptx | FileCheck %s
// RUN: %if ptxas %{ shader-translate %s -entry run -o %t.ptx && ptxas -arch=sm_80 %t.ptx -o %t.cubin %}

Texture2D plane;
Texture2DArray<half2> planes;
TextureCube<int> cube;
Buffer<float4> table;
SamplerState how;
RWTexture2DArray<uint8_t2> pairs;
struct Screen { [format("rgba8")] RWTexture2D<float4> colors; };
ParameterBlock<Screen> screen;
RWStructuredBuffer<float4> output;

[numthreads(1, 1, 1)]
void run(uniform float3 at, uniform int3 texel) {
  // CHECK-DAG: tex.level.2d.v4.f32.f32
  output[0] = plane.Sample(how, at.xy);
  // CHECK-DAG: cvt.rni.u32.f32 [[LAYER:%r[0-9]+]],
  // CHECK-DAG: tex.level.a2d.v4.f32.f32 {{.*}}, {[[LAYER]], {{.*}}}], %r{{[0-9]+}}, {%r{{[0-9]+}}, %r{{[0-9]+}}};
  output[1] = planes.SampleLevel(how, at, 2, int2(1, -1)).xyxy;
  // CHECK-DAG: tex.grad.cube.v4.s32.f32
  output[2] = cube.SampleGrad(how, at, at.yzx, at.zxy);
  // CHECK-DAG: tld4.b.2d.v4.f32.f32
  output[3] = plane.GatherBlue(how, at.xy);
  // CHECK-DAG: tex.level.2d.v4.f32.s32
  // CHECK-DAG: tex.1d.v4.f32.s32
  output[4] = plane.Load(texel) + table[texel.x];
  // CHECK-DAG: txq.level.height.b32
  float levels;
  plane.GetDimensions(1, output[5].x, output[5].y, levels);
  // CHECK-DAG: suld.b.a2d.v2.b8.zero
  // CHECK-DAG: sust.b.a2d.v2.b8.zero
  pairs[texel] += 1;
}

// DEFINE: %{refuse} = not shader-translate %s -target ptx -o %t.ptx -entry refused 2>> %t.log
// RUN: rm -f %t.log
// RUN: %{refuse} '-DUSE=plane.SampleCmpLevelZero(test, 0, 0)'
// RUN: %{refuse} '-DUSE=plane.Sample(how, 0, 0, 1)'
// RUN: %{refuse} '-DUSE=plane.CalculateLevelOfDetail(how, 0)'
// RUN: %{refuse} '-DUSE=samples.Load(0, 0)'
// RUN: %{refuse} '-DUSE=screen.colors[0]'
// RUN: %{refuse} '-DUSE=sums.InterlockedAddF32(0, 1)'
// RUN: %{refuse} '-DUSE=0; uint x, y, z; pairs.GetDimensions(x, y, z); output[1] = z'
// RUN: FileCheck %s --check-prefix=REFUSED --input-file %t.log
// REFUSED: :1:7: error: without -launch-block, comparing depths is not supported in PTX
// REFUSED-NEXT: plane.SampleCmpLevelZero(test, 0, 0)
// REFUSED: a clamp on the level of detail is not
// REFUSED: calculating a level of detail is not
// REFUSED: a multisampled texture
// REFUSED: converting texels
// REFUSED: an atomic on a texel is not
// REFUSED: the number of a texture's levels or layers is not
#ifdef USE
[numthreads(4, 1, 1)]
void refused(SamplerComparisonState test, Texture2DMS samples, RWTexture2D<float> sums) {
  output[0] = USE;
}
#endif
