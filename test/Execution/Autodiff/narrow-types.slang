// The derivatives of halves are summed, and passed on, in float.

// RUN: %expect %s -target spirv -target glsl

#include "Inputs/slopes.slangh"

DEFINE(summed) {
  let narrow = half(x);
  float sum = 0;
  for (int i = 0; i < opaque(4000); ++i)
    sum += narrow;
  return sum;
}

// A half would round this gradient to zero on its way.
DEFINE(tiny) { return 1e-9 * float(half(1000 * x) * half(0.5)); }

struct Cell : IDifferentiable {
  half2 parts[2];
  int label;
}

[Differentiable] [noinline]
half total(Cell cell) { return cell.parts[cell.label].y * reinterpret<half[2]>(cell.parts[0])[0]; }

DEFINE(inStruct) { return total({{half2(half(x)), half2(half(2 * x))}, opaque(1)}); }

// A differential that holds more than its fields' own keeps its halves.
struct Slopes : IDifferentiable {
  typealias Differential = Slopes;
  half ofValue;
  float extra;
}

struct Tagged : IDifferentiable {
  typealias Differential = Slopes;
  [DerivativeMember(Slopes.ofValue)] half value;
}

[Differentiable] [noinline] half valueOf(Tagged tagged) { return tagged.value * tagged.value; }
DEFINE(inOpaque) {
  Tagged tagged;
  tagged.value = half(x);
  return valueOf(tagged);
}

void test() {
  SLOPE(summed, 1, 4000);
  SLOPE(tiny, 1, 5e-7);
  SLOPE(inStruct, 3, 12);
  SLOPE(inOpaque, 3, 6);

  var cell = diffPair(Cell({half2(2, 3), half2(4, 5)}, 1));
  bwd_diff(total)(cell, half(1));
  EXPECT(cell.d.parts[0].x + cell.d.parts[1].y, 7);
}
