// What WGSL lacks is an error that names it.

// DEFINE: %{refuse} = not shader-translate %s -target wgsl 2>&1
// DEFINE: %{check} = FileCheck %s --check-prefix
// RUN: %{refuse} -entry types -stage compute | %{check}=TYPES
// RUN: %{refuse} -entry halves -stage compute | %{check}=HALVES
// RUN: %{refuse} -entry padding -stage compute | %{check}=PADDING
// RUN: %{refuse} -entry globals -stage compute | %{check}=GLOBALS
// RUN: %{refuse} -entry kinds -stage fragment | %{check}=KINDS
// RUN: %{refuse} -entry sampling -stage fragment | %{check}=SAMPLING
// RUN: %{refuse} -entry threads -stage compute | %{check}=THREADS
// RUN: %{refuse} -entry vertices -stage vertex | %{check}=VERTICES
// RUN: %{refuse} -entry pixels -stage fragment | %{check}=PIXELS
// RUN: %{refuse} -entry rays -stage raygeneration | %{check}=RAYS

RWStructuredBuffer<float> results;

// RAYS: :[[@LINE+1]]:{{.*}} error: WGSL has only vertex, fragment and compute shaders, but 'rays' is
void rays() {}

[numthreads(1, 1, 1)] void types() {
  // TYPES: :[[@LINE+1]]:{{.*}} error: WGSL has no type 'double'
  results[0] = float(double(results[1]) * results[2]);
  // TYPES: :[[@LINE+1]]:{{.*}} error: WGSL has no 'precise' arithmetic
  precise float sum = results[3] + results[4];
  results[5] = sum;
  // TYPES: :[[@LINE+1]]:{{.*}} error: WGSL has no 'printf'
  printf("%f", sum);
  // TYPES: :[[@LINE+1]]:{{.*}} error: WGSL has no 'getRealtimeClock'
  results[6] = getRealtimeClock().x;
}

RWStructuredBuffer<Atomic<half>> sums;
// HALVES: :[[@LINE+1]]:{{.*}} error: WGSL has no atomic operations on 'half'
[numthreads(1, 1, 1)] void halves() { sums[0].add(1.0h); }

struct Uneven { float a; half b; };
struct Tight { Uneven first; half second; };
// PADDING: :[[@LINE+1]]:{{.*}} error: no padding gives 'tight' its layout in WGSL
StructuredBuffer<Tight, ScalarDataLayout> tight;
[numthreads(1, 1, 1)] void padding() { results[0] = tight[0].second; }

struct List { float items[2]; };
// GLOBALS-DAG: :[[@LINE+1]]:{{.*}} error: WGSL has no arrays of resources
RWStructuredBuffer<int> many[2];
// GLOBALS-DAG: :[[@LINE+1]]:{{.*}} error: WGSL has no 'globallycoherent'
globallycoherent RWStructuredBuffer<float> coherent;
// GLOBALS-DAG: :[[@LINE+1]]:{{.*}} error: WGSL lays out a constant buffer only by std140
ConstantBuffer<List, Std430DataLayout> dense;
// GLOBALS-DAG: :[[@LINE+1]]:{{.*}} error: WGSL has no arrays in push constants
[[vk::push_constant]] ConstantBuffer<List> pushed;
// GLOBALS-DAG: :[[@LINE+1]]:{{.*}} error: WGSL has no specialization constant with an id above 65535
[[vk::constant_id(70000)]] const int count = 2;
// GLOBALS-DAG: :[[@LINE+1]]:{{.*}} error: WGSL has no specialization constant that is infinite or a NaN
[SpecializationConstant] const float far = 1.0 / 0.0;
// GLOBALS-DAG: :[[@LINE+1]]:{{.*}} error: WGSL has no array that a specialization constant sizes
groupshared float grid[2][count];

[numthreads(1, 1, 1)] void globals(uint i : SV_GroupIndex) {
  // GLOBALS-DAG: :[[@LINE+1]]:{{.*}} error: WGSL has no array that a specialization constant sizes
  float local[count];
  local[i] = far;
  // GLOBALS-DAG: :[[@LINE+1]]:{{.*}} error: WGSL has no atomic operations here
  InterlockedAdd(many[i][0], 1);
  coherent[0] = dense.items[i] + pushed.items[i] + grid[i][i] + local[0];
}

// KINDS: :[[@LINE+1]]:{{.*}} error: WGSL has no texel buffers
Buffer<float> texels;
// KINDS: :[[@LINE+1]]:{{.*}} error: WGSL has no subpass inputs
[[vk::input_attachment_index(0)]] SubpassInput<float> attachment;
// KINDS: :[[@LINE+1]]:{{.*}} error: WGSL has no arrays of one-dimensional layers
Texture1DArray<float> strips;
// KINDS: :[[@LINE+1]]:{{.*}} error: WGSL has no multisampled textures that are writable or have layers
Texture2DMSArray<float> samples;
// KINDS: :[[@LINE+1]]:{{.*}} error: WGSL has no depth textures of one or three dimensions
Texture1D<float> depths;
// KINDS: :[[@LINE+1]]:{{.*}} error: in WGSL, 'normalized' needs a format
RWTexture2D<unorm float> normalized;
SamplerState linear;
SamplerComparisonState less;

