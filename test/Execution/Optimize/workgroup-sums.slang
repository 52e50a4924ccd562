// Sums that a workgroup keeps in its own memory give what integer atomics do,
// whether its pool holds a buffer whole, in part or not at all.
// RUN: %run %s -target spirv,cpu report=zeros:4 large=zeros:1200 small=zeros:40 pairs=zeros:48 exact=zeros:1300 \
// RUN:   threads=150 -dispatch common:3 -dispatch scattered:3 -dispatch compare:21 -expect report=0,1

#include "../Library/Inputs/expect.slangh"

struct Pair {
  float first[2];
  float2 second;
}

RWStructuredBuffer<Atomic<float>> large;
RWByteAddressBuffer small;
RWStructuredBuffer<Pair> pairs;
RWStructuredBuffer<Atomic<int>> exact;
uniform uint threads;

float vary(uint thread, uint seed) { return float((thread * 7 + seed * 13) % 11) - 4; }

[ForceInline]
void addToLarge(uint at, float value) {
  large[at].add(value);
  exact[at].add(int(value));
}

[ForceInline]
void addToSmall(uint at, float value) {
  small.InterlockedAddF32(4 * at, value);
  exact[1200 + at].add(int(value));
}

// The pool ends within `large`. Threads that return early still add their share of it.
[numthreads(64, 1, 1)]
void common(uint thread : SV_DispatchThreadID) {
  for (uint i = 0; i < threads / 3; i++) {
    if (thread >= threads || thread % 64 == i)
      return;
    addToSmall(i % 40, vary(thread, i));
    addToLarge(24 * i + 3, vary(thread, i + 1));
  }
}

// `large` is left in the device's memory.
[numthreads(64, 1, 1)]
void scattered(uint thread : SV_DispatchThreadID) {
  uint cell = thread * thread / 300;
  [ForceUnroll]
  for (uint k = 0; k < 4; k++)
    addToLarge(4 * cell + k, vary(thread, k));
  InterlockedAdd(pairs[cell % 12].first[thread / 3 % 2], vary(thread, 4));
  exact[1240 + cell % 12 * 4 + thread / 3 % 2].add(int(vary(thread, 4)));
  InterlockedAdd(pairs[thread / 20].second.y, vary(thread, 5));
  exact[1240 + thread / 20 * 4 + 3].add(int(vary(thread, 5)));
}

[numthreads(64, 1, 1)]
void compare(uint at : SV_DispatchThreadID) {
  if (at >= 1288)
    return;
  Pair pair = pairs[max(at, 1240) / 4 - 310];
  float found = at < 1200   ? large[at].load()
                : at < 1240 ? small.Load<float>(4 * (at - 1200))
                            : float4(pair.first[0], pair.first[1], pair.second)[at % 4];
  EXPECT(found == exact[at].load());
}
