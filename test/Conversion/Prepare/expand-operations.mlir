// RUN: shader-opt %s --slangir-expand-operations | FileCheck %s --check-prefixes=CHECK,SPIRV
// RUN: shader-opt %s --slangir-expand-operations=target=glsl | FileCheck %s --check-prefixes=CHECK,TEXT,GLSL
// RUN: shader-opt %s --slangir-expand-operations=target=hlsl | FileCheck %s --check-prefixes=CHECK,TEXT,HLSL

!float2 = !slangir.vector<f32, 2>
!int2 = !slangir.vector<si32, 2>
!bool2 = !slangir.vector<i1, 2>
!float2x2 = !slangir.matrix<f32, 2, 2>
!int2x2 = !slangir.matrix<si32, 2, 2>
!Pair = !slangir.struct<"Pair" {a: f32, b: f32}>
!Stack = !slangir.struct<"Stack" {items: !slangir.array<f32, 100>, size: si32}>

// CHECK-LABEL: @matrices
// SPIRV-COUNT-2: slangir.add {{.*}} : !float2v
// TEXT: slangir.add {{.*}} : !slangir.matrix
// CHECK-COUNT-2: slangir.intrinsic sin
// CHECK: slangir.construct
slangir.func @matrices(%m: !float2x2) -> !float2x2 {
  %sum = slangir.add %m, %m : !float2x2
  %sine = slangir.intrinsic sin(%sum) : (!float2x2) -> !float2x2
  slangir.return %sine : !float2x2
}

// CHECK-LABEL: @integerAlgebra
// CHECK-NOT: slangir.intrinsic
// CHECK: slangir.return
slangir.func @integerAlgebra(%m: !int2x2, %v: !int2) {
  %0 = slangir.intrinsic mul_matrix_vector(%m, %v) : (!int2x2, !int2) -> !int2
  %1 = slangir.intrinsic mul_matrix_matrix(%m, %m) : (!int2x2, !int2x2) -> !int2x2
  %2 = slangir.intrinsic transpose(%m) : (!int2x2) -> !int2x2
  %3 = slangir.intrinsic determinant(%m) : (!int2x2) -> si32
  slangir.return
}

// CHECK-LABEL: @remainders
// CHECK-SAME: (%[[A:.*]]: si32, %[[B:.*]]: si32,
// CHECK: %[[QUOTIENT:.*]] = slangir.div %[[A]], %[[B]]
// CHECK: %[[WHOLE:.*]] = slangir.mul %[[B]], %[[QUOTIENT]]
// CHECK: slangir.sub %[[A]], %[[WHOLE]]
// CHECK: slangir.rem {{.*}} : ui32
// SPIRV: slangir.rem {{.*}} : f32
// TEXT: slangir.intrinsic trunc
slangir.func @remainders(%a: si32, %b: si32, %u: ui32, %x: f32) {
  %0 = slangir.rem %a, %b : si32
  %1 = slangir.rem %u, %u : ui32
  %2 = slangir.rem %x, %x : f32
  slangir.return
}

// CHECK-LABEL: @precision
// GLSL: slangir.intrinsic sign({{.*}}) : (f64) -> f64
// HLSL-NOT: slangir.intrinsic sign
// CHECK-COUNT-3: slangir.intrinsic ddx({{.*}}) : (f32) -> f32
slangir.func @precision(%x: f64) {
  %0 = slangir.intrinsic sign(%x) : (f64) -> f64
  %1 = slangir.intrinsic ddx(%0) : (f64) -> f64
  slangir.return
}

// CHECK-LABEL: @booleans
// CHECK: slangir.compare lt {{.*}} : si32
// GLSL: slangir.and {{.*}} : !uint2v
// SPIRV: slangir.and {{.*}} : !bool2v
slangir.func @booleans(%c: i1, %mask: !bool2) {
  %0 = slangir.compare lt %c, %c : i1 -> i1
  %1 = slangir.and %mask, %mask : !bool2
  slangir.return
}

// CHECK-LABEL: @choices
// SPIRV: slangir.if
// HLSL: slangir.if
// GLSL: slangir.select {{.*}} : i1, !{{.*}}Pair
// HLSL-COUNT-2: slangir.select {{.*}} : i1, f32
slangir.func @choices(%c: i1, %p: !Pair, %q: !Pair, %mask: !bool2, %x: !float2, %y: !float2) {
  %0 = slangir.select %c, %p, %q : i1, !Pair
  %1 = slangir.select %mask, %x, %y : !bool2, !float2
  slangir.return
}

// CHECK-LABEL: @bitcast
// SPIRV-NEXT: slangir.bitcast {{.*}} to ui64
// TEXT: slangir.bitcast {{.*}} : f32 to ui32
// TEXT: slangir.shl
// TEXT: slangir.or {{.*}} : ui64
slangir.func @bitcast(%x: !float2) -> ui64 {
  %0 = slangir.bitcast %x : !float2 to ui64
  slangir.return %0 : ui64
}

// CHECK-LABEL: @floatAtomic
// GLSL: slangir.atomic add
// HLSL: slangir.loop
// HLSL: slangir.atomic compare_exchange
slangir.func @floatAtomic(%sum: !slangir.ref<f32>, %x: f32) {
  %0 = slangir.atomic add %sum, %x : f32 in !slangir.ref<f32>
  slangir.return
}

// CHECK-LABEL: @wideSwitch
// SPIRV: slangir.switch {{.*}} : si64
// GLSL: slangir.switch {{.*}} : si32
// GLSL-NEXT: case [0]
slangir.func @wideSwitch(%n: si64) {
  slangir.switch %n : si64
  case [4294967296, 7] {
    slangir.return
  }
  default {
    slangir.yield
  }
  slangir.return
}

// CHECK-LABEL: @waves
// HLSL-SAME: semantic = "SV_GroupIndex"
// HLSL: slangir.intrinsic WaveGetLaneCount
// HLSL-NEXT: slangir.div
// GLSL: slangir.intrinsic WaveGetWaveIndex
slangir.func @waves() attributes {stage = #slangir.stage<compute>} {
  %1 = slangir.intrinsic WaveGetWaveIndex() : () -> ui32
  slangir.return
}

// CHECK-LABEL: @fill
// SPIRV-NOT: slangir.loop
// TEXT: slangir.loop
// TEXT: slangir.store {{.*}} : !slangir.ref<f32>
// TEXT: slangir.store {{.*}} : !slangir.ref<si32>
slangir.func @fill(%stack: !slangir.ref<!Stack>) {
  %empty = slangir.constant zero : !Stack
  slangir.store %empty, %stack : !slangir.ref<!Stack>
  slangir.return
}
