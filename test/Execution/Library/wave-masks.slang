// A mask divides four lanes into the even and the odd ones.
// RUN: %run %s -target %{all} report=zeros:4 -expect report=0,1

#include "Inputs/expect.slangh"

[numthreads(4, 1, 1)]
void main() {
  uint lane = WaveGetLaneIndex(), parity = lane % 2;
  WaveMask mask = 5 << parity;
  EXPECT(WaveMaskSum(mask, lane) == 2 + 2 * parity);
  EXPECT(WaveMaskSum(WaveGetActiveMask(), lane) == 6);
  EXPECT(WaveMaskMin(mask, lane) == parity);
  EXPECT(WaveMaskPrefixSum(mask, lane + 1) == uint4(0, 0, 1, 2)[lane]);
  EXPECT(WaveMaskIsFirstLane(mask) == (lane < 2));
  EXPECT(WaveMaskReadLaneFirst(mask, lane) == parity);
  EXPECT(WaveMaskAllEqual(mask, parity));
  EXPECT(WaveMaskAllTrue(mask, lane != 3) == (parity == 0));
  EXPECT(WaveMaskBallot(mask, lane > 0) == (mask & ~1u));
  EXPECT(WaveMaskCountBits(mask, true) == 2);
  EXPECT(WaveMaskPrefixCountBits(mask, true) == lane / 2);
  EXPECT(WaveMaskMatch(mask, 7) == mask);
  EXPECT(_WaveCountBits(uint4(~0u)) == WaveGetLaneCount());
  EXPECT(WorkgroupSize().y - 2 < 0);
}
