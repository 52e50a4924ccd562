// Loops that outrun their tapes. Forward mode needs no memory, so it is the
// reference for every length, under budgets that choose each kind of schedule.

// DEFINE: %{check} = %run %s error=zeros:150 -dispatch main:150 -expect error=zeros:150
// RUN: %{check} -target %{all}
// RUN: %{check} -tape-budget 0
// RUN: %{check} -tape-budget 100
// RUN: %{check} -tape-budget 500 -O0

RWStructuredBuffer<float> error;

[Differentiable]
float2 advance(float2 state, float stiffness, int step) {
  let speed = state.y - 0.05 * stiffness * sin(state.x + 0.01 * step);
  return float2(state.x + 0.05 * speed, speed);
}

[Differentiable]
float unbounded(float x, int steps) {
  var state = float2(x, 0);
  for (int i = 0; i < steps; ++i)
    state = advance(state, x, i);
  return state.x;
}

[Differentiable]
float overrun(float x, int steps) {
  var state = float2(x, 0);
  [MaxIters(5)]
  for (int i = 3; i < 2 * steps; i += 2)
    state = advance(state, x, i);
  return state.x;
}

[Differentiable]
float bounded(float x, int steps) {
  var state = float2(x, 0);
  for (int i = 0; i < 100; ++i) {
    if (i == steps)
      break;
    state = advance(state, x, i);
  }
  return state.x;
}

[Differentiable]
float nested(float x, int steps) {
  var state = float2(x, 0);
  for (int i = 0; i < steps % 11; ++i)
    if (i != 2)
      for (int j = 0; j < steps / 11 + i; ++j)
        state = advance(state, x, j);
  return state.x;
}

// Its iterations only add to a sum, though each depends on the one before.
[Differentiable]
float sampled(float x, int steps) {
  uint seed = 1;
  float sum = 0;
  for (int i = 0; i < steps; ++i) {
    seed = seed * 1664525 + 1013904223;
    sum += unbounded(x * (seed >> 28) / 16, int(seed >> 30));
  }
  return sum;
}

#define COMPARE(F) {                                                           \
    var x = diffPair(0.7, 1.0);                                                \
    let expected = fwd_diff(F)(x, steps).d;                                    \
    bwd_diff(F)(x, steps, 1.0);                                                \
    error[steps] += abs(x.d - expected) / (1 + abs(expected));                 \
  }

[shader("compute")] [numthreads(1, 1, 1)]
void main(int steps : SV_DispatchThreadID) {
  COMPARE(unbounded)
  COMPARE(overrun)
  COMPARE(bounded)
  COMPARE(nested)
  COMPARE(sampled)
}
