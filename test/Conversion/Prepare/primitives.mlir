// RUN: shader-opt %s --slangir-expand-operations=target=cpu | FileCheck %s --check-prefixes=CHECK,CPU --implicit-check-not=slangir.intrinsic
// RUN: shader-opt %s --slangir-expand-operations=target=ptx | FileCheck %s --check-prefixes=CHECK,PTX --implicit-check-not=slangir.intrinsic

!float2 = !slangir.vector<f32, 2>
!float2x2 = !slangir.matrix<f32, 2, 2>

// CHECK-LABEL: @composites
// CHECK-COUNT-2: slangir.intrinsic floor
// CHECK: slangir.intrinsic max
// CHECK: slangir.intrinsic min
// CHECK: slangir.bitcast {{.*}} to ui32
slangir.func @composites(%m: !float2x2, %v: !float2) -> ui32 {
  %0 = slangir.intrinsic frac(%m) : (!float2x2) -> !float2x2
  %1 = slangir.intrinsic mul_matrix_vector(%0, %v) : (!float2x2, !float2) -> !float2
  %2 = slangir.intrinsic saturate(%1) : (!float2) -> !float2
  %3 = slangir.intrinsic packHalf2x16(%2) : (!float2) -> ui32
  slangir.return %3 : ui32
}

// CHECK-LABEL: @roots
// CPU: slangir.intrinsic sqrt(%arg0)
// PTX: slangir.intrinsic rsqrt(%arg0)
// CHECK: slangir.intrinsic sqrt(%arg1)
slangir.func @roots(%x: f32, %y: f32) {
  %0 = slangir.intrinsic rsqrt(%x) : (f32) -> f32
  %1 = slangir.intrinsic rsqrt(%y) {slangir.precise} : (f32) -> f32
  slangir.return
}

// CHECK-LABEL: @difference
// CHECK: slangir.intrinsic QuadReadAcrossY(%arg0)
// CHECK: slangir.intrinsic WaveGetLaneIndex
slangir.func @difference(%x: f32) {
  %0 = slangir.intrinsic ddy(%x) : (f32) -> f32
  slangir.return
}
