// Every shape of `switch`.
// RUN: %expect %s

#include "Inputs/expect.slangh"

int plain(int x) {
  switch (x) {
  case 1:
  case 2:
    return 10;
  default:
    return 30;
  case 3: {
    return 20;
  }
  }
}

int falling(int x) {
  switch (x) {
  case 0:
    trace(1);
  default:
    trace(2);
  case 5:
    trace(3);
    break;
  case 6:
    trace(4);
  }
  return traced();
}

int leavingEarly(int x) {
  for (int i = 1; i <= 3; i++) {
    switch (i) {
    case 1:
      if (x > 0)
        break;
      trace(7);
      break;
    case 2:
      continue;
    }
    trace(i);
  }
  return traced();
}

int sharing(int x) {
  switch (x) {
  case 0:
    int shared = 4;
    return shared;
  default:
    shared = 5;
    return shared;
  }
}

// A `break` leaves the `__target_switch`, not the loop around it.
void byTarget() {
  rounds: for (int i = 0; i < 4; i++) {
    __target_switch {
    default:
      if (i == 0)
        break;
      if (i == 1) {
        trace(1);
        continue;
      }
      trace(2);
      break rounds;
    }
    trace(3);
  }
}

enum Side { Left, Right }

void test() {
  EXPECT(plain(opaque(2)), 10);
  EXPECT(plain(opaque(3)), 20);
  EXPECT(plain(opaque(4)), 30);
  EXPECT(falling(opaque(0)), 123);
  EXPECT(falling(opaque(9)), 23);
  EXPECT(falling(opaque(5)), 3);
  EXPECT(falling(opaque(6)), 4);
  EXPECT(leavingEarly(opaque(0)), 713);
  EXPECT(leavingEarly(opaque(1)), 13);
  EXPECT(sharing(opaque(0)), 4);
  EXPECT(sharing(opaque(1)), 5);
  byTarget();
  EXPECT(traced(), 312);
  switch (Side(opaque(1))) {
  case Side.Left:
    trace(1);
    break;
  case Side.Right:
    trace(2);
  }
  EXPECT(traced(), 2);
}
