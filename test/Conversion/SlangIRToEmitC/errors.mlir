// RUN: shader-opt %s --split-input-file --verify-diagnostics --convert-slangir-to-emitc -o /dev/null

slangir.func @again() {
  // expected-error @+1 {{this call leads back to 'again'}}
  slangir.call @again() : () -> ()
  slangir.return
}

// -----

// expected-error @+1 {{HLSL has no type 'int8_t'}}
slangir.func @f(%x: si8) {
  slangir.return
}

// -----

// expected-error @+1 {{HLSL cannot hold a value of type}}
slangir.func @f(%p: !slangir.pointer<device, f32>) {
  slangir.return
}

// -----

slangir.global @sum "sum" workgroup : f64
slangir.func @f(%x: f64) {
  %sum = slangir.global_ref @sum workgroup : !slangir.ref<f64>
  // expected-error @+1 {{HLSL has no atomic 'add' of 'double'}}
  %0 = slangir.atomic add %sum, %x : f64 in !slangir.ref<f64>
  // expected-error @+1 {{has a '$' that names no argument}}
  slangir.target_code "f($1)"(%x) : (f64) -> ()
  slangir.return
}

// -----

slangir.global @n "n" specialization_constant : si32
// expected-error @+1 {{HLSL needs constant thread counts}}
slangir.func @f() attributes {stage = #slangir.stage<compute>, entry_point = #slangir.entry_point<numthreads = [#slangir.instance<@n>, 1, 1]>} {
  slangir.return
}
