// GLSL's operations on clusters, quads and ballots, and its packing of integers.
// RUN: %run %s -target %{no-hlsl} result=zeros:12 -expect result=7,4,3,2,1,2,1,2,3,1,4,513

import glsl;

RWStructuredBuffer<uint> result;

[numthreads(4, 1, 1)]
void main()
{
    uint lane = gl_SubgroupInvocationID;
    uint4 odd = subgroupBallot(lane % 2 == 1);
    uint found[] = {
        subgroupClusteredAdd(lane + 1, 2),
        subgroupPartitionedAddNV(lane, subgroupPartitionNV(lane % 2)),
        subgroupPartitionedInclusiveMaxNV(lane, odd),
        subgroupQuadSwapHorizontal(lane),
        subgroupQuadBroadcast(lane, 1),
        subgroupBallotInclusiveBitCount(odd),
        subgroupBallotExclusiveBitCount(odd),
        subgroupBallotFindLSB(odd) + uint(subgroupInverseBallot(odd)),
        subgroupBallotFindMSB(odd),
        uint(subgroupBallotBitExtract(gl_SubgroupLtMask, 2)),
        unpack8(0x04030201u * (lane - 2)).w,
        pack16(u8vec2(1, uint8_t(lane - 1))),
    };
    if (lane == 3)
        for (int i = 0; i < 12; ++i)
            result[i] = found[i];
}
