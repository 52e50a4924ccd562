// `Optional`, `if (let ...)` and tuples.
// RUN: %expect %s

#include "Inputs/expect.slangh"

Optional<int> find(int wanted) {
  for (int i = 0; i < 4; i++)
    if (i * i == wanted)
      return i;
  return none;
}

Tuple<int, float> divide(int a, int b) { return makeTuple(a / b, float(a % b)); }

void test() {
  EXPECT(find(opaque(9)).value, 3);
  EXPECT(find(opaque(8)) == none, 1);
  if (let root = find(opaque(4)))
    trace(root);
  if (let root = find(opaque(5)))
    trace(root);
  else
    trace(7);
  EXPECT(traced(), 27);

  var parts = divide(opaque(17), 5);
  EXPECT(parts._0 * 10 + parts._1, 32);
  parts._1 = 0.5;
  EXPECT(parts._1_0._0, 0.5);
  EXPECT(countof(concat(parts, parts)), 4);
  EXPECT(makeTuple(1, opaque(2)) < makeTuple(1, 3), 1);
}
