// Derivatives between threads, and the attributes that become execution modes.
// RUN: shader-translate %s --import-slang -DVALID | shader-opt --slangir-to-spirv | FileCheck %s
// RUN: shader-translate %s -entry row -target spirv-asm | FileCheck %s --check-prefix=ROW
// RUN: shader-translate %s -entry tile -target glsl -o %t.comp && %glslang %t.comp
// RUN: FileCheck %s --check-prefix=TILE < %t.comp
// RUN: shader-translate %s -entry chosen -target glsl | FileCheck %s --check-prefix=CHOSEN
// RUN: shader-translate %s -entry quads -target glsl | FileCheck %s --check-prefix=QUADS
// RUN: not shader-translate %s -entry chosen -target hlsl 2>&1 | FileCheck %s --check-prefix=HLSL
// RUN: not shader-translate %s -entry odd -o %t.spv 2>&1 | FileCheck %s --check-prefix=ODD
// RUN: not shader-translate %s -entry few -o %t.spv 2>&1 | FileCheck %s --check-prefix=FEW

Sampler2D source;
RWTexture2D<float4> result;

[noinline] void copy(uint2 at) { result[at] = source.Sample(at / 64.0); }

// CHECK: execution_mode @tile "DerivativeGroupQuadsKHR"
// TILE: layout(derivative_group_quadsNV) in;
[numthreads(8, 8, 1)] void tile(uint2 at : SV_DispatchThreadID) { copy(at); }

// CHECK: execution_mode @row "DerivativeGroupLinearKHR"
// ROW: OpCapability ComputeDerivativeGroupLinear
// ROW: OpExtension "SPV_KHR_compute_shader_derivatives"
// ROW: OpExecutionMode %row DerivativeGroupLinear
[numthreads(64, 1, 1)] void row(uint2 at : SV_DispatchThreadID) { result[at] = ddx(float(at.x)); }

// CHECK: execution_mode @chosen "MaximallyReconvergesKHR"
// CHECK: execution_mode @chosen "DerivativeGroupLinearKHR"
// CHOSEN: layout(derivative_group_linearNV) in;
// CHOSEN: {{\[\[}}maximally_reconverges]]
// HLSL: error: to take derivatives between its threads, 'chosen' needs all of them in x, or quads
[DerivativeGroupLinear] [MaximallyReconverges]
[numthreads(8, 8, 1)] void chosen(uint2 at : SV_DispatchThreadID) { copy(at); }

// CHECK-NOT: execution_mode @plain
[numthreads(3, 3, 1)] void plain(uint2 at : SV_DispatchThreadID) { result[at] = 0; }

// CHECK: execution_mode @quads "QuadDerivativesKHR"
// CHECK: execution_mode @quads "RequireFullQuadsKHR"
// QUADS: layout(quad_derivatives) in;
// QUADS: layout(full_quads) in;
[QuadDerivatives] [RequireFullQuads]
[shader("fragment")] float4 quads(float2 uv) : SV_Target { return source.Sample(uv); }

#ifndef VALID
// ODD: error: to take derivatives between its threads, 'odd' needs even thread counts in x and y
[numthreads(4, 3, 1)] void odd(uint2 at : SV_DispatchThreadID) { copy(at); }

// FEW: error: to take derivatives between its threads, 'few' needs a multiple of four of them
[numthreads(1, 1, 1)] void few(uint2 at : SV_DispatchThreadID) { copy(at); }
#endif
