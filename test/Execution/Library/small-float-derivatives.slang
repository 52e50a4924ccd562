// The storage formats pass derivatives as `half` does.
// RUN: %run %s -target %{no-hlsl} report=zeros:4 -expect report=0,1
// RUN: %run %s -O0 report=zeros:4 -expect report=0,1
// A round trip needs no narrow integers, so HLSL has it too.
// RUN: %run %s -DROUND_TRIPS -target hlsl report=zeros:4 -expect report=0,1

#include "Inputs/expect.slangh"

[Differentiable] float rounded<T : IFloatingPointCoopElement & IDifferentiable>(float x) {
  return floatCast<float>(floatCast<T>(x * x));
}
[Differentiable] float each(float x) {
  return rounded<BFloat16>(x) + rounded<FloatE4M3>(x) + rounded<FloatE5M2>(x);
}
[Differentiable] float slope(float x) { return fwd_diff(each)(diffPair(x, 1.0)).d; }

struct Layer : IDifferentiable {
  vector<BFloat16, 2> weights;
  FloatE4M3 biases[2];
}

[Differentiable] [noinline] float evaluate(Layer layer) {
  float sum = float(dot(layer.weights, layer.weights));
  for (int i = 0; i < 2; ++i)
    sum += float(layer.biases[i]) * float2(layer.weights)[i];
  return sum;
}

[Differentiable] float throughLayer(float x) {
  Layer layer = {vector<BFloat16, 2>(float2(x, 1)), {FloatE4M3(x), FloatE4M3(-x)}};
  return evaluate(layer);
}

[numthreads(1, 1, 1)]
void main() {
  var x = diffPair(opaque(2.0));
  bwd_diff(each)(x, 1.0);
  EXPECT(x.d == 12 && slope(x.p) == 12);
  bwd_diff(slope)(x, 1.0);
  EXPECT(x.d == 6);

#ifndef ROUND_TRIPS
  bwd_diff(throughLayer)(x, 1.0);
  EXPECT(x.d == 7 && fwd_diff(throughLayer)(diffPair(x.p, 1.0)).d == 7);

  Layer layer = {vector<BFloat16, 2>(float2(x.p, 3)), {FloatE4M3(1), FloatE4M3(0.5)}};
  var pair = diffPair(layer);
  bwd_diff(evaluate)(pair, 1.0);
  EXPECT(float2(pair.d.weights) == float2(5, 6.5));
  EXPECT(float(pair.d.biases[1]) == 3);
#endif
}
