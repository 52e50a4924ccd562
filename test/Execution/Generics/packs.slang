// Variadic generics, and their derivatives.
// RUN: %expect %s
// RUN: %expect %s -O0

#include "../Language/Inputs/expect.slangh"

interface IWeighted : IDifferentiable { [Differentiable] float weight(); }

struct Linear : IWeighted {
  float x;
  [Differentiable] float weight() { return x; }
}

struct Cubic : IWeighted {
  float x;
  [Differentiable] float weight() { return x * x * x; }
}

[Differentiable]
void accumulate<T : IWeighted>(inout float sum, T item) { sum += item.weight(); }

[Differentiable]
float total<each T : IWeighted>(expand each T items) {
  float sum = 0;
  expand accumulate(sum, each items);
  return sum;
}

[Differentiable]
float withFirst<each T : IWeighted>(float x, expand each T items) {
  return total(Linear(x), expand each items);
}

[Differentiable]
float mixed(float x) { return withFirst(x, Cubic(x), Linear(2 * x)); }

int count<each T>(expand each T items) { return countof(T); }

void test() {
  EXPECT(total(), 0);
  EXPECT(count(), 0);
  EXPECT(count(1, 2.0, true), 3);
  EXPECT(mixed(2), 14);
  EXPECT(fwd_diff(mixed)(diffPair(2.0, 1.0)).d, 15);

  var linear = diffPair(Linear(5));
  var cubic = diffPair(Cubic(2));
  bwd_diff(total<Linear, Cubic>)(linear, cubic, 1);
  EXPECT(linear.d.x, 1);
  EXPECT(cubic.d.x, 12);

  let pair = makeTuple(Cubic(3), Linear(4));
  EXPECT(total(expand each pair), 31);
}
