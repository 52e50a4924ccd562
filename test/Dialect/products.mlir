// RUN: shader-opt %s --split-input-file --verify-diagnostics | FileCheck %s

!floats = !slangir.buffer<structured read_write f32>
!matrix = !slangir.ref<!slangir.array<!slangir.array<f32, 2>, 1>>
!bias = !slangir.ref<!slangir.array<!slangir.array<f32, 1>, 1>>

// CHECK: slangir.matrix_product %{{.*}}(%{{.*}}, %{{.*}}) bias %{{.*}} {rounded}
// CHECK: slangir.add_outer_product %{{.*}}(%{{.*}}) (%{{.*}}, %{{.*}}) if %{{.*}} {skips_zeros}
slangir.func @valid(%b: !floats, %i: ui32, %x: f16, %c: i1) {
  %m = slangir.matrix_ref %b[%i, %i, %i] : !floats -> !matrix
  %r = slangir.matrix_ref %b[%i, %i, %i] : !floats -> !bias
  %y = slangir.matrix_product %m(%x, %x) bias %r {rounded} : (!matrix, f16, f16, !bias) -> f32
  slangir.add_outer_product %m(%y) (%y, %y) if %c {skips_zeros} : !matrix, f32, f32, f32, i1
  slangir.return
}

// -----

!floats = !slangir.buffer<structured read f32>

slangir.func @flat(%b: !floats, %i: ui32) {
  // expected-error @+1 {{must refer to an array of arrays of f16 or f32}}
  %m = slangir.matrix_ref %b[%i, %i, %i] : !floats -> !slangir.ref<!slangir.array<f32, 2>>
  slangir.return
}

// -----

!floats = !slangir.buffer<structured read f32>
!matrix = !slangir.ref<!slangir.array<!slangir.array<f32, 2>, 1>>

slangir.func @shape(%b: !floats, %i: ui32, %x: f32) {
  %m = slangir.matrix_ref %b[%i, %i, %i] : !floats -> !matrix
  // expected-error @+1 {{needs a matrix_ref of 2 by 1}}
  slangir.add_outer_product %m(%x, %x) (%x) : !matrix, f32, f32, f32
  slangir.return
}

// -----

!floats = !slangir.buffer<structured read f32>
!matrix = !slangir.ref<!slangir.array<!slangir.array<f32, 2>, 1>>

slangir.func @mixed(%b: !floats, %i: ui32, %x: f32, %h: f16) {
  %m = slangir.matrix_ref %b[%i, %i, %i] : !floats -> !matrix
  // expected-error @+1 {{needs numbers of one type on each side}}
  %y = slangir.matrix_product %m(%x, %h) : (!matrix, f32, f16) -> f32
  slangir.return
}

// -----

!floats = !slangir.buffer<structured read f32>
!matrix = !slangir.ref<!slangir.array<!slangir.array<f32, 1>, 1>>

slangir.func @bias(%b: !floats, %i: ui32, %x: f32) {
  %m = slangir.matrix_ref %b[%i, %i, %i] : !floats -> !matrix
  // expected-error @+1 {{takes a bias only with factors of f16}}
  %y = slangir.matrix_product %m(%x) bias %m : (!matrix, f32, !matrix) -> f32
  slangir.return
}
