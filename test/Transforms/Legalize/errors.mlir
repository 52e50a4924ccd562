// What the frontend refuses, or never emits, is reported in hand-written IR too.
// RUN: shader-opt %s --split-input-file --verify-diagnostics \
// RUN:   --slangir-bind-parameters --slangir-lay-out-buffers

// Nothing here loads the dialect.
module {}

// -----

// expected-error @+1 {{an entry point must be defined and in value form}}
slangir.func @main() attributes {stage = #slangir.stage<compute>} {
  slangir.return
}

// -----

// expected-error @+1 {{a stage input needs a size}}
slangir.func @main(%all: !slangir.array<f32>) attributes {value_form, stage = #slangir.stage<vertex>} {
  slangir.return
}

// -----

// expected-error @+1 {{a specialization constant must be a scalar}}
slangir.global @size "size" specialization_constant : !slangir.vector<si32, 2>
slangir.func @unused() {
  slangir.return
}

// -----

slangir.global @filter "filter" uniform : !slangir.sampler<>
slangir.func @write(%other: !slangir.sampler<>) {
  %0 = slangir.global_ref @filter uniform : !slangir.ref<!slangir.sampler<>>
  // expected-error @+1 {{a shader parameter can only be read}}
  slangir.store %other, %0 : !slangir.ref<!slangir.sampler<>>
  slangir.return
}

// -----

!Flags = !slangir.buffer<structured read_write i1>
slangir.global @flags "flags" uniform : !Flags
slangir.func @exchange(%i: ui32, %flag: i1) {
  %0 = slangir.global_ref @flags uniform : !slangir.ref<!Flags>
  %flags = slangir.load %0 : !slangir.ref<!Flags>
  %1 = slangir.buffer_ref %flags[%i : ui32] : !Flags -> !slangir.ref<i1>
  // expected-error @+1 {{a 'bool' in this memory can only be read and written}}
  %2 = slangir.atomic exchange %1, %flag : i1 in !slangir.ref<i1>
  slangir.return
}
