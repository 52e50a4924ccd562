// RUN: shader-opt %s --slangir-differentiate --split-input-file --verify-diagnostics

// expected-error @+1 {{autodiff needs functions in value form}}
slangir.func @d(f32) attributes {derivative = #slangir.derivative<forward @f [false, false]>}

// -----

// expected-error @+1 {{the primal of this derivative is no function}}
slangir.func @d(f32) attributes {
  value_form, derivative = #slangir.derivative<forward @missing [false, false]>}

// -----

// expected-error @+1 {{@missing is no function}}
slangir.func @f(f32) attributes {value_form, forward_derivative = @missing}
slangir.func @d(f32) attributes {
  value_form, derivative = #slangir.derivative<forward @f [false, false]>}

// -----

// expected-error @+1 {{cannot differentiate 'f', which has no body}}
slangir.func @f(f32) attributes {value_form}
slangir.func @d(f32) attributes {
  value_form, derivative = #slangir.derivative<forward @f [false, false]>}

// -----

slangir.func @f(%x: f32) attributes {value_form} {
  slangir.return
}
// expected-error @+1 {{'d' does not have the signature of a derivative of 'f'}}
slangir.func @d(si32) attributes {
  value_form, derivative = #slangir.derivative<backward @f [true, false]>}

// -----

!Pair = !slangir.struct<"Pair" {p: f32, d: f32}>
slangir.func @f(%x: f32) -> f32 attributes {value_form} {
  // expected-error @+1 {{'WaveActiveSum' has no derivative}}
  %sum = slangir.intrinsic WaveActiveSum(%x) : (f32) -> f32
  slangir.return %sum : f32
}
slangir.func @d(!Pair) -> !Pair attributes {
  value_form, derivative = #slangir.derivative<forward @f [true, true]>}

// -----

!Pair = !slangir.struct<"Pair" {p: f32, d: f32}>
slangir.func @f(%x: f32) -> f32 attributes {value_form} {
  %variable = slangir.var : !slangir.ref<f32>
  // expected-error @+1 {{cannot differentiate through a variable whose address is taken}}
  slangir.store %x, %variable : !slangir.ref<f32>
  slangir.call @keep(%variable) : (!slangir.ref<f32>) -> ()
  slangir.return %x : f32
}
slangir.func @keep(!slangir.ref<f32>) attributes {
  value_form, differentiability = #slangir.differentiability<assumed>}
slangir.func @d(!Pair) -> !Pair attributes {
  value_form, derivative = #slangir.derivative<forward @f [true, true]>}

// -----

slangir.func @f(%x: f32) attributes {value_form} {
  // expected-error @+1 {{cannot differentiate 'd', which is defined by itself}}
  slangir.call @d(%x) : (f32) -> ()
  slangir.return
}
slangir.func @d(f32) attributes {
  value_form, derivative = #slangir.derivative<forward @f [false, false]>}
