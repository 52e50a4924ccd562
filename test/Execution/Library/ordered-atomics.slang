// The `__atomic_` functions, with and without an order, and atomics on pairs of halves.
// RUN: %run %s -target %{all} counts=zeros:4 report=zeros:4 -expect report=0,1
// Debian's lavapipe loses the upper half of a pair.
// RUN: %run %s -target %{native}%if current-driver %{,spirv%} -DHALVES \
// RUN:   counts=zeros:4 words=zeros:3 report=zeros:4 -expect report=0,1

#include "Inputs/expect.slangh"

RWStructuredBuffer<int> counts;
RWByteAddressBuffer words;

[numthreads(8, 1, 1)]
void main(int i : SV_GroupIndex) {
  __atomic_sub(counts[0], i);
  __atomic_max(counts[1], i, MemoryOrder.Release);
  __atomic_increment(counts[2], MemoryOrder.Acquire);
  __atomic_decrement(counts[3]);
#ifdef HALVES
  words._NvInterlockedAddFp16x2(0, packHalf2x16(float2(1, 0.5)));
  InterlockedAdd(__getEquivalentStructuredBuffer<int>(words)[2], i);
#endif
  AllMemoryBarrierWithGroupSync();
  if (i != 0)
    return;
  EXPECT(int4(counts[0], counts[1], counts[2], counts[3]) == int4(-28, 7, 8, -8));
  EXPECT(__atomic_compare_exchange(counts[1], 7, 9, MemoryOrder.SeqCst, MemoryOrder.Relaxed) == 7);
  EXPECT(counts[1] == 9);
#ifdef HALVES
  EXPECT(words.Load(0) == packHalf2x16(float2(8, 4)) && words.Load(8) == 28);
#endif
}
