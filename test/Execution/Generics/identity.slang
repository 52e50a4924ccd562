// Types that share a representation stay distinct as generic arguments.
// RUN: %expect %s

#include "../Language/Inputs/expect.slangh"

enum Side { Left, Right }
struct Box<T> {
  enum State { Empty }
  T value;
}

bool same<T, U>() { return T is U; }
bool pairsAreSame<T, U>() { return same<T[2], U[2]>(); }
int isInt<T>(T value) { return T is int ? 1 : 2; }
void classify<each T>(expand each T values) { expand trace(isInt(each values)); }
Box<T[2]> repeat<T>(T value) { return {{value, value}}; }
Tuple<T, int> pair<T>(T value) { return makeTuple(value, 1); }

void test() {
  EXPECT((same<Side[2], int[2]>()), 0);
  EXPECT((same<Side[2], Side[2]>()), 1);
  EXPECT((pairsAreSame<Side, int>()), 0);
  EXPECT((same<Tuple<Side>, Tuple<int>>()), 0);
  EXPECT((same<Box<int>.State, Box<float>.State>()), 0);
  EXPECT((same<String, uint>()), 0);
  EXPECT((same<Atomic<int>, int>()), 0);
  EXPECT((same<FloatE4M3, FloatE5M2>()), 0);
  classify(Side.Left, 1);
  EXPECT(traced(), 21);
  Box<Side[2]> sides = repeat(Side.Right);
  EXPECT(int(sides.value[opaque(1)]), 1);
  Tuple<Side, int> both = pair(Side.Right);
  EXPECT(int(both._0), 1);
}
