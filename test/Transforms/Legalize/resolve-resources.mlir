// RUN: shader-opt %s --split-input-file --verify-diagnostics \
// RUN:   --slangir-bind-parameters --slangir-resolve-resources | FileCheck %s

!Buffer = !slangir.buffer<structured read_write f32>
slangir.global @ping "ping" uniform : !Buffer
slangir.global @pong "pong" uniform : !Buffer

// CHECK:      slangir.func @choose
// CHECK:        %[[TICKET:.*]] = slangir.select {{.*}} : i1, !uint2v
// CHECK:        %[[NUMBER:.*]] = slangir.extract %[[TICKET]][0]
// CHECK-NEXT:   slangir.switch %[[NUMBER]]
// CHECK-NEXT:   case [0] {
// CHECK-NEXT:     slangir.global_ref @ping
// CHECK:          slangir.store
// CHECK:        default {
// CHECK-NEXT:     slangir.global_ref @pong
// CHECK:          slangir.store
slangir.func @choose(%even: i1, %i: ui32, %x: f32) {
  %0 = slangir.global_ref @ping uniform : !slangir.ref<!Buffer>
  %ping = slangir.load %0 : !slangir.ref<!Buffer>
  %1 = slangir.global_ref @pong uniform : !slangir.ref<!Buffer>
  %pong = slangir.load %1 : !slangir.ref<!Buffer>
  %buffer = slangir.select %even, %ping, %pong : i1, !Buffer
  %2 = slangir.buffer_ref %buffer[%i : ui32] : !Buffer -> !slangir.ref<f32>
  slangir.store %x, %2 : !slangir.ref<f32>
  slangir.return
}

// -----

!Buffer = !slangir.buffer<structured read f32>
slangir.func @uninitialized() {
  %buffer = slangir.constant undef : !Buffer
  // expected-error @+1 {{this resource comes from no shader parameter}}
  %count, %stride = slangir.buffer_length %buffer : !Buffer
  slangir.return
}

// -----

!Table = !slangir.array<!slangir.sampler<>>
slangir.global @table "table" uniform : !Table
slangir.func @bindless() -> !Table {
  %0 = slangir.global_ref @table uniform : !slangir.ref<!Table>
  // expected-error @+1 {{cannot be stored or chosen at run time}}
  %table = slangir.load %0 : !slangir.ref<!Table>
  slangir.return %table : !Table
}
