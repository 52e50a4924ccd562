// RUN: shader-opt %s --slangir-replace-intrinsics | FileCheck %s --check-prefixes=CHECK,SPIRV
// RUN: shader-opt %s --slangir-link=target=hlsl --slangir-replace-intrinsics | FileCheck %s --check-prefixes=CHECK,HLSL

!double2 = !slangir.vector<f64, 2>

// CHECK-LABEL: func @f(
// CHECK-COUNT-2: slangir.call @exp_double(
// CHECK: slangir.intrinsic exp({{.*}}) : (f32) -> f32
// SPIRV: slangir.intrinsic length(
// HLSL: slangir.call @length_double2(
// SPIRV: slangir.intrinsic asinh(
// HLSL: slangir.call @asinh_float(
slangir.func @f(%v: !double2, %x: f32) {
  %0 = slangir.intrinsic exp(%v) : (!double2) -> !double2
  %1 = slangir.intrinsic exp(%x) : (f32) -> f32
  %2 = slangir.intrinsic length(%v) : (!double2) -> f64
  %3 = slangir.intrinsic asinh(%x) : (f32) -> f32
  slangir.return
}

// CHECK: func @exp_double(
// HLSL: func @sqrt_double(
// SPIRV-NOT: func @sqrt_double(
