// Values keep their meaning through each layout.
// RUN: %expect %s -target spirv items=zeros:2
// RUN: %expect %s -target spirv items=zeros:2 -matrix-layout-row-major -fvk-use-scalar-layout
// RUN: %expect %s -target glsl items=zeros:2
// RUN: %expect %s -target glsl items=zeros:2 -matrix-layout-row-major -fvk-use-scalar-layout
#include "../Language/Inputs/expect.slangh"

struct Nothing {};
struct Item
{
    bool2 flags;
    Nothing nothing;
    int2x3 counts;
    row_major float3x2 rows;
    column_major float3x2 columns;
    float history[80];
};
RWStructuredBuffer<Item> items;

void test()
{
    Item item = { bool2(false, true), {}, int2x3(1, 2, 3, 4, 5, 6), float3x2(1, 2, 3, 4, 5, 6), float3x2(6, 5, 4, 3, 2, 1) };
    item.history[opaque(70)] = 7;
    items[0] = item;
    items[opaque(0)].counts[opaque(1)] += int3(10, 20, 30);
    items[1] = items[opaque(0)];
    EXPECT(items[1].flags.y, 1);
    EXPECT(items[1].counts[1][opaque(2)], 36);
    EXPECT(items[1].counts[0].y, 2);
    EXPECT(items[1].rows[2][0], 5);
    EXPECT(items[1].columns[opaque(1)].y, 3);
    EXPECT(items[1].history[70], 7);
}
