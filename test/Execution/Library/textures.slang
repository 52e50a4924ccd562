// Software textures against Vulkan's, at random points in and around each shape.
// REQUIRES: current-driver
// DEFINE: %{compare} = %run %s -tolerance 2e-3 points=random:64:-1.5:2.5
// DEFINE: %{flat} = %{compare} -dispatch flat output=zeros:1024 line=random:5 lines=random:5x3 \
// DEFINE:   plane=random:5x3 planes=random:4x3x2 volume=random:3x4x5 \
// DEFINE:   small=random:4x4 both=random:3x3
// RUN: %{flat} how=repeat both.sampler=mirror
// RUN: %{flat} how=mirror,nearest both.sampler=clamp
// RUN: %{flat} how=clamp both.sampler=nearest
// DEFINE: %{cubes} = %{compare} -dispatch around output=zeros:256 cube=random:3x3x6 cubes=random:2x2x12
// RUN: %{cubes} how=linear
// RUN: %{cubes} how=nearest
// DEFINE: %{shadows} = %{compare} -dispatch shadows output=zeros:256 depths=random:4x4
// RUN: %{shadows} test=less
// RUN: %{shadows} test=greater-equal,clamp,nearest
// RUN: %{compare} -dispatch storage output=zeros:256 table=random:7 counts=zeros:4x2 \
// RUN:   bytes=zeros:8x8 halves=zeros:64 block=random:4x4x4 sums=zeros:3 -print output,counts,bytes,halves,block,sums > /dev/null

StructuredBuffer<float4> points;
RWStructuredBuffer<float4> output;
SamplerState how;

static uint next;
void put(float4 value) { output[next++] = value; }

Texture1D<float> line;
Texture1DArray<float2> lines;
Texture2D plane;
Texture2DArray<float3> planes;
Texture3D volume;
Texture2D<half4> small;
Sampler2D both;

[numthreads(8, 8, 1)]
void flat(uint i : SV_GroupIndex) {
  float4 at = points[i];
  next = 16 * i;
  put(line.SampleLevel(how, at.x, 0));
  put(lines.SampleGrad(how, at.xy, at.z, at.w, 2).xyxy);
  put(plane.SampleLevel(how, at.xy, at.z, int2(-3, 1)));
  put(plane.Sample(how, at.xy));
  put(planes.SampleBias(how, at.xyz, 1).xyzz);
  put(volume.SampleLevel(how, at.xyz, 0));
  put(plane.GatherBlue(how, at.xy));
  put(planes.GatherGreen(how, at.xyz, int2(1, -2)));
  put(small.SampleLevel(how, at.xy, 0));
  put(both.SampleLevel(at.xy, 0));
  put(planes.Load(int4(i % 4, i % 3, i % 2, 0)).xyzz + volume[uint3(i % 3, i % 4, i % 5)]);
  uint4 size;
  planes.GetDimensions(0, size.x, size.y, size.z, size.w);
  put(size);
}

TextureCube cube;
TextureCubeArray<float> cubes;

[numthreads(64, 1, 1)]
void around(uint i : SV_GroupIndex) {
  float4 at = points[i] - float4(0.5, 0.5, 0.5, 0);
  next = 4 * i;
  put(cube.SampleLevel(how, at.xyz, 0));
  put(cubes.SampleGrad(how, at, 0.1, 0.2));
  uint3 size;
  cubes.GetDimensions(size.x, size.y, size.z);
  put(size.xyzz);
}

DepthTexture2D depths;
SamplerComparisonState test;

[numthreads(64, 1, 1)]
void shadows(uint i : SV_GroupIndex) {
  float4 at = points[i];
  next = 4 * i;
  put(depths.SampleCmpLevelZero(test, at.xy, frac(at.z)));
  put(depths.SampleCmpLevel(test, at.xy, frac(at.z), 0, int2(1, 1)));
  put(depths.GatherCmp(test, at.xy, frac(at.z)));
}

Buffer<float2> table;
RWTexture2D<uint> counts;
[format("rgba8")] RWTexture2D<float4> bytes;
RWTexture1D<half2> halves;
RWTexture3D<float> block;
RWBuffer<int> sums;

[numthreads(64, 1, 1)]
void storage(uint i : SV_GroupIndex) {
  float4 at = points[i];
  next = 4 * i;
  put(table[i % 7].xyxy);
  InterlockedAdd(counts[uint2(i % 4, i % 2)], i);
  InterlockedMax(sums[i % 3], int(100 * at.x));
  uint2 own = uint2(i % 8, i / 8);
  bytes[own] = at;
  bytes[own].y = 0.2;
  put(bytes[own]);
  halves[i] = half2(at.xy);
  put(halves[i].xyxy);
  block[uint3(i % 4, i / 4 % 4, i / 16)] += at.w;
}
