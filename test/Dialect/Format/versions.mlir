// RUN: shader-opt %s --split-input-file --verify-diagnostics | FileCheck %s

// IR without a version is upgraded, and today's syntax in it is left alone.
// CHECK: module attributes {slangir.version = 2 : i32}
// CHECK: @old "old" uniform {decorations = #slangir.decorations<binding<index = 3>>}
// CHECK: @new "new" uniform {decorations = #slangir.decorations<binding<index = 4>>}
slangir.global @old "old" uniform {decorations = {binding = 3}} : f32
slangir.global @new "new" uniform {decorations = #slangir.decorations<binding<index = 4>>} : f32

// -----
// expected-error @+1 {{unknown decoration "bindng"}}
slangir.global @g "g" uniform {decorations = {bindng = 3}} : f32

// -----
// expected-error @+1 {{the decoration 'numthreads' cannot be "many"}}
slangir.func @f() attributes {decorations = {numthreads = "many"}}

// -----
// expected-error @+1 {{the decoration 'offset' cannot be unit}}
!S = !slangir.struct<"S" {x: f32 {offset}}>

// -----
module attributes {slangir.version = 2} {
  // expected-error @+1 {{has a dictionary of decorations, which only format 1 allows}}
  slangir.global @g "g" uniform {decorations = {binding = 3}} : f32
}

// -----
module attributes {slangir.version = 2} {
  // expected-error @+1 {{names @dzero, which is no function}}
  slangir.differentiable_type !slangir.struct<"S" {x: f32}> to f32 {zero = @dzero}
}

// -----
// expected-error @+1 {{'slangir.version' must be a positive integer}}
module attributes {slangir.version = "two"} {}
