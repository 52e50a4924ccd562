// A derivative that enters a type without a differential is zero from there on.
// RUN: shader-translate %s 2>&1 | FileCheck %s --implicit-check-not=warning:

interface ICurve { [Differentiable] float at(float x); }

struct Line : ICurve, IDifferentiable {
  float slope;
  no_diff float offset;
  [Differentiable] float at(float x) { return slope * x + offset; }
}

struct Hit { float distance; int index; }

struct Surface : IDifferentiable { Hit hit; float albedo; }

Hit trace(float x) { return {x, 1}; }
void traceInto(float x, out Hit hit) { hit = trace(x); }
[Differentiable] Hit wrap(float x) { return {x, 0}; }
[Differentiable] float getDistance(Hit hit) { return hit.distance; }
[Differentiable] float ignoreHit(no_diff Hit hit) { return hit.distance; }
[Differentiable] T same<T>(T x) { return x; }
[Differentiable] T scale<T : IFloat>(T x, no_diff T factor) { return x * factor; }
[Differentiable] float atTwo<C : ICurve>(C curve) { return curve.at(2); }

[Differentiable]
float lost(float x) {
  // CHECK: :[[#@LINE+1]]:{{[0-9]+}}: warning: a derivative is lost in this 'Hit', which is not IDifferentiable; use 'detach' or 'no_diff' if that is meant
  Hit hit = {x, 0};
  float sum = getDistance(hit);
  // CHECK: :[[#@LINE+1]]:{{[0-9]+}}: warning: a derivative is lost in this 'Hit'
  sum += trace(x).distance;
  // CHECK: :[[#@LINE+1]]:{{[0-9]+}}: warning: a derivative is lost in this 'Hit'
  sum += wrap(x).distance;
  // CHECK: :[[#@LINE+1]]:{{[0-9]+}}: warning: a derivative is lost in this 'Hit'
  traceInto(x, hit);
  sum += hit.distance;
  // CHECK: :[[#@LINE+1]]:{{[0-9]+}}: warning: a derivative is lost in this 'T'
  sum += same(x);
  // CHECK: :[[#@LINE+1]]:{{[0-9]+}}: warning: a derivative is lost in this 'Hit'
  sum += Surface({x, 0}, 1).hit.distance;
  // CHECK: :[[#@LINE+1]]:{{[0-9]+}}: warning: a derivative is lost in this 'C'
  sum += atTwo(Line(x, 0));
  // CHECK: :[[#@LINE+1]]:{{[0-9]+}}: warning: a derivative is lost in this 'ICurve'
  ICurve curve = Line(x, 0);
  // CHECK: :[[#@LINE+1]]:{{[0-9]+}}: warning: a derivative is lost in this '__lambda0'
  let scaled = (float y) => x * y;
  return sum + curve.at(2) + scaled(2);
}

[Differentiable]
float meantOrHarmless(float x) {
  Hit detached = {detach(x), 0};
  float sum = detached.distance + (no_diff trace(x)).distance + ignoreHit({x, 0});
  sum += scale(x, x) + Line(1, x).offset;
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
  // CHECK: :[[#@LINE+1]]:{{[0-9]+}}: warning: a derivative is lost in this 'Tuple<float, int>'
  latest = makeTuple(x, 1);
  // CHECK: :[[#@LINE+1]]:{{[0-9]+}}: warning: a derivative is lost in this 'Conditional<float, 1>'
  optional.set(x);
  // CHECK: :[[#@LINE+1]]:{{[0-9]+}}: warning: a derivative is lost in this 'Tuple<float, int>'
  float sum = getValue(makeTuple(x, 1));
  // CHECK: :[[#@LINE+1]]:{{[0-9]+}}: warning: a derivative is lost in this 'Tuple<float, int>'
  sum += tag(x)._0;
  // CHECK: :[[#@LINE+1]]:{{[0-9]+}}: warning: a derivative is lost in this 'Optional<T>'
  return sum + pass<float>(x).value;
}
