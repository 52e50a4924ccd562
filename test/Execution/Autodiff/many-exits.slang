// Hundreds of early exits are differentiated, and nest only a few dozen deep.
// RUN: %run %s -target %{all} inputs=3,40,150,1000 weights=2,3 slopes=zeros:8 \
// RUN:   -expect slopes=6,80,300,2000,7,81,301,3
// RUN: shader-translate %s -target hlsl | not grep -E "^ {320}"

#define TIMES6(S) S S S S S S
#define TIMES216(S) TIMES6(TIMES6(TIMES6(S)))

StructuredBuffer<float> inputs;
StructuredBuffer<float> weights;
RWStructuredBuffer<float> slopes;

// The buffer, and `y`, are used on both sides of every exit.
[Differentiable]
float returns(float x) {
  float y = 0;
  int step = 0;
  TIMES216(y += x; step++; if (step >= x) return y * weights[step / 1000];)
  return x * x;
}

[Differentiable]
float breaks(float x) {
  float sum = 0;
  [MaxIters(2)]
  for (int round = 0; round < 2; round++) {
    float parts[2] = {x, 0};
    int step = 0;
    TIMES216(parts[round] += x; step++; if (step >= x) { sum += parts[round]; continue; })
    sum = x * weights[1];
    break;
  }
  return sum;
}

[numthreads(4, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
  var first = diffPair(inputs[id]), second = first;
  bwd_diff(returns)(first, 1);
  bwd_diff(breaks)(second, 1);
  slopes[id] = first.d;
  slopes[4 + id] = second.d;
}
