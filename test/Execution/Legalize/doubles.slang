// HLSL rounds only floats, which would lose these digits.
// RUN: %expect %s -target %{all}
#include "../Language/Inputs/expect.slangh"

void test()
{
    double one = opaque(1), huge = 1e300l * one;
    // Debian's lavapipe may skip `trunc` and `round` past 2^24. They get less,
    // and `big` is 2^40, which HLSL's expansion splits into small parts.
    double big = 1099511627776.0l * one, modest = 1.2e7l * one;
    EXPECT(floor(big + 1.5l) - big, 1);
    EXPECT(floor(-big - 1.5l) + big, -2);
    EXPECT(ceil(big + 1.25l) - big, 2);
    EXPECT(trunc(-modest - 1.75l) + modest, -1);
    EXPECT(frac(big + 0.25l), 0.25);
    EXPECT(round(modest + 2.75l) - modest, 3);
    // That driver's own `round` may also break ties toward zero.
    __target_switch
    {
    case hlsl:
        EXPECT(round(double2(big + 2.5l, big + 3.5l)).x - big, 2);
        EXPECT(round(double2(big + 2.5l, big + 3.5l)).y - big, 4);
        break;
    default:
        break;
    }
    EXPECT(round(-0.75l * one), -1);
    EXPECT(floor(huge) == huge, 1);
    EXPECT((big + 1) % 1048576, 1);
    EXPECT(step(big + 1, big), 0);
    EXPECT(isinf(huge), 0);
    EXPECT(isinf(huge * huge), 1);
    EXPECT(lerp(big, big + 4, 0.25l * one) - big, 1);
}
