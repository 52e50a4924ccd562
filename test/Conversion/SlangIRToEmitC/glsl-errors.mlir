// RUN: shader-opt %s --split-input-file --verify-diagnostics --convert-slangir-to-emitc=target=glsl -o /dev/null

slangir.func @first() attributes {stage = #slangir.stage<vertex>} {
  slangir.return
}
// expected-error @+1 {{a GLSL file holds one entry point; pick one with -entry}}
slangir.func @second() attributes {stage = #slangir.stage<fragment>} {
  slangir.return
}

// -----

!Floats = !slangir.buffer<structured read_write f32, std430>
slangir.global @floats "floats" uniform : !Floats
slangir.func @f(%i: ui32, %x: f32) -> ui32 {
  %0 = slangir.global_ref @floats uniform : !slangir.ref<!Floats>
  %floats = slangir.load %0 : !slangir.ref<!Floats>
  %1 = slangir.buffer_ref %floats[%i : ui32] : !Floats -> !slangir.ref<f32>
  // expected-error @+1 {{GLSL has no atomic 'compare_exchange' of floats}}
  %2 = slangir.atomic compare_exchange %1, %x, %x : f32, f32 in !slangir.ref<f32>
  // expected-error @+1 {{GLSL cannot ask a buffer for its stride}}
  %count, %stride = slangir.buffer_length %floats : !Floats
  slangir.return %stride : ui32
}
