// The extensions that a shader uses are enabled, with their features.
// REQUIRES: current-driver
// RUN: %run %s result=zeros:4 -expect result=2,3,4,1

RWStructuredBuffer<uint> result;

[MaximallyReconverges]
[numthreads(4, 1, 1)]
void main(uint i : SV_DispatchThreadID)
{
    let start = getRealtimeClock();
    result[i] = WaveClusteredRotate(i, 1, 4) + uint(any(start != 0));
}
