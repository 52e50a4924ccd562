// HLSL rounds only floats, which would lose these digits.
// RUN: %expect %s -target all
#include "../Language/Inputs/expect.slangh"

void test()
{
    double one = opaque(1), big = 1e12l * one, huge = 1e300l * one;
    EXPECT(floor(big + 1.5l) - big, 1);
    EXPECT(floor(-big - 1.5l) + big, -2);
    EXPECT(ceil(big + 1.25l) - big, 2);
    EXPECT(trunc(-big - 1.75l) + big, -1);
    EXPECT(frac(big + 0.25l), 0.25);
    EXPECT(round(double2(big + 2.5l, big + 3.5l)).x - big, 2);
    EXPECT(round(double2(big + 2.5l, big + 3.5l)).y - big, 4);
    EXPECT(round(-0.75l * one), -1);
    EXPECT(floor(huge) == huge, 1);
    EXPECT((big + 1) % 4, 1);
    EXPECT(step(big + 1, big), 0);
    EXPECT(isinf(huge), 0);
    EXPECT(isinf(huge * huge), 1);
    EXPECT(lerp(big, big + 4, 0.25l * one) - big, 1);
}
