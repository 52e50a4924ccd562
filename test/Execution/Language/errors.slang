// `throws`, `try` and `catch`.
// RUN: %expect %s

#include "Inputs/expect.slangh"

enum Fault { Negative = 1, Odd }
struct Overflow { int by; }

int halve(int x) throws Fault {
  defer trace(1);
  if (x < 0)
    throw Fault.Negative;
  if (x % 2 != 0)
    throw Fault.Odd;
  return x / 2;
}

int quarter(int x) throws Fault {
  let half = try halve(x);
  return try halve(half);
}

void limit(inout int x) throws Overflow {
  x *= 10;
  if (x > 50)
    throw Overflow(x - 50);
}

int attempt(int x) {
  do {
    defer trace(2);
    int value = try quarter(x);
    try limit(value);
    return value;
  } catch (fault : Fault) {
    return -int(fault);
  } catch (overflow : Overflow) {
    return 1000 + overflow.by;
  }
}

void test() {
  EXPECT(attempt(opaque(8)), 20);
  EXPECT(traced(), 112);
  EXPECT(attempt(opaque(-4)), -1);
  EXPECT(traced(), 12);
  EXPECT(attempt(opaque(6)), -2);
  EXPECT(attempt(opaque(28)), 1020);

  int failures = 0;
  for (int i = 0; i < opaque(5); i++)
    do {
      try halve(i);
    } catch {
      failures++;
    }
  EXPECT(failures, 2);
}
