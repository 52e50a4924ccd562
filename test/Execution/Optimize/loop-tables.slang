// A loop that reads a workgroup's table computes what it does without one. Only
// the kernels that sum over their lanes get a table.
// RUN: %run %s -target spirv,cpu report=zeros:4 items=random:150:-1:1 words=float:random:80:-1:1 \
// RUN:   shades.values=random:1:-1:1 results=zeros:512 sums=zeros:152 threads=107 \
// RUN:   -dispatch tabled:2 -dispatch plain:2 -dispatch gradient:2 -dispatch tangents:150 -expect report=0,1
// RUN: shader-translate %s -target spirv-asm -entry tabled | FileCheck %s
// RUN: shader-translate %s -target spirv-asm -entry gradient | FileCheck %s
// RUN: shader-translate %s -target spirv-asm -entry plain | FileCheck %s --check-prefix=NONE
// RUN: shader-translate %s -target ptx -entry tabled -bounds guard | FileCheck %s
// RUN: shader-translate %s -target ptx -entry tabled -launch-block -bounds report | FileCheck %s --check-prefix=NONE

// CHECK: loopTable
// NONE-NOT: loopTable

#include "../Library/Inputs/expect.slangh"

struct Shades { float4 values[20]; }

StructuredBuffer<float> items;
ByteAddressBuffer words;
ConstantBuffer<Shades> shades;
RWStructuredBuffer<float4> results;
RWStructuredBuffer<Atomic<float>> sums;
uniform uint threads;

[ForceInline]
float4 walk(uint thread) {
  float x = thread * 0.01;
  float4 y = 0;
  // The second workgroup's bound is past the end of `items`; no thread gets there.
  for (uint i = 0; i < 40 && i < thread % 11; i++) {
    uint at = 120 * (thread / 64) + 3 * i;
    y.x += sin(items[at]) * x / exp(items[at + 1]) * cos(items[at + 2]);
  }
  for (int i = 21; i >= 2; i--) {
    float4 shade = exp(shades.values[i - 2]);
    y.y += dot(select(shade > 1, x, 1 - x), shade);
  }
  for (int i = 8; i < 320; i += 16) {
    float2 pair = words.Load<float2>(i);
    if (x > pair.x)
      y.zw += x * exp(pair) * sin(pair.yx);
  }
  return y;
}

[numthreads(64, 1, 1)]
void tabled(uint thread : SV_DispatchThreadID) {
  if (thread >= threads)
    return;
  results[thread] = walk(thread);
  sums[150].add(1);
}

[numthreads(64, 1, 1)]
void plain(uint thread : SV_DispatchThreadID) {
  if (thread < threads)
    NEAR(results[thread], walk(thread));
}

[BackwardDerivative(loadBackward), ForwardDerivative(loadForward)]
float load(uint at, uint varied) { return items[at]; }

void loadBackward(uint at, uint varied, float d) { sums[at].add(d); }

DifferentialPair<float> loadForward(uint at, uint varied) { return diffPair(items[at], at == varied ? 1 : 0); }

[Differentiable]
float fade(uint thread, uint varied) {
  float light = 1;
  for (uint i = 0; i < 25; i++) {
    uint at = 3 * (thread / 64 * 25 + i);
    float offset = (thread % 64 / 32.0 - 1 - sin(load(at, varied))) / exp(load(at + 1, varied));
    if (abs(offset) < 0.8)
      light *= 1 - 0.3 * exp(-offset * offset) / (1 + exp(-load(at + 2, varied)));
    if (light < 0.3)
      break;
  }
  return light;
}

[numthreads(64, 1, 1)]
void gradient(uint thread : SV_DispatchThreadID) {
  if (thread < threads)
    bwd_diff(fade)(thread, 0, 1);
}

[numthreads(1, 1, 1)]
void tangents(uint at : SV_DispatchThreadID) {
  float sum = 0;
  for (uint thread = 0; thread < threads; thread++)
    sum += fwd_diff(fade)(thread, at).d;
  NEAR(sums[at].load(), sum);
}
