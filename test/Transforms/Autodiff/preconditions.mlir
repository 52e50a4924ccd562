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
