// Vectors and matrices of a type parameter that is only known to be differentiable.
// RUN: %run %s -target %{all} result=zeros:4 -expect result=27,27,40,5

RWStructuredBuffer<float> result;

[Differentiable]
void fill<T : IDifferentiable, let N : int>(T x, out vector<T, N> v) {
  [ForceUnroll] for (int i = 0; i < N; i++)
    v[i] = x;
}

[Differentiable]
vector<T, 2> diagonal<T : IFloat>(matrix<T, 2, 2> m) {
  return vector<T, 2>(m[0][0], m[1][1] * m[0][1]);
}

struct Segment<T : IFloat> : IDifferentiable { vector<T, 2> ends; }

[Differentiable]
T product<T : IFloat>(Segment<T> segment) { return segment.ends.x * segment.ends.y; }

[Differentiable]
float total(float x) {
  float2 v;
  fill<float, 2>(x, v);
  return product(Segment<float>(diagonal(float2x2(v, v))));
}

[numthreads(1, 1, 1)]
void main() {
  var x = diffPair(3.0, 1.0);
  result[0] = fwd_diff(total)(x).d;
  bwd_diff(total)(x, 1.0);
  result[1] = x.d;
  var m = diffPair(float2x2(1, 2, 3, 4));
  bwd_diff(diagonal<float>)(m, float2(1, 10));
  result[2] = m.d[0][1];
  float3.Differential zero = float3.dadd(float3.dzero(), float3(5));
  result[3] = zero.z;
}
