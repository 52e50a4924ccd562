// Steps run in order over the same buffers.
// RUN: %run %s loss=zeros:4 -dispatch start:4 -repeat 20 -dispatch halve:4 \
// RUN:   -end -dispatch start:1 -progress loss -print loss -digits 3 -time \
// RUN:   | FileCheck %s --match-full-lines
// RUN: echo "# A comment" > %t.args
// RUN: echo "loss=zeros:4 -dispatch start:4" >> %t.args
// RUN: %run %s @%t.args -dispatch halve:2 -expect loss=512,512,1024,1024

// CHECK: step 1/20 loss 2.05e+03
// CHECK-NEXT: step 2/20 loss 1.02e+03
// CHECK-NEXT: step 4/20 loss 256
// CHECK: step 20/20 loss 0.00391 (fell 524288.0 times)
// CHECK-NEXT: halve: {{[0-9.]+}} ms (median of 20 on {{.+}})
// CHECK-NEXT: start: {{[0-9.]+}} ms (median of 2 on {{.+}})
// CHECK-NEXT: loss[0] = 1.02e+03
// CHECK-NEXT: loss[1] = 0.000977

RWStructuredBuffer<float> loss;

[numthreads(1, 1, 1)]
void start(uint i : SV_DispatchThreadID) { loss[i] = 1024; }

[numthreads(1, 1, 1)]
void halve(uint i : SV_DispatchThreadID) { loss[i] /= 2; }
