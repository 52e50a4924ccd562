// Derivatives through dispatch, and of interface values themselves.
// RUN: %expect %s
// RUN: %expect %s -O0

#include "../Language/Inputs/expect.slangh"

interface ICurve : IDifferentiable {
  [Differentiable] float at(float t);
  [mutating] [Differentiable] void stretch(float by);
}

struct Line : ICurve {
  float slope;
  no_diff float frozen;
  [Differentiable] float at(float t) { return slope * t + frozen; }
  [mutating] [Differentiable] void stretch(float by) { slope *= by; }
}

struct Knot : IDifferentiable { float weight; }

struct Bend : ICurve {
  float scale;
  Knot knots[2];
  [Differentiable] float at(float t) {
    return scale * (knots[0].weight * t * t + knots[1].weight);
  }
  [mutating] [Differentiable] void stretch(float by) { scale *= by; }
}

[Differentiable]
ICurve make(int kind, float x) {
  if (kind == 0)
    return Line(x, detach(x));
  Knot knots[2] = {{x}, {3 * x}};
  return Bend(2, knots);
}

[Differentiable]
float sample(int kind, float x) {
  ICurve curve = make(kind, x);
  curve.stretch(x);
  return curve.at(2);
}

[Differentiable]
float sumAll(float x) {
  ICurve curves[2] = {make(0, x), make(1, x)};
  float sum = 0;
  for (int i = 0; i < opaque(2); ++i)
    sum += curves[i].at(i + 1);
  return sum;
}

[Differentiable]
float slopeOf(int kind, float x) {
  return fwd_diff(sample)(kind, diffPair(x, 1.0)).d;
}

[Differentiable]
float atThree(ICurve curve) { return curve.at(3); }

interface IPlain { [Differentiable] float at(float t); }

struct Ramp : IPlain, IDifferentiable {
  float slope;
  [Differentiable] float at(float t) { return slope * t; }
}

#pragma warning(disable : 41022)

// An interface that is not differentiable hides the value's derivative.
[Differentiable]
float throughPlain(float x) {
  IPlain plain = Ramp(x);
  return plain.at(x);
}

interface IStaged {
  associatedtype Stage;
  [Differentiable] static Stage begin(float x);
  [Differentiable] static float end(Stage stage);
}

struct Direct : IStaged {
  typealias Stage = float;
  [Differentiable] static float begin(float x) { return x; }
  [Differentiable] static float end(float stage) { return stage; }
}

// So does an associated type, whatever it turns out to be.
[Differentiable]
float throughStage<T : IStaged>(float x) { return T.end(T.begin(x)) * x; }

float gradient(int kind, float x) {
  var pair = diffPair(x);
  bwd_diff(sample)(kind, pair, 1);
  return pair.d;
}

void test() {
  // 2x^2 + const, and 14x^2.
  EXPECT(gradient(opaque(0), 3), 12);
  EXPECT(gradient(opaque(1), 3), 84);
  EXPECT(slopeOf(opaque(1), 3), 84);
  EXPECT(fwd_diff(slopeOf)(opaque(1), diffPair(3.0, 1.0)).d, 28);

  var x = diffPair(5.0);
  bwd_diff(sumAll)(x, 1);
  EXPECT(x.d, 15);

  // The gradient, fed back as a tangent, gives its own squared length.
  var curve = diffPair<ICurve>(make(opaque(0), 5));
  bwd_diff(atThree)(curve, 1);
  EXPECT(fwd_diff(atThree)(curve).d, 9);

  EXPECT(fwd_diff(throughPlain)(diffPair(4.0, 1.0)).d, 4);
  EXPECT(fwd_diff(throughStage<Direct>)(diffPair(4.0, 1.0)).d, 4);
}
