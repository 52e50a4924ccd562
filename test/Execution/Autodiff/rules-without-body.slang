// A function that is only ever differentiated needs no body besides its rule.

// RUN: %run %s result=0 -expect result=14
// RUN: not shader-translate %s -DCALL -o %t.spv 2>&1 | FileCheck %s

RWStructuredBuffer<float> result;

DifferentialPair<float> scaleForward(DifferentialPair<float> x) {
  return diffPair(7 * x.p, 7 * x.d);
}

// CHECK: rules-without-body.slang:[[@LINE+2]]:{{.*}} error: 'scale' has no definition
[ForwardDerivative(scaleForward)]
float scale(float x);

[shader("compute")] [numthreads(1, 1, 1)]
void main() {
  result[0] = fwd_diff(scale)(diffPair(1.0, 2.0)).d;
#ifdef CALL
  result[1] = scale(1);
#endif
}
