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
uint3 WorkgroupSize() { return __workgroupSize; }

uint4 WaveGetLaneLtMask() { return __getLanesBelow(WaveGetLaneIndex()); }
uint4 WaveGetLaneLeMask() { return __getLanesBelow(WaveGetLaneIndex() + 1); }
uint4 WaveGetLaneEqMask() { return WaveGetLaneLeMask() & ~WaveGetLaneLtMask(); }
uint4 WaveGetLaneGeMask() { return __getLanesBelow(WaveGetLaneCount()) & ~WaveGetLaneLtMask(); }
uint4 WaveGetLaneGtMask() { return __getLanesBelow(WaveGetLaneCount()) & ~WaveGetLaneLeMask(); }

uint4 WaveGetActiveMulti() { return WaveActiveBallot(true); }
uint4 WaveGetConvergedMulti() { return WaveActiveBallot(true); }

uint WaveActiveCountBits(bool bit) { return WaveActiveSum(uint(bit)); }
uint WavePrefixCountBits(bool bit) { return WaveMultiPrefixCountBits(bit, uint4(~0u)); }
uint _WaveCountBits(uint4 lanes) { return dot(countbits(lanes), uint4(1)); }

uint WaveMultiPrefixCountBits(bool bit, uint4 mask) {
  return _WaveCountBits(WaveActiveBallot(bit) & mask & WaveGetLaneLtMask());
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

// The first 32 lanes. As an argument it must be the active ones.
typealias WaveMask = uint;

WaveMask WaveGetActiveMask() { return WaveGetActiveMulti().x; }
WaveMask WaveGetConvergedMask() { return WaveGetActiveMulti().x; }
bool WaveMaskIsFirstLane(WaveMask mask) { return WaveIsFirstLane(); }
bool WaveMaskAllTrue(WaveMask mask, bool condition) { return WaveActiveAllTrue(condition); }
bool WaveMaskAnyTrue(WaveMask mask, bool condition) { return WaveActiveAnyTrue(condition); }
WaveMask WaveMaskBallot(WaveMask mask, bool condition) { return WaveActiveBallot(condition).x; }
uint WaveMaskCountBits(WaveMask mask, bool bit) { return WaveActiveCountBits(bit); }
uint WaveMaskPrefixCountBits(WaveMask mask, bool bit) { return WavePrefixCountBits(bit); }

__intrinsic_op(WaveBarrier) void AllMemoryBarrierWithWaveSync();
__intrinsic_op(WaveBarrier) void GroupMemoryBarrierWithWaveSync();
void AllMemoryBarrierWithWaveMaskSync(WaveMask mask) { AllMemoryBarrierWithWaveSync(); }
void GroupMemoryBarrierWithWaveMaskSync(WaveMask mask) { GroupMemoryBarrierWithWaveSync(); }
