// RUN: %wgsl %s --zeros
// RUN: %wgsl %s --zeros --flags=-O0

RWStructuredBuffer<float> outcome;

struct Tally {
  float plain;
  float3 sums;
  int2 bounds;
  Atomic<uint> tickets;
};
RWStructuredBuffer<Tally> tallies;
RWByteAddressBuffer bytes;
groupshared float total;
groupshared uint owners[2];

#define EXPECT(actual, wanted)                                                 \
  if (float(actual) != (wanted) && outcome[0] == 0) {                          \
    outcome[0] = __LINE__;                                                     \
    outcome[1] = float(actual);                                                \
  }

[numthreads(16, 1, 1)]
void main(uint thread : SV_GroupIndex) {
  if (thread == 0) {
    tallies[1].sums = float3(1, 2, 3);
    total = 0;
    owners = {0, 0};
  }
  AllMemoryBarrierWithGroupSync();

  InterlockedAdd(tallies[1].sums[thread % 2], 0.5);
  InterlockedMin(tallies[1].bounds.x, -int(thread));
  InterlockedMax(tallies[1].bounds.y, int(thread));
  tallies[1].tickets.add(1);
  InterlockedAdd(total, float(thread));
  bytes.InterlockedAddF32(0, 0.25);
  bytes.InterlockedAdd(4, 2u);
  bytes.InterlockedMax(8, thread);
  bytes.Store<half>(16 + 2 * thread, half(thread));
  uint owner;
  InterlockedCompareExchange(owners[0], 0, thread + 1, owner);
  if (owner == 0)
    InterlockedAdd(owners[1], 1);
  AllMemoryBarrierWithGroupSync();

  if (thread != 0)
    return;
  float3 sums = tallies[1].sums;
  EXPECT(dot(sums, float3(1, 10, 100)), 365);
  EXPECT(tallies[1].bounds.x, -15);
  EXPECT(tallies[1].bounds.y, 15);
  EXPECT(tallies[1].tickets.load(), 16);
  EXPECT(total, 120);
  EXPECT(bytes.Load<float>(0), 4);
  EXPECT(bytes.Load(4), 32);
  EXPECT(bytes.Load<int>(8), 15);
  EXPECT(bytes.Load<half>(22), 3);
  EXPECT(owners[1], 1);
  outcome[2] = 1;
}
