// Constructors, initializer lists, methods and static members.
// RUN: %expect %s

#include "Inputs/expect.slangh"

struct Counter {
  static const int step = 2;
  static int made;
  int count = 1;
  int limit = count + step * 4 + 1;

  __init() { made++; }
  __init(int start) { count = start; }
  [mutating] void advance(int times = 1) { count += times * step; }
  int left() { return limit - this.count; }
  static Counter at(int start) { return {start}; }
}

struct Plain {
  int a;
  float2 b;
  int c[2];
}

struct Outer {
  struct Inner { int depth = 3; }
  Inner inner = {};
  int extra = 4;
}

extension Plain {
  int total() { return a + int(b.x + b.y) + c[0] + c[1]; }
}

struct Flags {
  uint low : 3;
  int signedPart : 4;
}

int nextTicket() {
  static int ticket = 10;
  return ticket++;
}

void test() {
  Counter.made = 0;
  Counter counter = Counter();
  counter.advance();
  counter.advance(opaque(2));
  EXPECT(counter.left(), 3);
  EXPECT(Counter.made, 1);
  EXPECT(Counter::at(opaque(4)).left(), 6);

  Plain whole = {1, {2, 3}, {4, opaque(5)}};
  Plain copy = whole;
  copy.c[1] = 0;
  EXPECT(whole.total(), 15);
  EXPECT(copy.total(), 10);
  Plain empty = {};
  EXPECT(empty.total(), 0);
  Outer outer = {};
  EXPECT(outer.inner.depth * outer.extra, 12);

  Flags flags = {};
  flags.low = opaque(9);
  flags.signedPart = -2;
  EXPECT(flags.low * 10 + flags.signedPart, 8);

  struct Local { int x; int squared() { return x * x; } }
  EXPECT(Local(opaque(6)).squared(), 36);
  nextTicket();
  EXPECT(nextTicket(), 11);
}
