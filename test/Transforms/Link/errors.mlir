// RUN: shader-opt %s --slangir-link --split-input-file --verify-diagnostics

// expected-error @+1 {{is a variant of no function}}
slangir.func @f() attributes {target = "spirv", variant_of = @missing}

// -----

slangir.func @f()
slangir.func @f.1() attributes {target = "spirv", variant_of = @f}
// expected-error @+1 {{'f' has more than one definition for spirv}}
slangir.func @f.2() attributes {source_name = "f", target = "spirv", variant_of = @f}
