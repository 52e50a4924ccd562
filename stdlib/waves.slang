// Wave operations on lanes and truth values; elementwise/waves.slangh has those
// on other values. A `uint4` holds a bit for each lane.

__intrinsic_op(WaveGetLaneCount) uint WaveGetLaneCount();
__intrinsic_op(WaveGetLaneIndex) uint WaveGetLaneIndex();
__intrinsic_op(WaveGetWaveIndex) uint WaveGetWaveIndex();
__intrinsic_op(WaveGetNumWaves) uint WaveGetNumWaves();
__intrinsic_op(WaveIsFirstLane) bool WaveIsFirstLane();
__intrinsic_op(IsHelperLane) bool IsHelperLane();

__intrinsic_op(WaveActiveAllTrue) bool WaveActiveAllTrue(bool condition);
__intrinsic_op(WaveActiveAnyTrue) bool WaveActiveAnyTrue(bool condition);
__intrinsic_op(WaveActiveBallot) uint4 WaveActiveBallot(bool condition);

// Legalize/InitializeGlobals.cpp gives this the entry point's `[numthreads]`.
static uint3 __workgroupSize = uint3(1);
int3 WorkgroupSize() { return int3(__workgroupSize); }

uint4 WaveGetLaneLtMask() { return __getLanesBelow(WaveGetLaneIndex()); }
uint4 WaveGetLaneLeMask() { return __getLanesBelow(WaveGetLaneIndex() + 1); }
uint4 WaveGetLaneEqMask() { return WaveGetLaneLeMask() & ~WaveGetLaneLtMask(); }
uint4 WaveGetLaneGeMask() { return __getLanesBelow(WaveGetLaneCount()) & ~WaveGetLaneLtMask(); }
uint4 WaveGetLaneGtMask() { return __getLanesBelow(WaveGetLaneCount()) & ~WaveGetLaneLeMask(); }

uint4 WaveGetActiveMulti() { return WaveActiveBallot(true); }
uint4 WaveGetConvergedMulti() { return WaveActiveBallot(true); }

uint WaveActiveCountBits(bool bit) { return WaveActiveSum(uint(bit)); }
uint WavePrefixCountBits(bool bit) { return WaveMultiPrefixCountBits(bit, uint4(~0u)); }
uint __countLanes(uint4 lanes) { return dot(countbits(lanes), uint4(1)); }
uint _WaveCountBits(uint4 lanes) { return __countLanes(lanes & __getLanesBelow(WaveGetLaneCount())); }

uint WaveMultiPrefixCountBits(bool bit, uint4 mask) {
  return __countLanes(WaveActiveBallot(bit) & mask & WaveGetLaneLtMask());
}

bool QuadAny(bool condition) {
  bool inRow = condition | QuadReadAcrossX(condition);
  return inRow | QuadReadAcrossY(inRow);
}

bool QuadAll(bool condition) { return !QuadAny(!condition); }

bool __hasLane(uint4 lanes, uint lane) { return ((lanes[lane / 32] >> (lane % 32)) & 1) != 0; }

uint4 __getLanesBelow(uint lane) {
  uint4 word = uint4(0, 1, 2, 3);
  return select(word < lane / 32, uint4(~0u),
                select(word == lane / 32, uint4((1u << (lane % 32)) - 1), uint4(0)));
}

// Removes the lowest lane from `lanes`, which has one, and returns it.
uint __takeLane(inout uint4 lanes) {
  uint4 firsts = firstbitlow(lanes) | uint4(0, 32, 64, 96);
  uint lane = min(min(firsts.x, firsts.y), min(firsts.z, firsts.w));
  lanes &= ~__getLanesBelow(lane + 1);
  return lane;
}

// The first 32 lanes.
typealias WaveMask = uint;

WaveMask WaveGetActiveMask() { return WaveGetActiveMulti().x; }
WaveMask WaveGetConvergedMask() { return WaveGetActiveMulti().x; }

// A mask with every active lane that it has room for stands for a wider wave too.
bool __coversWave(WaveMask mask) { return (WaveGetActiveMask() & ~mask) == 0; }
uint4 __getLanes(WaveMask mask) { return uint4(mask, uint3(__coversWave(mask) ? ~0u : 0u)); }
uint4 __ballot(WaveMask mask, bool bit) { return WaveActiveBallot(bit) & __getLanes(mask); }

uint __getFirstLane(WaveMask mask) {
  uint4 lanes = __ballot(mask, true);
  return __takeLane(lanes);
}

bool WaveMaskIsFirstLane(WaveMask mask) { return __getFirstLane(mask) == WaveGetLaneIndex(); }
bool WaveMaskAnyTrue(WaveMask mask, bool condition) { return any(__ballot(mask, condition)); }
bool WaveMaskAllTrue(WaveMask mask, bool condition) { return !WaveMaskAnyTrue(mask, !condition); }
WaveMask WaveMaskBallot(WaveMask mask, bool condition) { return __ballot(mask, condition).x; }
uint WaveMaskCountBits(WaveMask mask, bool bit) { return __countLanes(__ballot(mask, bit)); }
uint WaveMaskPrefixCountBits(WaveMask mask, bool bit) {
  return WaveMultiPrefixCountBits(bit, __getLanes(mask));
}

__intrinsic_op(WaveBarrier) void AllMemoryBarrierWithWaveSync();
__intrinsic_op(WaveBarrier) void GroupMemoryBarrierWithWaveSync();
void AllMemoryBarrierWithWaveMaskSync(WaveMask mask) { AllMemoryBarrierWithWaveSync(); }
void GroupMemoryBarrierWithWaveMaskSync(WaveMask mask) { GroupMemoryBarrierWithWaveSync(); }
