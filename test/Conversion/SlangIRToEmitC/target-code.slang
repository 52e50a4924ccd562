// RUN: shader-translate %s -target glsl | FileCheck %s

RWStructuredBuffer<float2> data;

float2 twice(float2 x) { __intrinsic_asm "$0 + $0"; }
float describe(float2 x, int n) { __intrinsic_asm "describe<$TR, $T0, $S0, $N0>($*0)"; }
float named(float x) { __intrinsic_asm "myFunction"; }
[__readNone] float idle(float x) { __intrinsic_asm "idle"; }

// CHECK-NOT: idle
// CHECK-DAG: = [[X:.*]] + [[X]];
// CHECK-DAG: describe<float, vec2, float, 2>({{.*}}, {{.*}});
// CHECK-DAG: myFunction(
// CHECK-NOT: idle
[shader("compute"), numthreads(1, 1, 1)]
void run() {
  idle(1);
  data[0] = twice(data[1]) * describe(data[2], 3) + named(data[3].x);
}
