// What only the code after an `OpKill` uses is no part of the interface.
// RUN: %compile-spirv && %interface | FileCheck %s --match-full-lines
// CHECK: fragment: in 0, storage 0.0 {0[4]}

RWStructuredBuffer<float> before;
StructuredBuffer<float> after;

[noinline] float lookUp(float at) { return after[uint(at)]; }

[shader("fragment")]
float4 main(float at : AT) : SV_Target {
  before[0] = at;
  discard;
  return lookUp(at);
}
