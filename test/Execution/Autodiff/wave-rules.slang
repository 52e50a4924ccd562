// Lanes that leave a loop at different times meet in the same iteration of its
// reverse, with a whole tape and with replay.

// DEFINE: %{run} = %run %s weights=1,1,1,1,1,1,1 sums=zeros:7 -expect sums=4,3,3,2,2,1,1
// RUN: %{run} -target spirv -target glsl
// RUN: %{run} -tape-budget 8

StructuredBuffer<float> weights;
RWStructuredBuffer<float> sums;

[BackwardDerivative(weightBackward)]
float weight(int i) { return weights[i]; }

void weightBackward(int i, float gradient) {
  float total = WaveActiveSum(gradient);
  if (WaveIsFirstLane())
    InterlockedAdd(sums[i], total);
}

[Differentiable]
float product(int count) {
  float result = 1;
  for (int i = 0; i < count; ++i)
    result *= weight(i);
  return result;
}

[shader("compute")] [numthreads(4, 1, 1)]
void main(uint lane : SV_DispatchThreadID) { bwd_diff(product)(2 * lane + 1, 1.0); }
