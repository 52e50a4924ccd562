// RUN: shader-opt %s --slangir-lower-small-floats | FileCheck %s --implicit-check-not=bf16 --implicit-check-not=f8E

// CHECK: slangir.global @stored {{.*}} : ui8
slangir.global @stored "stored" private : f8E4M3FN

// CHECK-LABEL: func @f(
// CHECK-SAME: ui16, %{{.*}}: f16) -> ui16
// CHECK: slangir.constant 16256 : ui16
// CHECK-COUNT-2: slangir.call @decode_BFloat16(
// CHECK: slangir.add {{.*}} : f32
// CHECK: slangir.call @encode_BFloat16(
// CHECK: slangir.add {{.*}} : f16
slangir.func @f(%x: bf16, %h: f16) -> bf16 {
  %one = slangir.constant 1.0 : bf16
  %0 = slangir.add %x, %one : bf16
  %1 = slangir.add %h, %h : f16
  slangir.return %0 : bf16
}
