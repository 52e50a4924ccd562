// A perceptron of 32-64-64-64-16, whose values are halves.

import neural;

[Differentiable]
half[16] network(Tensor<float, 1> parameters, half x[32]) {
  int second = getDenseSize(32, 64), hidden = getDenseSize(64, 64);
  let a = relu(dense<64>(parameters, 0, x));
  let b = relu(dense<64>(parameters, second, a));
  let c = relu(dense<64>(parameters, second + hidden, b));
  return dense<16>(parameters, second + 2 * hidden, c);
}
