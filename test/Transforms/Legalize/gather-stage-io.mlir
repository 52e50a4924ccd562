// RUN: shader-opt %s --split-input-file --verify-diagnostics --slangir-gather-stage-io \
// RUN:   | FileCheck %s

!Pair = !slangir.array<f32, 2>
slangir.global @id "gl_VertexIndex" input {decorations = #slangir.decorations<varying<builtin = "VertexIndex">>} : si32
slangir.global @pair "pair" input {decorations = #slangir.decorations<varying<location = 3>>} : !Pair
slangir.global @copy "copy" output {decorations = #slangir.decorations<varying<location = 0>>} : si32

// CHECK-NOT: slangir.global @id
// CHECK: func @lanes(%[[LANES:.*]]: ui32) -> ui32
// CHECK-NEXT: slangir.return %[[LANES]]
slangir.func @lanes() -> ui32 attributes {value_form} {
  %0 = slangir.intrinsic WaveGetLaneCount() : () -> ui32
  slangir.return %0 : ui32
}

// CHECK-LABEL: func @main(
// CHECK-SAME: %[[ID:.*]]: ui32, %{{.*}}: f32, %{{.*}}: f32, %[[SIZE:.*]]: ui32) -> si32
// CHECK-SAME: "VertexIndex"{{.*}}location = 3{{.*}}location = 4{{.*}}"SubgroupSize"
// CHECK: %[[SIGNED:.*]] = slangir.cast %[[ID]] : ui32 to si32
// CHECK: slangir.call @lanes(%[[SIZE]])
// CHECK: slangir.return %[[SIGNED]]
slangir.func @main() attributes {stage = #slangir.stage<vertex>, value_form} {
  %0 = slangir.global_ref @id input : !slangir.ref<si32>
  %1 = slangir.load %0 : !slangir.ref<si32>
  %2 = slangir.global_ref @pair input : !slangir.ref<!Pair>
  %3 = slangir.load %2 : !slangir.ref<!Pair>
  %4 = slangir.call @lanes() : () -> ui32
  %5 = slangir.global_ref @copy output : !slangir.ref<si32>
  slangir.store %1, %5 : !slangir.ref<si32>
  slangir.return
}

// -----

slangir.global @copy "copy" output {decorations = #slangir.decorations<varying<location = 0>>} : si32
slangir.func @main() attributes {stage = #slangir.stage<vertex>, value_form} {
  // expected-error @+1 {{must be an input that is loaded, or an output that is stored just before a 'return'}}
  %0 = slangir.global_ref @copy output : !slangir.ref<si32>
  %1 = slangir.load %0 : !slangir.ref<si32>
  slangir.return
}
