// RUN: shader-opt %s --slangir-link=target=cpu --slangir-replace-intrinsics | FileCheck %s --check-prefixes=CHECK,PORTABLE --implicit-check-not='intrinsic {{exp|log|sin|normalize}}' --implicit-check-not='slangir.rem {{.*}}f32'
// RUN: shader-opt %s --slangir-link=target=ptx --slangir-replace-intrinsics=precise | FileCheck %s --check-prefixes=CHECK,PORTABLE --implicit-check-not='intrinsic {{exp|log|sin|normalize}}'
// RUN: shader-opt %s --slangir-link=target=ptx --slangir-replace-intrinsics | FileCheck %s --check-prefixes=CHECK,HARDWARE

!float3 = !slangir.vector<f32, 3>

// `half` runs in `float`, and the routine is inlined without a branch.
// CHECK-LABEL: func @exponential(
// CHECK: slangir.cast %arg0 : f16 to f32
// HARDWARE: intrinsic exp2({{.*}}) : (f32) -> f32
// CHECK-NOT: slangir.{{call|if}}
// CHECK: slangir.return
slangir.func @exponential(%x: f16) -> f16 {
  %y = slangir.intrinsic exp(%x) : (f16) -> f16
  slangir.return %y : f16
}

// CHECK-LABEL: func @precise_logarithm(
// CHECK-NOT: intrinsic log
// CHECK: slangir.return
slangir.func @precise_logarithm(%x: f32) -> f32 {
  %y = slangir.intrinsic log(%x) {slangir.precise} : (f32) -> f32
  slangir.return %y : f32
}

// CHECK-LABEL: func @sine(
// PORTABLE: slangir.if
// PORTABLE-NEXT: slangir.call @__floats.reduceLarge(
// HARDWARE: intrinsic sin(
slangir.func @sine(%x: f32) -> f32 {
  %y = slangir.intrinsic sin(%x) : (f32) -> f32
  slangir.return %y : f32
}

// CHECK-LABEL: func @others(
// CHECK: intrinsic rsqrt(
// CHECK: intrinsic trunc(
slangir.func @others(%v: !float3) -> !float3 {
  %unit = slangir.intrinsic normalize(%v) : (!float3) -> !float3
  %rest = slangir.rem %unit, %v : !float3
  slangir.return %rest : !float3
}
