// Arrays are values, and a `T[]` parameter takes any size.
// RUN: %expect %s

#include "Inputs/expect.slangh"

static const int primes[] = {2, 3, 5, 7};
static const float2 corners[2][2] = {{{0, 1}, {2, 3}}, {{4, 5}, {6, 7}}};

int sum(int values[]) {
  int total = 0;
  for (int i = 0; i < values.getCount(); i++)
    total += values[i];
  return total;
}
int forward(int values[]) { return sum(values); }
void clearFirst(inout int values[]) { values[0] = 0; }

int[3] reversed(int values[3]) {
  values = {values[2], values[1], values[0]};
  return values;
}

void test() {
  EXPECT(primes[opaque(2)], 5);
  EXPECT(corners[opaque(1)][0].y, 5);
  int three[3] = {1, 2, opaque(4)};
  EXPECT(reversed(three)[opaque(0)], 4);
  EXPECT(three[0], 1);
  EXPECT(sum(primes), 17);
  EXPECT(sum(int[](4, 5)), 9);
  int padded[100] = {0, opaque(6)};
  EXPECT(padded[opaque(1)] + padded[opaque(99)], 6);
  clearFirst(three);
  EXPECT(forward(three), 6);
}
