// What python_calls.py times: so little work that the call and the memory are all of it.

import tensor;

struct Light : IDifferentiable {
  float3 colour;
  float gain;
}

[Differentiable] float multiply(float a, float b) { return a * b; }
[Differentiable] float square(float x) { return x * x; }
[Differentiable] float3 shade(Light light) { return light.colour * light.gain; }
[Differentiable] float gather(Tensor<float, 1> table, int index) { return table[index]; }
