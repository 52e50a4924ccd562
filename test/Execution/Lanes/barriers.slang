// Barriers in loops and in calls keep each thread's values, across several waves.
// RUN: %run %s -target spirv,cpu report=zeros:4 -dispatch main:3 -expect report=0,1

#include "../Library/Inputs/expect.slangh"

static const uint size = 72;
groupshared uint slots[size];
groupshared Atomic<uint> arrivals;

[noinline]
uint rotate(uint thread, uint value) {
  slots[thread] = value;
  GroupMemoryBarrierWithGroupSync();
  uint next = slots[(thread + 1) % size];
  GroupMemoryBarrierWithGroupSync();
  return next;
}

[numthreads(size, 1, 1)]
void main(uint thread : SV_GroupIndex, uint group : SV_GroupID) {
  if (thread == 0)
    arrivals.store(0);
  uint seen[5], value = thread;
  for (uint step = 0; step < opaque(5u); step++)
    seen[step] = value = rotate(thread, value);
  arrivals.add(1);
  GroupMemoryBarrierWithGroupSync();
  EXPECT(seen[group] == (thread + group + 1) % size);
  EXPECT(arrivals.load() == size);
}
