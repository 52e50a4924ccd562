// `defer` runs at every exit from its scope, the last one first.
// RUN: %expect %s

#include "Inputs/expect.slangh"

int returning(bool early) {
  int value = 1;
  defer trace(value);
  defer value = 5;
  if (early)
    return value;
  defer trace(2);
  return trace(3);
}

void test() {
  EXPECT(returning(opaque(1) == 1), 1);
  EXPECT(traced(), 5);
  EXPECT(returning(opaque(0) == 1), 3);
  EXPECT(traced(), 325);

  for (int i = 1; i < opaque(9); i++) {
    defer trace(i);
    if (i == 1)
      continue;
    if (i == 3)
      break;
    trace(9);
  }
  EXPECT(traced(), 1923);

  {
    defer {
      defer trace(3);
      for (int i = 0; i < 5; i++)
        if (trace(2) == 2)
          break;
    }
    if (opaque(1) == 1)
      defer trace(1);
  }
  EXPECT(traced(), 123);
}
