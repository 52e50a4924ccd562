// Additions that are gathered from loops and branches give what integer atomics
// do. The second workgroup returns early in some lanes.
// DEFINE: %{steps} = report=zeros:4 sums=zeros:512 exact=zeros:512 threads=107 \
// DEFINE:   -dispatch corners:2 -dispatch parted:2 -dispatch flagged:2 -dispatch compare:8 -expect report=0,1
// RUN: %run %s -DLANES= -target spirv,cpu %{steps}

// Quads need a device with 32 lanes, unless the groups are made smaller.
// RUN: shader-translate -import-slang %s '-DLANES=[WaveSize(8)]' -entry corners -entry parted -entry flagged -entry compare \
// RUN:   | shader-opt --slangir-autodiff=target=cpu --slangir-optimize --slangir-lower-stage-io \
// RUN:     --slangir-reduce-atomics='group-size=8 runs' -o %t.mlir
// RUN: shader-run %t.mlir -device cpu %{steps}

#include "../Library/Inputs/expect.slangh"

RWStructuredBuffer<Atomic<float>> sums;
RWStructuredBuffer<Atomic<int>> exact;
uniform uint threads;

[ForceInline]
void add(uint at, float value) {
  sums[at].add(value);
  exact[at].add(int(value));
}

float vary(uint thread, uint seed) { return float((thread * 7 + seed * 13) % 11) - 4; }

// The runs of lanes in one cell are first long, and then short.
[numthreads(64, 1, 1)] LANES
void corners(uint thread : SV_DispatchThreadID) {
  if (thread >= threads)
    return;
  int2 cell = int2(thread * thread / 170 % 7, thread / 40);
  for (int corner = 0; corner < 4; corner++) {
    int2 at = cell + int2(corner & 1, corner >> 1);
    for (int i = 0; i < 4; i++)
      add(4 * (8 * at.y + at.x) + i, vary(thread, 4 * corner + i));
  }
}

[numthreads(64, 1, 1)] LANES
void parted(uint thread : SV_DispatchThreadID) {
  if (thread >= threads)
    return;
  [ForceUnroll]
  for (uint i = 0; i < 5; i++)
    if (vary(thread, i) > 0) {
      add(200 + i, vary(thread, i + 1));
      add(210 + thread / 6 * 5 + i, vary(thread, i + 2));
    }
  for (uint i = 9; i > 0; i--)
    add(320 + i, vary(thread, i));
}

[numthreads(64, 1, 1)] LANES
void flagged(uint thread : SV_DispatchThreadID) {
  bool any = false;
  for (uint row = 0; row < threads / 20; row++) {
    [ForceUnroll]
    for (uint i = 0; i < 6; i++)
      if (vary(thread, row + i) > 4 + row % 2) {
        add(340 + 6 * row + i, vary(thread, i));
        any = true;
      }
    if (any)
      add(400 + row, 1);
  }
}

[numthreads(64, 1, 1)] LANES
void compare(uint at : SV_DispatchThreadID) { EXPECT(sums[at].load() == exact[at].load()); }
