// `min`, `max` and `clamp` pass over a NaN, even where a driver knows that a root is not negative.
// REQUIRES: current-driver
// RUN: %run %s input=-1 output=zeros:3 -expect output=-0.5,0.5,-2

StructuredBuffer<float> input;
RWStructuredBuffer<float> output;

[numthreads(1, 1, 1)]
void main() {
  float root = sqrt(input[0]);
  output[0] = max(root, -0.5);
  output[1] = min(-root, 0.5);
  output[2] = clamp(root, -2, 3);
}
