// RUN: shader-opt %s --split-input-file --verify-diagnostics

// expected-error @+1 {{expected the type of a value, but got 'tensor<2xf32>'}}
slangir.func @f(!slangir.vector<tensor<2xf32>, 2>)

// -----

// expected-error @+1 {{expected a size, but got "two"}}
slangir.func @f(!slangir.matrix<f32, "two", 2>)

// -----

// expected-error @+1 {{expected the type of a value}}
slangir.func @f(!slangir.array<!slangir.ref<f32>, 2>)

// -----

// expected-error @+1 {{expected the type of a value, but got 'i32'}}
slangir.func @f(!slangir.struct<"S" {x: i32}>)

// -----

// expected-error @+1 {{expected the type of a value}}
slangir.func @f(!slangir.pack<f80>)

// -----

// expected-error @+1 {{expected the type of a value}}
slangir.func @f(!slangir.ref<!slangir.ref<f32>>)

// -----

// expected-error @+1 {{expected the type of a value}}
slangir.func @f(!slangir.buffer<structured read index>)

// -----

// expected-error @+1 {{expected the type of a value}}
slangir.func @f(!slangir.texture<dim1d read none>)

// -----

// expected-error @+1 {{expected a compile-time integer}}
#sum = #slangir.poly<2 * f32>

// -----

// expected-error @+1 {{must take values or references, and give values}}
slangir.func @f() -> !slangir.ref<f32>

// -----

// expected-error @+1 {{whose size is negative}}
slangir.global @g "g" uniform : !slangir.struct<"S" {x: !slangir.vector<f32, -2>}>

// -----

// expected-error @+1 {{mentions '!slangir.param<"T">', which nothing binds}}
slangir.func @f() {
  %0 = slangir.var : !slangir.ref<!slangir.param<"T">>
  slangir.return
}

// -----

// expected-error @+1 {{expected a use of 0, 1 or 2, but got 3}}
slangir.func @f(!slangir.cooperative_matrix<f16, 16, 16, 3>)
