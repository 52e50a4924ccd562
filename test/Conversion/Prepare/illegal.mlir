// RUN: shader-opt %s --split-input-file --verify-diagnostics --convert-slangir-to-spirv -o /dev/null

// expected-error @+1 {{'missing' has no definition}}
slangir.func @missing()

// -----

// expected-error @+1 {{is not part of the legal form}}
slangir.interface @IShape ["area"]

// -----

slangir.func @f(%x: f32) {
  // expected-error @+1 {{is not part of the legal form}}
  %0 = slangir.detach %x : f32
  slangir.return
}

// -----

// expected-error @+1 {{has more than one result}}
slangir.func @f(%x: f32) -> (f32, f32) {
  slangir.return %x, %x : f32, f32
}

// -----

// expected-error @+1 {{is an entry point that still has a signature}}
slangir.func @f(%x: f32) attributes {stage = #slangir.stage<vertex>} {
  slangir.return
}

// -----

// expected-error @+1 {{SPIR-V cannot hold a value of type 'int2x2' here}}
slangir.func @f(%m: !slangir.matrix<si32, 2, 2>) {
  slangir.return
}

// -----

// expected-error @+1 {{SPIR-V cannot hold a value of type 'float' here}}
slangir.global @gain "gain" uniform : f32

// -----

// expected-error @+1 {{has a value that does not fit its type}}
slangir.global @gain "gain" private {value = [1.0 : f32]} : f32

// -----

// expected-error @+1 {{still has an initializer}}
slangir.global @gain "gain" private {initializer = #slangir.instance<@f>} : f32

// -----

// expected-error @+1 {{SPIR-V has no built-in variable 'Weather'}}
slangir.global @sky "sky" input {decorations = #slangir.decorations<varying<builtin = "Weather">>} : f32

// -----

slangir.global @n "n" specialization_constant : si32
slangir.func @f(%i: si32) {
  // expected-error @+1 {{of a specialization constant can only be loaded}}
  %n = slangir.global_ref @n specialization_constant : !slangir.ref<si32>
  slangir.store %i, %n : !slangir.ref<si32>
  slangir.return
}

// -----

slangir.func @f(%a: !slangir.array<f32, 4>, %i: si32) {
  // expected-error @+1 {{indexes a value dynamically}}
  %0 = slangir.extract %a[%i : si32] : !slangir.array<f32, 4> -> f32
  slangir.return
}

// -----

slangir.func @f() {
  slangir.loop () {
    slangir.loop () {
      // expected-error @+1 {{leaves more than its loop}}
      slangir.break {depth = 1 : i32}
    }
    slangir.continue
  }
  slangir.return
}

// -----

slangir.func @f(%a: !slangir.array<f32, 1>) {
  // expected-error @+1 {{must join scalars, vectors or pointers}}
  %0 = slangir.bitcast %a : !slangir.array<f32, 1> to f32
  slangir.return
}

// -----

slangir.func @f(%p: !slangir.pointer<device, f32>, %i: si32) {
  // expected-error @+1 {{must give a scalar or a vector, without an index}}
  %0 = slangir.deref %p[%i : si32] : !slangir.pointer<device, f32> -> !slangir.ref<f32>
  slangir.return
}

// -----

slangir.func @helper() {
  // expected-error @+1 {{'discard' needs a fragment shader, but 'f' is a compute shader}}
  slangir.discard
  slangir.return
}
slangir.func @f() attributes {stage = #slangir.stage<compute>} {
  slangir.call @helper() : () -> ()
  slangir.return
}

// -----

slangir.func @f() attributes {stage = #slangir.stage<vertex>} {
  %x = slangir.constant 1.0 : f32
  // expected-error @+1 {{a derivative between pixels needs a fragment, compute, mesh or amplification shader}}
  %0 = slangir.intrinsic ddx(%x) : (f32) -> f32
  slangir.return
}

// -----

slangir.func @f(%i: si32, %x: f32) {
  // expected-error @+1 {{SPIR-V lacks this operation}}
  %0 = slangir.rem %i, %i : si32
  // expected-error @+1 {{SPIR-V has no 'saturate' for these arguments}}
  %1 = slangir.intrinsic saturate(%x) : (f32) -> f32
  // expected-error @+1 {{code in a target's own language cannot become SPIR-V}}
  %2 = slangir.target_code "$0 + 1"(%i) : (si32) -> si32
  slangir.return
}

// -----

slangir.func @f() {
  // expected-error @+1 {{SPIR-V cannot hold a value of type 'Tail' here}}
  %0 = slangir.constant zero : !slangir.struct<"Tail" {rest: !slangir.array<f32>}>
  slangir.return
}

// -----

slangir.func @f(%i: si32, %local: !slangir.ref<si32>) {
  // expected-error @+1 {{an atomic operation needs a buffer, a texture or 'groupshared' memory}}
  %0 = slangir.atomic add %local, %i : si32 in !slangir.ref<si32>
  slangir.return
}

// -----

slangir.func @f(%i: si16, %place: !slangir.ref<si16>) {
  // expected-error @+1 {{there are no atomic operations on 'int16_t'}}
  %0 = slangir.atomic add %place, %i : si16 in !slangir.ref<si16>
  slangir.return
}

// -----

slangir.global @sum "sum" workgroup : f32
slangir.func @f(%x: f32) {
  %sum = slangir.global_ref @sum workgroup : !slangir.ref<f32>
  // expected-error @+1 {{SPIR-V has no atomic 'compare_exchange' of floats}}
  %0 = slangir.atomic compare_exchange %sum, %x, %x : f32, f32 in !slangir.ref<f32>
  slangir.return
}

// -----

slangir.global @n "n" private : si32
// expected-error @+1 {{a thread count must be an integer or a specialization constant}}
slangir.func @f() attributes {stage = #slangir.stage<compute>, entry_point = #slangir.entry_point<numthreads = [#slangir.instance<@n>, 1, 1]>} {
  slangir.return
}
