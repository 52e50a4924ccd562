// Which constructor runs, and what an initializer leaves to defaults.
// RUN: %expect %s

#include "Inputs/expect.slangh"

struct Gain {
  float linear = 1;
  float bias = 0.25;
}
extension Gain {
  __init(float stops, float base = 2) { linear = stops * base; }
}
struct Level { int value; }
extension Level {
  __init(float fraction) { value = int(100 * fraction); }
}

struct Counter {
  int count;
  __init() { count = 3; }
}
struct Timer {
  Counter ticks;
  int limit;
  __init(int most) { limit = most; }
}

void test() {
  Gain listed = { float(opaque(4)) };
  EXPECT(listed.linear + listed.bias, 8.25);
  EXPECT(Gain(3.0).linear, 6);
  EXPECT(Gain().linear, 1);
  EXPECT(Level(0.5).value + Level(2).value, 52);

  EXPECT(Timer(1).ticks.count, 3);
  Tuple<Counter, int, Gain> parts = {};
  EXPECT(parts._0.count + parts._1 + parts._2.bias, 3.25);

  // One item for each row fills the rows.
  float3x2 rows = { 1, 2, opaque(3) };
  EXPECT(100 * rows[0][1] + 10 * rows[1][0] + rows[2][1], 123);
  EXPECT(float2x2(float2(1, 2), 3)[1][0], 3);
  float2x3 flat = { 1, 2, 3 };
  EXPECT(10 * flat[0][1] + flat[1][0], 20);

  Optional<int> absent = none, present = opaque(5);
  Optional<Optional<int>> outer = absent;
  EXPECT(outer.hasValue, 0);
  outer = present;
  EXPECT(outer.value.value, 5);
}
