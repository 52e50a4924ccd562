// RUN: shader-opt %s --split-input-file --verify-diagnostics | FileCheck %s

// CHECK: slangir.phase = #slangir.phase<specialized>, slangir.target = #slangir.target<glsl>
module attributes {slangir.phase = #slangir.phase<specialized>, slangir.target = #slangir.target<glsl>} {}

// -----

// CHECK: #slangir.target<hlsl, shader_model = 606>
module attributes {slangir.target = #slangir.target<hlsl, shader_model = 606>} {}

// -----

// expected-error @+1 {{unknown target 'metal'}}
module attributes {slangir.target = #slangir.target<metal>} {}

// -----

// expected-error @+1 {{"slangir.target" must be a #slangir.target}}
module attributes {slangir.target = "hlsl"} {}

// -----

// expected-error @+1 {{"slangir.phase" must be a #slangir.phase}}
module attributes {slangir.phase = 1} {}
