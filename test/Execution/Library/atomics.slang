// Atomics and barriers, with many threads on one place.
// RUN: %run %s -target %{all} counters=zeros:4 total=0 report=zeros:4 -expect report=0,1

#include "Inputs/expect.slangh"

RWStructuredBuffer<Atomic<int>> counters;
RWStructuredBuffer<float> total;
groupshared uint bits;
groupshared int lowest;

[numthreads(32, 1, 1)]
void main(uint thread : SV_GroupIndex) {
  if (thread == 0) {
    bits = 0;
    lowest = 0;
  }
  GroupMemoryBarrierWithGroupSync();

  InterlockedOr(bits, 1u << thread);
  InterlockedMin(lowest, 3 - int(thread));
  InterlockedAdd(total[0], 0.25);
  counters[0] += 2;
  counters[1]++;
  counters[2].max(int(thread), MemoryOrder.AcquireRelease);
  counters[3].reduceDec();
  AllMemoryBarrierWithGroupSync();
  if (thread != 0)
    return;

  EXPECT(bits == ~0u && lowest == -28 && total[0] == 8);
  EXPECT(int4(counters[0].load(), counters[1].load(), counters[2].load(), counters[3].load()) ==
         int4(64, 32, 31, -32));
  EXPECT(counters[0].compareExchange(0, 1) == 64 && counters[0].compareExchange(64, 1) == 64);
  EXPECT(counters[0].exchange(5) == 1 && ++counters[0] == 6);

  int original;
  InterlockedCompareExchange(lowest, -28, 1, original);
  EXPECT(original == -28 && lowest == 1);
}
