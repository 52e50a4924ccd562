// Targets read an index as signed, and validators refuse a negative constant.
// RUN: %expect %s -target %{no-hlsl} table=zeros:256
// RUN: %expect %s -target %{no-hlsl} table=zeros:256 -O0
#include "../Language/Inputs/expect.slangh"

RWStructuredBuffer<int> table;
groupshared int bins[256];

void test()
{
    uint8_t high = uint8_t(opaque(200));
    int local[256] = {};
    local[high] = 1;
    bins[high] = 2;
    table[high] = 3;
    GroupMemoryBarrierWithGroupSync();
    EXPECT(100 * local[opaque(200)] + 10 * bins[opaque(200)] + table[200], 123);

    int before = -1;
    if (opaque(0) != 0)
        table[before] = local[before] + bins[before];
    EXPECT(table[0], 0);
}
