// RUN: shader-opt %s --slangir-detach --verify-diagnostics

// expected-error @+1 {{slangir-detach must run before slangir-promote}}
slangir.func @f(%x: f32) attributes {
    value_form, differentiability = #slangir.differentiability<both>} {
  slangir.return
}
slangir.func @d(f32) attributes {
  value_form, derivative = #slangir.derivative<forward @f [false, false]>}
