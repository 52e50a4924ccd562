// A constant buffer that holds nothing takes no binding and no bytes.
// RUN: %expect %s -target %{all} scale=2 outer.bias=3
#include "../Language/Inputs/expect.slangh"

struct Nothing {};
struct Outer { ConstantBuffer<Nothing> inner; float bias; };

cbuffer Unused {}
uniform float scale;
ConstantBuffer<Outer> outer;

void test()
{
    Outer copy = outer;
    EXPECT(scale * copy.bias, 6);
}
