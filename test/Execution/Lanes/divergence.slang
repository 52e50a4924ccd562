// Lanes that part and meet again get what a thread alone gets, on the CPU's widest
// vectors, on narrow ones, and in a workgroup that does not fill its last wave.
// RUN: %run %s -target spirv,cpu report=zeros:4 wanted=zeros:128 -dispatch alone:128 \
// RUN:   -dispatch wide:2 -dispatch narrow:32 -dispatch ragged:3 -dispatch meet -expect report=0,1

#include "../Library/Inputs/expect.slangh"

RWStructuredBuffer<uint> wanted;
static uint calls = 0;

[noinline]
bool search(uint seed, inout uint table[8], out uint steps) {
  calls++;
  steps = 0;
  for (uint i = 0; i < 8; i++)
    for (uint j = i; j < seed % 9; j++) {
      steps++;
      if ((table[j % 8] += seed + i) % 7 == 0)
        return true;
    }
  return false;
}

uint wander(uint seed) {
  uint table[8] = {}, total = 0;
  for (uint i = 0; i < 12; i++) {
    if ((seed + i) % 3 == 0)
      continue;
    // Every lane that gets here agrees, but others wait at the next iteration.
    if (i == opaque(9u))
      break;
    switch ((seed ^ i) % 4) {
    case 0:
      total += i / (seed % 5 + 1);
    case 1:
      uint steps;
      if (search(seed + i, table, steps))
        total += steps;
      break;
    case 2:
      if (total > 40)
        return total;
    default:
      table[(seed + i) % 8] += i;
    }
  }
  return total + 100 * table[seed % 8] + 10000 * calls;
}

[numthreads(1, 1, 1)]
void alone(uint thread : SV_DispatchThreadID) { wanted[thread] = wander(thread); }

[numthreads(64, 1, 1)]
void wide(uint thread : SV_DispatchThreadID) { EXPECT(wander(thread) == wanted[thread]); }

[numthreads(4, 1, 1)]
void narrow(uint thread : SV_DispatchThreadID) { EXPECT(wander(thread) == wanted[thread]); }

[numthreads(7, 3, 2)]
void ragged(uint index : SV_GroupIndex, uint group : SV_GroupID) {
  EXPECT(wander(42 * group + index) == wanted[42 * group + index]);
}

[numthreads(4, 1, 1)]
void meet(uint lane : SV_GroupIndex) {
  uint last = 0;
  for (uint i = 0; i <= lane; i++)
    last = WaveActiveSum(1);
  EXPECT(last == 4 - lane);
  EXPECT(WaveActiveSum(1) == 4);
  for (uint i = 0; i < opaque(4u); i++)
    if (i == lane) {
      EXPECT(WaveActiveSum(1) == 1);
      break;
    }
}
