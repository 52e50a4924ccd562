// Lambdas capture by value.
// RUN: %expect %s

#include "Inputs/expect.slangh"

int applyTwice(IFunc<int, int> f, int x) { return f(f(x)); }

struct Adder {
  int amount;
  int addTwice(int x) { return applyTwice((int y) => y + amount, x); }
}

void test() {
  int factor = opaque(3);
  let scale = (int x) => x * factor;
  factor = 100;
  EXPECT(applyTwice(scale, 2), 18);
  let clampLow = (int x) => {
    if (x < 0)
      return 0;
    return scale(x);
  };
  EXPECT(clampLow(opaque(-1)) + clampLow(5), 15);
  EXPECT(Adder(opaque(4)).addTwice(1), 9);
}