float kinds() : SV_Target {
  return texels[0] + attachment.SubpassLoad() + strips.Load(int3(0)) + samples.Load(int3(0), 0) +
         depths.SampleCmp(less, 0, 0) + normalized[uint2(0)];
}

Texture1D<float> strip;
Texture2D<float> plane, shadows;
Texture2D<int> integers;
RWTexture2D<uint> counts;

void sampling(float2 uv, int2 offset) {
  uint status;
  // SAMPLING: :[[@LINE+1]]:{{.*}} error: WGSL has no 'status' of a texel
  results[0] = plane.Load(int3(0), int2(0), status) + status;
  // SAMPLING: :[[@LINE+1]]:{{.*}} error: WGSL has no 'CalculateLevelOfDetail'
  results[1] = plane.CalculateLevelOfDetail(linear, uv);
  // SAMPLING: :[[@LINE+1]]:{{.*}} error: WGSL has no clamp on the level of a sample
  results[2] = plane.Sample(linear, uv, int2(0), 1.0);
  // SAMPLING: :[[@LINE+1]]:{{.*}} error: WGSL has no offset that is not a constant from -8 to 7
  results[3] = plane.Sample(linear, uv, int2(8, 0));
  // SAMPLING: :[[@LINE+1]]:{{.*}} error: WGSL has no offset that is not a constant from -8 to 7
  results[4] = plane.Gather(linear, uv, offset).x;
  // SAMPLING: :[[@LINE+1]]:{{.*}} error: WGSL has no bias, gradients or offset for a one-dimensional texture
  results[5] = strip.SampleBias(linear, uv.x, 1);
  // SAMPLING: :[[@LINE+1]]:{{.*}} error: WGSL has no comparison at a level other than the first
  results[6] = shadows.SampleCmpLevel(less, uv, 0, 1);
  // SAMPLING: :[[@LINE+1]]:{{.*}} error: WGSL has no bias or gradients for a depth texture
  results[7] = shadows.SampleBias(linear, uv, 1);
  // SAMPLING: :[[@LINE+1]]:{{.*}} error: in WGSL, a depth texture has only red
  results[8] = shadows.GatherGreen(linear, uv).x;
  // SAMPLING: :[[@LINE+1]]:{{.*}} error: WGSL has no filtering of integer texels
  results[9] = integers.SampleLevel(linear, uv, 0);
  // SAMPLING: :[[@LINE+1]]:{{.*}} error: WGSL has no atomic operations on texels
  InterlockedAdd(counts[uint2(0)], 1);
}

[[vk::binding(0, 1)]] Texture2D<float> first;
[[vk::binding(0, 1)]] SamplerState second;

// THREADS: :[[@LINE+3]]:{{.*}} error: WGSL has no 'WaveSize'
// THREADS: :[[@LINE+2]]:{{.*}} error: WGSL has no 'maximally_reconverges'
// THREADS: error: in WGSL, '{{first|second}}' cannot share a binding with '{{first|second}}'
[WaveSize(32)] [MaximallyReconverges] [numthreads(2, 2, 1)] void threads() {
  results[2] = first.SampleLevel(second, 0, 0);
  // THREADS: :[[@LINE+1]]:{{.*}} error: WGSL has no derivatives between threads in a compute shader
  results[0] = ddx(results[1]);
}

// VERTICES: :[[@LINE+2]]:{{.*}} error: WGSL has no 'SV_PointSize' in a vertex shader
// VERTICES: :[[@LINE+1]]:{{.*}} error: in WGSL, a vertex shader must give 'SV_Position'
float vertices() : SV_PointSize {
  // VERTICES: :[[@LINE+1]]:{{.*}} error: WGSL has no writable resources in a vertex shader
  return results[0];
}

// PIXELS: :[[@LINE+4]]:{{.*}} error: two inputs are both at location 1
// PIXELS: :[[@LINE+3]]:{{.*}} error: WGSL has no 'GetAttributeAtVertex'
// PIXELS: :[[@LINE+2]]:{{.*}} error: WGSL has no 'earlydepthstencil'
[earlydepthstencil]
float pixels([[vk::location(1)]] float a, [[vk::location(1)]] float b,
             [[vk::location(2)]] nointerpolation float c) : SV_Target {
  // PIXELS: :[[@LINE+1]]:{{.*}} error: WGSL has no 'DeviceMemoryBarrier' in a fragment shader
  DeviceMemoryBarrier();
  return a + b + GetAttributeAtVertex(c, 1);
}
