// Expressions that stand for a place: assignments, and calls that return `Ref`.
// RUN: %expect %s

#include "Inputs/expect.slangh"

struct Doubler {
  int stored;
  uint nibble : 4;
  property int value {
    get { trace(1); return stored; }
    set { trace(2); stored = 2 * newValue; }
  }
}
int assign(inout Doubler d) { return d.value = 4; }
void bump(inout int x) { x += 10; }

groupshared int table[4];
Ref<int> slot(int index) { return table[index]; }

void test() {
  Doubler d = {};
  d.value = 1;
  EXPECT(traced(), 2);
  int copy = d.value = 3;
  EXPECT(copy, 6);
  EXPECT(traced(), 21);
  EXPECT(assign(d), 8);
  EXPECT((d.value = 1, d.value = 5), 10);
  EXPECT(d.nibble = opaque(20), 4);

  int a = 1;
  (a = 2) += 3;
  EXPECT(a, 5);
  bump(a = opaque(7));
  EXPECT(a, 17);

  slot(opaque(2)) = 5;
  bump(slot(2));
  EXPECT(slot(2) + table[2], 30);
}
