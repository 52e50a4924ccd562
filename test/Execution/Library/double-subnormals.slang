// A subnormal argument counts, even where arithmetic takes it for zero.
// RUN: %run %s -target %{no-hlsl} report=zeros:4 -expect report=0,1

#include "Inputs/expect.slangh"

[numthreads(1, 1, 1)]
void main() {
  double least = asdouble(opaque(1u), 0u);
  EXPECT(log2(least) == -1074);
  EXPECT(pow(least, 0.5l) == 0x1p-537l);
  EXPECT(atan2(least, least) == double.getPi() / 4);
}
