// RUN: shader-opt %s --slangir-optimize | FileCheck %s

// CHECK-NOT: global @local
// CHECK: global @shared
slangir.global @local "local" private : f32
slangir.global @shared "shared" private : f32
slangir.global @result "result" workgroup : f32

slangir.func @read() -> f32 attributes {inlining = #slangir.inlining<never>} {
  %shared = slangir.global_ref @shared private : !slangir.ref<f32>
  %value = slangir.load %shared : !slangir.ref<f32>
  slangir.return %value : f32
}

// A static that a callee uses stays.
// CHECK-LABEL: func @main
// CHECK: %[[READ:.*]] = slangir.call @read
// CHECK: slangir.add %arg0, %[[READ]]
slangir.func @main(%x: f32) attributes {stage = #slangir.stage<compute>} {
  %local = slangir.global_ref @local private : !slangir.ref<f32>
  %shared = slangir.global_ref @shared private : !slangir.ref<f32>
  %result = slangir.global_ref @result workgroup : !slangir.ref<f32>
  slangir.store %x, %local : !slangir.ref<f32>
  slangir.store %x, %shared : !slangir.ref<f32>
  %read = slangir.call @read() : () -> f32
  %again = slangir.load %local : !slangir.ref<f32>
  %sum = slangir.add %again, %read : f32
  slangir.store %sum, %result : !slangir.ref<f32>
  slangir.return
}
