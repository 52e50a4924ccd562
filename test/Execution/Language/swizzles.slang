// Reading and writing parts of vectors and matrices.
// RUN: %expect %s

#include "Inputs/expect.slangh"

void swap(inout int a, inout int b) {
  int first = a;
  a = b;
  b = first;
}
void bump(inout int2 pair) { pair += int2(1, 2); }
int number(int4 v) { return dot(v, int4(1000, 100, 10, 1)); }

void test() {
  int4 v = int4(int2(1, opaque(2)), 3, 4);
  EXPECT(number(v.wzyx), 4321);
  EXPECT(number(opaque(7).xxxx), 7777);
  v.xy = v.yx;
  EXPECT(number(v), 2134);
  v.wzx.xz = int2(8, 9);
  EXPECT(number(v), 9138);
  v.zy[opaque(1)] = 0;
  EXPECT(number(v), 9038);
  bump(v.zy);
  EXPECT(number(v), 9248);
  swap(v.x, v[opaque(3)]);
  EXPECT(number(v), 8249);

  float2x3 m = {1, 2, 3, 4, 5, opaque(6)};
  EXPECT(m._m12 + m._11, 7);
  m._m00_m11 = float2(7, 8);
  m[opaque(1)].z = 9;
  EXPECT(m[0][0] * 100 + m[1][1] * 10 + m[1][2], 789);
  EXPECT(((float2x2)m)[1].x, 4);
}
