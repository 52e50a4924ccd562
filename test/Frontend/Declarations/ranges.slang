// Numbers that no target can encode.
// RUN: not shader-translate %s 2>&1 | FileCheck %s \
// RUN:   --implicit-check-not=error: --implicit-check-not=warning:

// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: this argument of 'numthreads' can be at most 2147483647, but is 4294967295
[numthreads(0xFFFFFFFFu, 1, 1)]
void main() {}

// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: this argument of 'vk::binding' can be at most 2147483647, but is 4294967296
[[vk::binding(0, 4294967296)]] Texture2D bound;
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: expected a register: 'b', 's', 't' or 'u', and then a number
Texture2D numbered : register(t4000000000);

cbuffer Constants {
  float last : packoffset(c4095.w);
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: expected a place from 'c0' to 'c4095', and perhaps one component, as in 'c1.y'
  float beyond : packoffset(c4096);
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: expected a place from 'c0' to 'c4095'
  float2 two : packoffset(c1.xy);
}

RWStructuredBuffer<int> values;
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: index -1 is outside 'RWStructuredBuffer<int, DefaultDataLayout>'
int first() { return values[-1]; }
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: index -1 is outside 'int[]'
int first(int array[]) { return array[-1]; }
