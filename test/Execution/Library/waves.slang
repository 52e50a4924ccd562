// Wave operations, on four lanes, which every wave has room for.
// RUN: %run %s -target %{all} report=zeros:4 -expect report=0,1

#include "Inputs/expect.slangh"

[numthreads(4, 1, 1)]
void main(uint thread : SV_GroupIndex) {
  uint lane = WaveGetLaneIndex();
  EXPECT(lane == thread && WaveGetLaneCount() >= 4);
  EXPECT(WorkgroupSize() == uint3(4, 1, 1));
  EXPECT(WaveGetLaneEqMask() == uint4(1 << lane, 0, 0, 0));
  EXPECT(WaveIsFirstLane() == (lane == 0));
  EXPECT(WaveActiveBallot(lane != 1) == uint4(13, 0, 0, 0));
  EXPECT(WaveActiveAnyTrue(lane == 2) == !WaveActiveAllTrue(lane == 2));
  EXPECT(WaveActiveAllEqual(uint2(1, lane / 4)) == !WaveActiveAllEqual(uint2(1, lane)));

  float2 value = float2(lane + 1, -1);
  EXPECT(WaveActiveSum(value) == float2(10, -4));
  EXPECT(WaveActiveProduct(value) == float2(24, 1));
  EXPECT(int2(WaveActiveMin(int(lane) - 1), WaveActiveMax(int(lane) - 1)) == int2(-1, 2));
  EXPECT(uint2(WaveActiveBitOr(1u << lane), WaveActiveBitXor(lane + 1)) == uint2(15, 4));
  __target_switch {
  // glslang takes HLSL's prefix sum to include the lane itself.
  case hlsl:
    break;
  default:
    EXPECT(WavePrefixSum(lane) == uint4(0, 0, 1, 3)[lane]);
  }
  EXPECT(WavePrefixCountBits(lane != 1) == uint4(0, 1, 1, 2)[lane]);
  EXPECT(WaveReadLaneAt(float2x2(value, value), 3 - lane)[1] == float2(4 - lane, -1));
  // An integer, because Debian 12's lavapipe aborts on a float here.
  EXPECT(WaveReadLaneFirst(lane + 1) == 1);
  EXPECT(WaveClusteredRotate(lane, 1, 2) == (lane ^ 1));

  uint4 sameParity = WaveMatch(lane % 2);
  EXPECT(sameParity == uint4(5 << (lane % 2), 0, 0, 0));
  EXPECT(WaveMultiSum(value.x, sameParity) == 4 + 2 * (lane % 2));
  EXPECT(WaveMultiPrefixSum(value.x, sameParity) == float4(0, 0, 1, 2)[lane]);
  EXPECT(WaveMultiPrefixCountBits(true, sameParity) == lane / 2);

  // The lanes that continue meet the others again for the loop's test.
  uint rounds = 0;
  do {
    ++rounds;
    if (lane % 2 == 0)
      continue;
    ++rounds;
  } while (WaveActiveSum(rounds) < 12);
  EXPECT(rounds == 2 + 2 * (lane % 2));
}
