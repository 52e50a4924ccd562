// slangc 2026.14.1 accepts these qualifiers, and keeps the default layouts.
// RUN: shader-translate %s -target spirv-asm -entry agrees | FileCheck %s
// RUN: not shader-translate %s -target spirv-asm -entry block 2>&1 | FileCheck %s --check-prefix=BLOCK
// RUN: not shader-translate %s -target glsl -entry stride 2>&1 | FileCheck %s --check-prefix=STRIDE

// CHECK: OpDecorate %_runtimearr_v4float ArrayStride 16
layout(scalar) RWStructuredBuffer<float4> result;
// BLOCK: :[[@LINE+1]]:{{.*}} error: 'layout(std430)' cannot change the layout of 'Block'
layout(std430) cbuffer Block { float pair[2]; }
// STRIDE: :[[@LINE+1]]:{{.*}} error: 'layout(std140)' cannot change the layout of 'numbers'
layout(std140) StructuredBuffer<float> numbers;

[shader("compute")] void agrees() { result[0] = 1; }
[shader("compute")] void block() { result[0] = pair[1]; }
[shader("compute")] void stride() { result[0] = numbers[1]; }
