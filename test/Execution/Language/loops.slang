// Loops, and the jumps out of them.
// RUN: %expect %s

#include "Inputs/expect.slangh"

int firstProduct(int wanted) {
  for (int i = 1; i < 10; i++)
    for (int j = 1; j < 10; j++)
      if (i * j == wanted)
        return 10 * i + j;
  return -1;
}

void test() {
  for (int i = 0; i < opaque(5); i++) {
    if (i % 2 == 0)
      continue;
    trace(i);
  }
  EXPECT(traced(), 13);

  // `continue` in a `do` loop goes to the test.
  int n = opaque(0);
  do {
    if (++n < 10)
      continue;
    trace(9);
  } while (trace(n) < 3);
  EXPECT(traced(), 123);

  while (true)
    if (++n > 6)
      break;
  EXPECT(n, 7);

  rows: for (int i = 1; i < 4; i++)
    for (int j = 1; j < opaque(4); j++) {
      if (i == 2 && j == 2)
        break rows;
      trace(j);
    }
  EXPECT(traced(), 1231);

  for (int a = 1, b = opaque(6); a < b; a++, b--)
    trace(b - a);
  EXPECT(traced(), 531);

  [ForceUnroll]
  for (int i = 3; i > 0; i--)
    trace(i);
  EXPECT(traced(), 321);
  EXPECT(firstProduct(opaque(35)), 57);
  EXPECT(firstProduct(opaque(37)), -1);

  // `$for` is no loop to `break` and `continue`.
  for (int round = 1; round < opaque(4); ++round) {
    $for (i in Range(5, 8)) {
      trace(i);
      if (round == 1)
        continue;
      if (i == 6)
        break;
    }
    trace(9);
  }
  EXPECT(traced(), 556);
}
