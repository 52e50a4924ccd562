// One kernel stores contexts and another calls them. Each is compiled alone, and
// they use the function's callee in different ways.

// RUN: %run %s inputs=1,2,3 contexts=zeros:3 outputs=zeros:3 -target %{all} \
// RUN:   -dispatch forward:3 -dispatch clear:3 -dispatch backward:3 -expect outputs=8,64,216
// RUN: shader-translate %s -entry clear -o %t.spv -report-checkpoint-intermediates 2>&1 \
// RUN:   | FileCheck %s

RWStructuredBuffer<float> inputs, outputs;
RWStructuredBuffer<loss.Context> contexts;

[Differentiable]
float square(float x) {
  float result = 0;
  for (int i = 0; i < 2; ++i)
    result += x * x;
  return result / 2;
}

// CHECK: stored-contexts.slang:[[@LINE+5]]:{{.*}} note: 'loss.Context' has 12 bytes
// CHECK: note: 4 bytes (uint) used for the field 'fingerprint'
// CHECK-DAG: note: 4 bytes (float) used for the field 'x'
// CHECK-DAG: stored-contexts.slang:[[@LINE+3]]:{{.*}} note: 4 bytes (float) used for the field
[Differentiable]
float loss(float x, uint index) {
  let scale = no_diff inputs[index];
  return square(x) * scale;
}

[shader("compute")] [numthreads(1, 1, 1)]
void forward(uint i : SV_DispatchThreadID) {
  let applied = __apply(loss)(inputs[i], i);
  outputs[i] = square(applied._0) * 0 + 4 * inputs[i];
  contexts[i] = applied._1;
}

[shader("compute")] [numthreads(1, 1, 1)]
void clear(uint i : SV_DispatchThreadID) { inputs[i] = 0; }

[shader("compute")] [numthreads(1, 1, 1)]
void backward(uint i : SV_DispatchThreadID) { contexts[i](outputs[i], outputs[i]); }
