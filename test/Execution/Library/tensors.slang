// A tensor has any strides, and derivatives of both modes flow through its loads,
// stores, additions and samples. `input` is the transpose of [[1, 2, 3], [4, 5, 6]].
// DEFINE: %{input} = input.shape=3,2 input.strides=1,3 input.elementStrides=0,0 input.offset=0 \
// DEFINE:   input.__isDetached=0 input.values=1,2,3,4,5,6 input.tangents=1,0,0,0,0,2 \
// DEFINE:   input.gradients=zeros:6
// `output` holds two vectors, the last first.
// DEFINE: %{output} = output.shape=2 output.strides=-2 output.elementStrides=0,1 output.offset=2 \
// DEFINE:   output.__isDetached=0 output.values=1,1,1,1 output.tangents=5,5,5,5
// DEFINE: %{run} = %run %s %{input} %{output} result=zeros:2

// RUN: %{run} input.hasTangents=1 input.hasGradients=0 output.hasTangents=1 \
// RUN:   output.hasGradients=0 output.gradients=0 output.tangentGradients=0 -dispatch forward \
// RUN:   -expect output.values=3,1,6,4 -expect output.tangents=8,2,5,5

// RUN: %{run} input.hasTangents=0 input.hasGradients=1 output.hasTangents=0 \
// RUN:   output.hasGradients=1 output.gradients=1,10,100,1000 output.tangentGradients=0 \
// RUN:   -dispatch backward -expect input.gradients=6,0,102.5,2.5,2.5,3.5 \
// RUN:   -expect output.gradients=0,0,100,1000 -expect result=10,30

// Reverse over forward gives the Hessian of `input[0, 0] * input[2, 1]` times the tangent.
// RUN: %{run} input.hasTangents=1 input.hasGradients=1 output.hasTangents=1 \
// RUN:   output.hasGradients=1 output.gradients=zeros:4 output.tangentGradients=1,0,0,0 \
// RUN:   -dispatch second -expect input.gradients=2,0,0,0,0,1

import tensor;

uniform Tensor<float, 2> input;
uniform RWTensor<float2, 1> output;
RWStructuredBuffer<float> result;

[Differentiable]
float first(no_diff Tensor<float, 2> constants) { return constants[0, 0]; }

[Differentiable]
void fill(float2 position) {
  output[0] = float2(input[0, 0] * input[uint2(2, 1)] * first(input), input.sample(position));
  output.add(1, float2(input[1, 0], input[0, 2] + input[-1, 0]));
  output[2] = float2(input[0, 0]);
}

[Differentiable]
void fillWithTangents(float2 position) { fwd_diff(fill)(diffPair(position, float2(1.5, 0))); }

[numthreads(1, 1, 1)]
void forward() { fillWithTangents(float2(1.5, 0.5)); }

[numthreads(1, 1, 1)]
void backward() {
  var position = diffPair(float2(1.5, 0.5));
  bwd_diff(fill)(position);
  result[0] = position.d.x;
  result[1] = position.d.y;
}

[numthreads(1, 1, 1)]
void second() {
  var position = diffPair(float2(1.5, 0.5));
  bwd_diff(fillWithTangents)(position);
}
