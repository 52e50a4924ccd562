// A resource may be chosen at run time, kept in a static variable or an array,
// and swapped in a loop.
// RUN: %expect %s -target %{all} ping=1,2 pong=10,20
// RUN: %expect %s -O0 ping=1,2 pong=10,20
#include "../Language/Inputs/expect.slangh"

RWStructuredBuffer<float> ping;
RWStructuredBuffer<float> pong;
static RWStructuredBuffer<float> current = pong;

struct View { RWStructuredBuffer<float> buffer; int index; };

void test()
{
    EXPECT(current[1], 20);
    current = opaque(1) == 1 ? ping : pong;
    EXPECT(current[1], 2);

    View views[2] = { { ping, 1 }, { pong, 0 } };
    View view = views[opaque(1)];
    EXPECT(view.buffer[view.index], 10);

    var from = ping;
    var to = pong;
    for (int step = 0; step < opaque(3); ++step)
    {
        to[0] = from[0] * 2;
        let last = from;
        from = to;
        to = last;
    }
    EXPECT(10 * ping[0] + pong[0], 48);
}
