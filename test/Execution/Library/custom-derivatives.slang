// The ways in which a function and its custom derivative find each other. Each
// derivative has a slope of its own, which the body does not have.
// RUN: %run %s slopes=zeros:5 -expect slopes=2,3,4,5,6

typealias Pair = DifferentialPair<float>;

RWStructuredBuffer<float> slopes;

// By overload, and from the derivative's side.
float overloaded(int x) { return 0; }
float overloaded(float x) { return x; }
[ForwardDerivativeOf(overloaded)]
Pair overloadedForward(Pair x) { return diffPair(x.p, 2 * x.d); }

// The primal's generic arguments are passed on where they cannot be inferred.
[ForwardDerivative(scaledForward)]
float scaled<let N : int>(float x) { return x; }
Pair scaledForward<let M : int>(Pair x) { return diffPair(x.p, M * x.d); }

// An argument without a derivative may be converted.
[ForwardDerivative(indexedForward)]
float indexed(int index, float x) { return x; }
Pair indexedForward(uint index, Pair x) { return diffPair(x.p, index * x.d); }

struct Layer<let N : int> {
  float gain;
  float apply(float x) { return x; }
  __subscript(float x) -> float { [ForwardDerivative(getForward)] get { return x; } }
  Pair getForward(Pair x) { return diffPair(x.p, gain * x.d); }
}

extension<let K : int> Layer<K> {
  [ForwardDerivativeOf(apply)]
  Pair applyForward(Pair x) { return diffPair(x.p, K * x.d); }
}

[ForwardDifferentiable]
float[5] applyAll(float x) {
  Layer<5> layer = {6};
  return {overloaded(x), scaled<3>(x), indexed(4, x), layer.apply(x), layer[x]};
}

[numthreads(1, 1, 1)]
void main() {
  let result = fwd_diff(applyAll)(diffPair(1.0, 1.0));
  for (int i = 0; i < 5; ++i)
    slopes[i] = result.d[i];
}
