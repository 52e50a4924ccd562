// However a matrix is stored, its numbers are bound row by row.
// RUN: %expect %s -target %{no-hlsl} -DINTEGER bare=1,2,3,4,5,6 pairs=1,2,3,4,5,6,7,8,9,10,11,12
// RUN: %expect %s -target %{all} bare=1,2,3,4,5,6 pairs=1,2,3,4,5,6,7,8,9,10,11,12
// RUN: %expect %s -target %{all} bare=1,2,3,4,5,6 pairs=1,2,3,4,5,6,7,8,9,10,11,12 \
// RUN:   -matrix-layout-row-major
// RUN: shader-translate %s -entry main -stage compute -target hlsl -matrix-layout-row-major | FileCheck %s
#include "../Language/Inputs/expect.slangh"

#ifdef INTEGER
typedef int2x3 Matrix;
#else
typedef float2x3 Matrix;
#endif

// DXC ignores the majorness of an element that is no struct.
// CHECK:      struct bare_Element {
// CHECK-NEXT:   row_major float2x3 value;
// CHECK:      StructuredBuffer<bare_Element> bare
StructuredBuffer<Matrix> bare;
StructuredBuffer<Matrix[2]> pairs;

void test()
{
    EXPECT(bare[0][0][1], 2);
    EXPECT(bare[0][opaque(1)].x, 4);
    Matrix second = pairs[0][opaque(1)];
    EXPECT(second[0][2], 9);
}
