// Each way of summing atomics over lanes gives what integer atomics do. The second
// workgroup returns early in some lanes, so its last wave is not whole.
// RUN: %run %s -target spirv,cpu report=zeros:4 sums=zeros:512 rows=zeros:64 words=zeros:64 exact=zeros:640 \
// RUN:   threads=107 -dispatch product:2 -dispatch rolled:2 -dispatch branches:2 -dispatch scatter:2 \
// RUN:   -dispatch layouts:2 -dispatch compare:10 -expect report=0,1
// RUN: shader-translate %s -target ptx -entry product | FileCheck %s

// A row of 32 takes ten exchanges and one atomic.
// CHECK: shfl.sync.bfly
// CHECK: atom{{.*}}add.f32

#include "../Library/Inputs/expect.slangh"

RWStructuredBuffer<Atomic<float>> sums;
RWStructuredBuffer<float4> rows;
RWByteAddressBuffer words;
RWStructuredBuffer<Atomic<int>> exact;
uniform uint threads;

[ForceInline]
void add(uint at, float value) {
  sums[at].add(value);
  exact[at].add(int(value));
}

float vary(uint thread, uint seed) { return float((thread * 7 + seed * 13) % 11) - 4; }

[numthreads(64, 1, 1)]
void product(uint thread : SV_DispatchThreadID) {
  if (thread >= threads)
    return;
  float x[32];
  [ForceUnroll]
  for (uint column = 0; column < 32; column++)
    x[column] = vary(thread, column);
  for (uint row = 0; row < threads / 20; row++) {
    float scale = vary(thread + 1, row);
    [ForceUnroll]
    for (uint column = 0; column < 32; column++)
      add(row * 33 + column, scale * x[column]);
    add(row * 33 + 32, scale);
  }
}

[numthreads(64, 1, 1)]
void rolled(uint thread : SV_DispatchThreadID, uint group : SV_GroupID) {
  for (uint i = 0; i < 11; i++)
    add(200 + group + 3 * i, vary(thread, i));
}

[numthreads(8, 8, 1)]
void branches(uint2 pixel : SV_DispatchThreadID) {
  uint thread = pixel.x * 8 + pixel.y;
  for (uint i = thread % 5; i > 0; i--) {
    uint first = 240 + (pixel.x / 8 * 4 + i) * 6;
    if (vary(thread, i) > 0) {
      [ForceUnroll]
      for (uint k = 0; k < 4; k++)
        add(first + k, vary(thread, k + i));
      if (thread % 2 == 0)
        add(first + 4, 1);
    }
  }
}

[numthreads(64, 1, 1)]
void scatter(uint thread : SV_DispatchThreadID) {
  uint cell = 320 + thread * thread / 200;
  add(cell, vary(thread, 0));
  add(cell + 1, vary(thread, 1));
  if (thread % 7 != 3)
    add(420 + thread / 5, vary(thread, 2));
}

[numthreads(64, 1, 1)]
void layouts(uint thread : SV_DispatchThreadID, uint group : SV_GroupID) {
  [ForceUnroll]
  for (uint k = 0; k < 4; k++) {
    InterlockedAdd(rows[group + 1][k], vary(thread, k));
    exact[512 + 4 * (group + 1) + k].add(int(vary(thread, k)));
    words.InterlockedAddF32(4 * (thread / 48 * 5 + k), vary(thread, k));
    exact[576 + thread / 48 * 5 + k].add(int(vary(thread, k)));
  }
}

[numthreads(64, 1, 1)]
void compare(uint at : SV_DispatchThreadID) {
  float found = at < 512 ? sums[at].load()
              : at < 576 ? rows[(at - 512) / 4][at % 4]
                         : words.Load<float>(4 * (at - 576));
  EXPECT(found == exact[at].load());
}
