// Debian's lavapipe gets these wrong without AVX-512, unless shader-run mends it.
// It may also reorder the products of a `lerp`.
// RUN: %expect %s -target %{all} %if current-driver %{ -DEXACT_LERP %}
// RUN: env GALLIUM_OVERRIDE_CPU_CAPS=avx %expect %s -target %{all}
#include "../Language/Inputs/expect.slangh"

void test()
{
    double big = 1e12l * opaque(1);
    EXPECT(floor(big + 1.5l) - big, 1);
    EXPECT(trunc(-big - 1.75l) + big, -1);
    EXPECT(round(double2(big + 2.5l, big + 3.5l)).x - big, 2);
    EXPECT(round(double2(big + 2.5l, big + 3.5l)).y - big, 4);
    EXPECT(round(opaque(7) / 2.0l), 4);
    EXPECT(round(opaque(-5) / 2.0l), -2);
    EXPECT(double(int(opaque(1 << 30) + 0.75l)) - (1 << 30), 0);
    EXPECT((big + 1) % 4, 1);
#ifdef EXACT_LERP
    EXPECT(lerp(-100.0l, 100.0l, opaque(3) / 3.0l) == 100, 1);
#endif
}
