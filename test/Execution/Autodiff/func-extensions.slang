// Derivatives that `__func_extension` gives. The rules are wrong on purpose, so
// that the results show which one ran.

// RUN: %expect %s -target %{all} -experimental-feature

#include "Inputs/slopes.slangh"

float plain(float x) { return x; }
float plain(float x, float y) { return x; }
__func_extension fwd_diff(plain)(DifferentialPair<float> x) -> DifferentialPair<float> {
  return diffPair(plain(x.p), 2 * x.d);
}
__func_extension bwd_diff(plain)(inout DifferentialPair<float> x, float d) {
  x = diffPair(x.p, 2 * d);
}
DEFINE(viaPlain) { return 5 * plain(x); }

// The most specific extension wins, mode by mode.
T same<T : IArithmetic>(T x) { return x; }
__func_extension<T : IFloat> fwd_diff(same<T>)(DifferentialPair<T> x) -> DifferentialPair<T>
    where T.Differential == T {
  return diffPair(x.p, T(3) * x.d);
}
__func_extension<T : IFloat> bwd_diff(same<T>)(inout DifferentialPair<T> x, T d)
    where T.Differential == T {
  x = diffPair(x.p, T(3) * d);
}
__func_extension bwd_diff(same<float>)(inout DifferentialPair<float> x, float d) {
  x = diffPair(x.p, 4 * d);
}
DEFINE(viaScalar) { return same(x) + same(1); }
DEFINE(viaVector) { return same(float2(x, 0)).x; }

struct Cell : IDifferentiable {
  typealias Differential = Cell;
  float stored;

  property float value { get { return stored; } }
  [mutating] void scale(float by) { stored *= by; }
}

__func_extension bwd_diff(Cell::value::get)(inout DifferentialPair<Cell> cell, float d) {
  cell = diffPair(cell.p, Cell(6 * d));
}

// A handwritten primal pass runs once, in the place of its primal.
static int runs = 0;

struct ScaleContext {
  float before, by;
  void operator()(inout Cell dCell, out float dBy) {
    dBy = 10 * before * dCell.stored;
    dCell.stored *= by;
  }
}

__func_extension __apply(Cell::scale)(float by) -> ScaleContext {
  ++runs;
  let context = ScaleContext(stored, by);
  scale(by);
  return context;
}

DEFINE(viaMethod) {
  var cell = Cell(x);
  for (int i = 0; i < 2; ++i)
    cell.scale(x);
  return cell.value;
}

// It may hold a generated context.
DEFINE(square) { return x * x; }
float doubled(float x) { return x * x; }

struct DoubledContext {
  square.Context inner;
  void operator()(out float dx, float d) { inner(dx, 2 * d); }
}

__func_extension __apply(doubled)(float x) -> Tuple<float, DoubledContext> {
  let applied = __apply(square)(x);
  return makeTuple(applied._0, DoubledContext(applied._1));
}
DEFINE(viaDoubled) { return doubled(doubled(x)); }

void test() {
  SLOPE(viaPlain, 1, 10);
  SLOPE(viaVector, 1, 3);
  REVERSE(viaScalar, 1, 4);
  REVERSE(same, 1, 4);
  NEAR(fwd_diff(viaScalar)(diffPair(1.0, 1.0)).d, 3);

  REVERSE(viaMethod, 2, 504);
  EXPECT(runs, 2);

  REVERSE(viaDoubled, 1, 16);
  float dx;
  DoubledContext context = __apply(doubled)(opaque(3.0))._1;
  context(dx, 1);
  EXPECT(dx, 12);
  __apply(viaDoubled)(opaque(1.0))._1(dx, 1);
  EXPECT(dx, 16);
}
