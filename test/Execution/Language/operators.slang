// Operators, and the order in which operands are evaluated.
// RUN: %expect %s

#include "Inputs/expect.slangh"

struct Money {
  int cents;
  int operator()(int times) { return cents * times; }
}
Money operator+(Money a, Money b) { return Money(a.cents + b.cents); }
Money operator-(Money a) { return Money(-a.cents); }
bool operator<(Money a, Money b) { return a.cents < b.cents; }

static int total = 0;
int raiseTotal() { return total = 100; }

int shiftDown<let value : int, let count : int>() { return value >> count; }

void test() {
  EXPECT(opaque(2) + 3 * 4 << 1 | 1, 29);
  EXPECT(opaque(-7) / 2, -3);
  EXPECT(opaque(-7) % 4, -3);
  EXPECT(opaque(-8) >> 1, -4);
  EXPECT(uint(opaque(-8)) >> 28, 15);
  EXPECT(opaque(7) % 2.5, 2);

  EXPECT(trace(1) == 0 && trace(2) == 2, 0);
  EXPECT(trace(3) == 3 || trace(4) == 4, 1);
  EXPECT(trace(5) == 5 ? trace(6) : trace(7), 6);
  EXPECT((trace(8), trace(9)), 9);
  EXPECT(traced(), 135689);

  int values[3] = {1, 2, 3};
  int i = opaque(0);
  values[i++] += 10;
  values[++i]--;
  EXPECT(values[0] * 100 + values[2] * 10 + i, 1122);
  total += raiseTotal();
  EXPECT(total, 200);

  int3 v = int3(1, opaque(5), 3);
  EXPECT(dot(select(v > 2, v, 0), int3(100, 10, 1)), 53);
  EXPECT((-(Money(2) + Money(opaque(3)))).cents, -5);
  EXPECT(Money(1) < Money(opaque(2)), 1);
  EXPECT(Money(4)(opaque(3)), 12);

  // A constant may be shifted out entirely.
  EXPECT((shiftDown<1, 32>()), 0);
  EXPECT((shiftDown<-4, 33>()), -1);
  EXPECT((shiftDown<-4, 1>()), -2);
  EXPECT(0x8000000000000000ull >> 64, 0);
  EXPECT(1ll << 65, 0);
}
