// RUN: shader-opt %s --slangir-initialize-globals | FileCheck %s

// CHECK-NOT: initializer
slangir.global @late "late" private {initializer = #slangir.instance<@readsEarly>} : f32
slangir.global @early "early" private {initializer = #slangir.instance<@one>} : f32
slangir.global @unused "unused" private {initializer = #slangir.instance<@one>} : f32

slangir.func @one() -> f32 {
  %0 = slangir.constant 1.0 : f32
  slangir.return %0 : f32
}

slangir.func @readsEarly() -> f32 {
  %0 = slangir.global_ref @early private : !slangir.ref<f32>
  %1 = slangir.load %0 : !slangir.ref<f32>
  slangir.return %1 : f32
}

// The copy that other code calls initializes nothing.
// CHECK:      slangir.func @[[COPY:main_[0-9]+]]() {
// CHECK-NEXT:   slangir.global_ref @late
// CHECK:      slangir.func @main()
// CHECK-NEXT:   slangir.call @one()
// CHECK-NEXT:   slangir.global_ref @early
// CHECK-NEXT:   slangir.store
// CHECK-NEXT:   slangir.call @readsEarly()
// CHECK-NEXT:   slangir.global_ref @late
// CHECK-NEXT:   slangir.store
// CHECK-NOT:    @unused
slangir.func @main() attributes {stage = #slangir.stage<compute>} {
  %0 = slangir.global_ref @late private : !slangir.ref<f32>
  slangir.return
}

// CHECK: slangir.func @second()
// CHECK:   slangir.call @[[COPY]]()
slangir.func @second() attributes {stage = #slangir.stage<compute>} {
  slangir.call @main() : () -> ()
  slangir.return
}
