// slangc 2026.14.1 accepts these qualifiers, and keeps the default layouts.
// RUN: shader-translate %s -target spirv-asm 2>%t | FileCheck %s
// RUN: FileCheck %s --check-prefix=WARNING < %t

// CHECK-DAG: OpDecorate %_arr_float_uint_2 ArrayStride 16
// CHECK-DAG: OpDecorate %_runtimearr_float ArrayStride 4

// WARNING: :[[@LINE+1]]:8: warning: 'layout(std430)' has no effect
layout(std430) cbuffer Block { float pair[2]; }
// WARNING: :[[@LINE+1]]:8: warning: 'layout(std140)' has no effect
layout(std140) RWStructuredBuffer<float> result;

[numthreads(1, 1, 1)] void main() { result[0] = pair[1]; }
