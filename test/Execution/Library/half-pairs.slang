// On CUDA, vectors of halves are computed two at a time.

// RUN: shader-translate %s -entry main -target ptx | FileCheck %s
// RUN: %run %s report=zeros:4 -dispatch main:1 -expect report=0,1

// CHECK-DAG: set.gt.u32.f16x2
// CHECK-DAG: fma.rn.f16x2

#include "Inputs/expect.slangh"

[numthreads(1, 1, 1)]
void main() {
  half4 a = half4(float4(opaque(1.5), -2, 0, opaque(asfloat(0x7fc00000u))));
  half4 b = half4(float4(opaque(1.0), 3, 0, 4));
  EXPECT(all(select(a > b, a, b * b - b) == half4(1.5, 6, 0, 12)));
  EXPECT(all(half4(a != b) + half4(a <= b) == half4(1, 2, 1, 1)));
  EXPECT(all((opaque(1.0) > 0 ? max(-a.xy, b.xy) : b.zw) == half2(1, 3)));
  EXPECT(all(float2(b.xy * opaque(half(exp2(-20.0)))) == float2(1, 3) * exp2(-20.0)));
  EXPECT(all(bit_cast<uint2>(b) == uint2(0x42003c00, 0x44000000)));
  EXPECT(all(bit_cast<half2>(bit_cast<uint>(b.xy) >> 16) == half2(3, 0)));
}
