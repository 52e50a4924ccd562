// RUN: shader-opt %s --split-input-file --verify-diagnostics | shader-opt --split-input-file | FileCheck %s

// CHECK: !Vertex = !slangir.struct<"Vertex" {id: si32 <varying<semantic = "ID", interpolation = flat|sample>, no_diff>, m: f32 <layout<offset = 16, majorness = row>>} <kind = cbuffer, user_attributes = [<"Range" [1, "m"]>]>>
!Vertex = !slangir.struct<"Vertex" {
  id: si32 <no_diff, varying<interpolation = flat|sample, semantic = "ID">>,
  m: f32 <layout<offset = 16, majorness = row>>
} <kind = cbuffer, user_attributes = [<"Range" [1, "m"]>]>>

// CHECK: #slangir.decorations<binding<index = 3, set = 1, register_class = t, register_index = 0>, resource<coherent>>
slangir.global @vertex "vertex" uniform {decorations = #slangir.decorations<
  binding<index = 3, set = 1, register_class = t, register_index = 0>, resource<coherent>>} : !Vertex

// A number may be a generic parameter.
// CHECK: entry_point = #slangir.entry_point<numthreads = [#N, 8, 1], derivative_group = quad>
slangir.generic @main<#slangir.param<"N">> {
  slangir.func () attributes {
    stage = #slangir.stage<compute>,
    entry_point = #slangir.entry_point<numthreads = [#slangir.param<"N">, 8, 1], derivative_group = quad>}
}

// CHECK: requirements = [<["hlsl", "sm_6_6"], ["spirv"]>]
slangir.func @f() attributes {decorations = #slangir.function_decorations<requirements = [<["hlsl", "sm_6_6"], ["spirv"]>]>}

// -----
// expected-error @+1 {{unknown member 'bindng'}}
#a = #slangir.decorations<bindng<index = 3>>

// -----
// expected-error @+1 {{expected a compile-time integer, but got "many"}}
#a = #slangir.entry_point<numthreads = ["many", 1, 1]>

// -----
// expected-error @+1 {{'set' is given twice}}
#a = #slangir.binding<set = 1, set = 2>

// -----
// expected-error @+1 {{has only default values; leave it out}}
#a = #slangir.layout<majorness = default>

// -----
// expected-error @+1 {{'numthreads' needs three sizes}}
#a = #slangir.entry_point<numthreads = [8, 8]>

// -----
// expected-error @+1 {{a register needs an index}}
#a = #slangir.decorations<binding<register_class = t>>

// -----
// expected-error @+1 {{a register or a space cannot be negative}}
#a = #slangir.binding<register_space = -1>

// -----
// expected-error @+1 {{a built-in variable has no location}}
#a = #slangir.varying<builtin = "Position", location = 0>

// -----
// expected-error @+1 {{a per-vertex input is not interpolated}}
#a = #slangir.varying<per_vertex, interpolation = centroid>

// -----
// expected-error @+1 {{a stride cannot be negative}}
#a = #slangir.layout<array_strides = [4, -4]>

// -----
// expected-error @+1 {{expected capability names, but got [1]}}
#a = #slangir.require<[1]>

// -----
// expected-error @+1 {{expected vertex, fragment, compute, geometry}}
#a = #slangir.stage<dispatch>

// -----
// expected-error @+1 {{has execution modes, but no stage}}
slangir.func @f() attributes {entry_point = #slangir.entry_point<wave_size = 32>}

// -----
// expected-error @+1 {{describes a workgroup, but is a vertex shader}}
slangir.func @f() attributes {stage = #slangir.stage<vertex>, entry_point = #slangir.entry_point<numthreads = [1, 1, 1]>}

// -----
// expected-error @+1 {{attribute 'entry_point' failed to satisfy constraint}}
slangir.func @f() attributes {entry_point = {numthreads = "many"}}
