// A derivative that enters a type without a differential is lost.
// RUN: not shader-translate %s -o %t.spv 2>&1 | FileCheck %s --implicit-check-not=error:
// RUN: shader-translate %s -o %t.spv -warnings-disable 41022 -warnings-as-errors all

interface ICurve { [Differentiable] float at(float x); }

struct Line : ICurve, IDifferentiable {
  float slope;
  no_diff float offset;
  [Differentiable] float at(float x) { return slope * x + offset; }
}

struct Hit { float distance; int index; }

struct Frozen { no_diff float value; }
struct Path { float distance; float pdf; }

struct Surface : IDifferentiable { Hit hit; float albedo; }

Hit trace(float x) { return {x, 1}; }
void traceInto(float x, out Hit hit) { hit = trace(x); }
[Differentiable] Hit wrap(float x) { return {x, 0}; }
[Differentiable] float getDistance(Hit hit) { return hit.distance; }
[Differentiable] float ignoreHit(no_diff Hit hit) { return hit.distance; }
[Differentiable] float advance(float x, inout Path path) { path.pdf /= 2; return x; }
[Differentiable] T same<T>(T x) { return x; }
[Differentiable] T scale<T : IFloat>(T x, no_diff T factor) { return x * factor; }
[Differentiable] float atTwo<C : ICurve>(C curve) { return curve.at(2); }

[Differentiable]
float lost(float x) {
  // CHECK: :[[#@LINE+1]]:{{[0-9]+}}: error: a derivative is lost in this 'Hit', which is not IDifferentiable; make it so, or use 'detach' or 'no_diff' if that is meant
  Hit hit = {x, 0};
  float sum = getDistance(hit);
  // CHECK: :[[#@LINE+1]]:{{[0-9]+}}: error: a derivative is lost in this 'Hit'
  sum += trace(x).distance;
  // CHECK: :[[#@LINE+1]]:{{[0-9]+}}: error: a derivative is lost in this 'Hit'
  sum += wrap(x).distance;
  // CHECK: :[[#@LINE+1]]:{{[0-9]+}}: error: a derivative is lost in this 'Hit'
  traceInto(x, hit);
  sum += hit.distance;
  // CHECK: :[[#@LINE+1]]:{{[0-9]+}}: error: a derivative is lost here, in a type that is not declared IDifferentiable
  sum += same(x);
  // CHECK: :[[#@LINE+1]]:{{[0-9]+}}: error: a derivative is lost in this 'Hit'
  sum += Surface({x, 0}, 1).hit.distance;
  // CHECK: :[[#@LINE+1]]:{{[0-9]+}}: error: a derivative is lost here, in a type that is not declared IDifferentiable
  sum += atTwo(Line(x, 0));
  // CHECK: :[[#@LINE+1]]:{{[0-9]+}}: error: a derivative is lost in this 'ICurve'
  ICurve curve = Line(x, 0);
  // CHECK: :[[#@LINE+1]]:{{[0-9]+}}: error: a derivative is lost in this '__lambda0'
  let scaled = (float y) => x * y;
  return sum + curve.at(2) + scaled(2);
}

[Differentiable]
float meantOrHarmless(float x) {
  Hit detached = {detach(x), 0};
  float sum = detached.distance + (no_diff trace(x)).distance + ignoreHit({x, 0});
  sum += scale(x, x) + Line(1, x).offset + Frozen(x).value;
  Path path = {x, 0.5};
  sum += advance(x, path) * path.pdf;
  return trace(x).distance > 1 ? sum : trace(x).index;
}

// These containers hold a derivative only until they leave the function.
typealias Tagged = Tuple<float, int>;
static Tagged latest;
static Conditional<float, true> optional;
[Differentiable] float getValue(Tagged tagged) { return tagged._0; }
[Differentiable] Tagged tag(float x) { return makeTuple(x, 1); }
[Differentiable] Optional<T> pass<T>(Optional<T> value) { return value; }

[Differentiable]
float containers(float x) {
  optional.set(2);
  // CHECK: :[[#@LINE+1]]:{{[0-9]+}}: error: a derivative is lost in the memory
  latest = makeTuple(x, 1);
  // CHECK: :[[#@LINE+1]]:{{[0-9]+}}: error: a derivative is lost in the memory
  optional.set(x);
  // CHECK: :[[#@LINE+1]]:{{[0-9]+}}: error: a derivative is lost here
  float sum = getValue(makeTuple(x, 1));
  // CHECK: :[[#@LINE+1]]:{{[0-9]+}}: error: a derivative is lost here
  sum += tag(x)._0;
  // CHECK: :[[#@LINE+1]]:{{[0-9]+}}: error: a derivative is lost here, in a type that is not declared IDifferentiable
  return sum + pass<float>(x).value + latest._0 + optional.get().value;
}

[numthreads(1, 1, 1)]
void main() {
  var x = diffPair(1.0);
  bwd_diff(lost)(x, 1.0);
  bwd_diff(meantOrHarmless)(x, 1.0);
  bwd_diff(containers)(x, 1.0);
}
