// The cases of doubles.slang that Debian's lavapipe can get wrong.
// REQUIRES: current-driver
// RUN: %expect %s -target all
#include "../Language/Inputs/expect.slangh"

void test()
{
    double big = 1e12l * opaque(1);
    EXPECT(floor(big + 1.5l) - big, 1);
    EXPECT(trunc(-big - 1.75l) + big, -1);
    EXPECT(round(double2(big + 2.5l, big + 3.5l)).x - big, 2);
    EXPECT(round(double2(big + 2.5l, big + 3.5l)).y - big, 4);
    EXPECT((big + 1) % 4, 1);
    EXPECT(lerp(-100.0l, 100.0l, opaque(3) / 3.0l) == 100, 1);
}
