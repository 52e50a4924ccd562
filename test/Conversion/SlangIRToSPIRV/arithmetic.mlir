// RUN: shader-opt %s --convert-slangir-to-spirv -o %t.mlir
// RUN: FileCheck %s < %t.mlir
// RUN: shader-translate --serialize-spirv %t.mlir -o %t.spv
// RUN: %spirv-val %t.spv

!float2 = !slangir.vector<f32, 2>
!bool2 = !slangir.vector<i1, 2>
!float2x2 = !slangir.matrix<f32, 2, 2>
!Light = !slangir.struct<"Scene.Light" {power: f32, basis: !float2x2}>

// CHECK: spirv.module Logical GLSL450 requires #spirv.vce<v1.5, [Shader, Int16, Int64, Float64, GroupNonUniformArithmetic, GroupNonUniform], [SPV_KHR_non_semantic_info]>
// CHECK: spirv.slang.struct_names "Scene.Light" ["power", "basis"]

// CHECK-LABEL: spirv.func @operators
// CHECK: spirv.SDiv
// CHECK: spirv.UDiv
// CHECK: spirv.ShiftRightArithmetic
// CHECK: spirv.FUnordNotEqual
// CHECK: spirv.LogicalNotEqual
slangir.func @operators(%i: si32, %u: ui32, %x: !float2) {
  %0 = slangir.div %i, %i : si32
  %1 = slangir.div %u, %u : ui32
  %2 = slangir.shr %i, %i : si32
  %3 = slangir.compare ne %x, %x : !float2 -> !bool2
  %4 = slangir.xor %3, %3 : !bool2
  %5 = slangir.neg %u : ui32
  slangir.return
}

// CHECK-LABEL: spirv.func @casts
// CHECK: %[[WIDE:.*]] = spirv.UConvert %{{.*}} : ui16 to ui64
// CHECK: spirv.Bitcast %[[WIDE]] : ui64 to si64
// CHECK: spirv.SConvert %{{.*}} : si64 to ui16
// CHECK: spirv.ConvertSToF
// CHECK: spirv.FUnordNotEqual
// CHECK: spirv.Select
slangir.func @casts(%short: ui16, %x: !float2) {
  %0 = slangir.cast %short : ui16 to si64
  %1 = slangir.cast %0 : si64 to ui16
  %2 = slangir.cast %0 : si64 to f64
  %3 = slangir.cast %x : !float2 to !bool2
  %4 = slangir.cast %3 : !bool2 to !float2
  %5 = slangir.bitcast %x : !float2 to f64
  slangir.return
}

// CHECK-LABEL: spirv.func @aggregates
// CHECK: spirv.slang.constant [2.000000e+00 : f32, unit]
// CHECK: spirv.CompositeExtract %{{.*}}[1 : i32, 0 : i32]
// CHECK: spirv.VectorExtractDynamic
// CHECK: spirv.VectorShuffle [1 : i32, 0 : i32]
// CHECK: spirv.CompositeInsert
slangir.func @aggregates(%i: si32) {
  %light = slangir.constant [2.0, zero] : !Light
  %row = slangir.extract %light[1, 0] : !Light -> !float2
  %x = slangir.extract %row[%i : si32] : !float2 -> f32
  %yx = slangir.swizzle %row[1, 0] : !float2 -> !float2
  %new = slangir.insert %x, %yx[1] : f32 into !float2
  slangir.return
}

// CHECK-LABEL: spirv.func @intrinsics
// CHECK-SAME: (%[[M:.*]]: !spirv.matrix<2 x vector<2xf32>>, %[[V:.*]]: vector<2xf32>
// CHECK: spirv.GL.Sin
// CHECK: spirv.slang.instruction "GL.Atan2"
// CHECK: spirv.VectorTimesMatrix %[[V]], %[[M]]
// CHECK: spirv.slang.instruction "GroupNonUniformFAdd"({{.*}}) literals [2] (%[[V]]
// CHECK: spirv.mlir.addressof @SubgroupSize
// CHECK: spirv.slang.instruction "ControlBarrier"
// CHECK: spirv.slang.printf "%u lanes"
slangir.func @intrinsics(%m: !float2x2, %v: !float2) {
  %0 = slangir.intrinsic sin(%v) : (!float2) -> !float2
  %1 = slangir.intrinsic atan2(%v, %v) : (!float2, !float2) -> !float2
  %2 = slangir.intrinsic mul_matrix_vector(%m, %v) : (!float2x2, !float2) -> !float2
  %3 = slangir.intrinsic WavePrefixSum(%v) : (!float2) -> !float2
  %4 = slangir.intrinsic WaveGetLaneCount() : () -> ui32
  %5 = slangir.intrinsic firstbithigh(%4) : (ui32) -> ui32
  %6 = slangir.intrinsic unpackHalf2x16(%4) : (ui32) -> !float2
  slangir.intrinsic GroupMemoryBarrierWithGroupSync() : () -> ()
  slangir.printf "%u lanes", %4 : ui32
  slangir.return
}

slangir.func @run() attributes {stage = #slangir.stage<compute>} {
  slangir.return
}
