// Values whose types depend on the type behind an interface value.
// RUN: %expect %s
// RUN: %expect %s -O0

#include "../Language/Inputs/expect.slangh"

interface ICounter {
  int total();
  [mutating] void add(int amount);
}

struct Sum : ICounter {
  int sum;
  int total() { return sum; }
  [mutating] void add(int amount) { sum += amount; }
}

struct Range : ICounter {
  int2 bounds;
  int total() { return bounds.y - bounds.x; }
  [mutating] void add(int amount) {
    bounds = int2(min(bounds.x, amount), max(bounds.y, amount));
  }
}

interface IStatistic {
  associatedtype State : ICounter;
  static const int id;
  State start();
  This next();
  int scaled<let N : int>();
}

struct Summing : IStatistic {
  typealias State = Sum;
  static const int id = 10;
  int first;
  Sum start() { return {first}; }
  Summing next() { return {first + 1}; }
  int scaled<let N : int>() { return N * first; }
}

struct Spread : IStatistic {
  typealias State = Range;
  static const int id = 20;
  Range start() { return {int2(100, -100)}; }
  Spread next() { return this; }
  int scaled<let N : int>() { return -N; }
}

IStatistic choose(int kind) {
  if (opaque(kind) == 0)
    return Summing(100);
  return Spread();
}

int measure(int kind) {
  let statistic = choose(kind);
  statistic.State state = statistic.start();
  for (int i = 1; i <= opaque(4); ++i) {
    if (i == 2)
      continue;
    trace(i);
    state.add(i);
  }
  return state.total();
}

int both<A : IStatistic, B : IStatistic>(A a, B b) { return A.id * 100 + B.id; }

void test() {
  EXPECT(measure(0), 108);
  EXPECT(traced(), 134);
  EXPECT(measure(1), 3);
  EXPECT(choose(0).next().scaled<3>(), 303);
  EXPECT(choose(1).scaled<5>(), -5);
  EXPECT(both(choose(0), choose(1)), 1020);
  EXPECT(both(choose(1), choose(1)), 2020);
}
