// RUN: shader-opt %s --split-input-file --slangir-lower-shapes --mlir-print-local-scope | FileCheck %s
// RUN: shader-opt %s --split-input-file --slangir-lower-shapes=target=hlsl --mlir-print-local-scope | FileCheck %s --check-prefix=HLSL

!float1 = !slangir.vector<f32, 1>
!float2x1 = !slangir.matrix<f32, 2, 1>

// CHECK: slangir.func @unit(%[[X:.*]]: f32, %[[M:.*]]: !slangir.array<f32, 2>) -> f32
// HLSL: slangir.func @unit({{.*}}) -> f32
slangir.func @unit(%x: f32, %m: !float2x1) -> !float1 {
  // CHECK-NEXT: slangir.constant [1.0, 2.0] : !slangir.array<f32, 2>
  %c = slangir.constant [[1.0], [2.0]] : !float2x1
  %v = slangir.construct(%x) : (f32) -> !float1
  // CHECK-NEXT: slangir.splat %[[X]] : f32 to !slangir.vector<f32, 2>
  %xx = slangir.swizzle %v[0, 0] : !float1 -> !slangir.vector<f32, 2>
  // CHECK-NEXT: %[[PART:.*]] = slangir.extract %[[M]][1] :
  %part = slangir.extract %m[1, 0] : !float2x1 -> f32
  %new = slangir.insert %part, %v[0] : f32 into !float1
  // CHECK-NEXT: slangir.return %[[PART]]
  slangir.return %new : !float1
}

// -----

// On HLSL, a buffer keeps the layout of its matrices.
// CHECK: read !slangir.array<!slangir.vector<si32, 3>, 2>
// HLSL: read !slangir.matrix<si32, 2, 3>
slangir.global @grid "grid" uniform : !slangir.buffer<structured read !slangir.matrix<si32, 2, 3>>
