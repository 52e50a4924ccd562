// RUN: shader-opt %s --slangir-checkpoint --split-input-file --verify-diagnostics | FileCheck %s

// A costly residual leaves its branch as a result; a cheap one is computed again.
// CHECK-LABEL: @branch
// CHECK:       %[[KEPT:.*]] = slangir.if %arg2 -> f32 {
// CHECK:         %[[POWER:.*]] = slangir.intrinsic pow
// CHECK:         slangir.yield %[[POWER]]
// CHECK:       slangir.if %arg2 -> f32 {
// CHECK-NEXT:    %[[TWICE:.*]] = slangir.add %arg0, %arg0
// CHECK-NEXT:    slangir.mul %[[TWICE]], %[[KEPT]]
slangir.func @branch(%x: f32, %d: f32, %isTaken: i1) -> f32 attributes {value_form} {
  slangir.if %isTaken {
    %twice = slangir.add %x, %x : f32
    %power = slangir.intrinsic pow(%x, %x) : (f32, f32) -> f32
    slangir.save 0, %twice, %power : f32, f32
    slangir.yield
  } else {
    slangir.save 1
    slangir.yield
  }
  slangir.reverse_sweep
  %result = slangir.if %isTaken -> f32 {
    %saved:2 = slangir.restore 0 : f32, f32
    %product = slangir.mul %saved#0, %saved#1 : f32
    slangir.yield %product : f32
  } else {
    slangir.restore 1
    slangir.yield %d : f32
  }
  slangir.return %result : f32
}

// -----

slangir.func @unsaved() attributes {value_form} {
  slangir.reverse_sweep
  // expected-error @+1 {{does not reverse the block of a 'slangir.save'}}
  slangir.restore 0
  slangir.return
}

// -----

slangir.func @unrestored() attributes {value_form} {
  slangir.save 0
  // expected-error @+1 {{must be its function's only one, and have a 'slangir.restore' for each}}
  slangir.reverse_sweep
  slangir.return
}

// -----

slangir.func @repeated() attributes {value_form} {
  slangir.save 0
  // expected-error @+1 {{repeats the number of another}}
  slangir.save 0
  slangir.reverse_sweep
  slangir.return
}

// -----

slangir.func @twice(%isTaken: i1) attributes {value_form} {
  slangir.if %isTaken {
    slangir.save 0
    slangir.yield
  } else {
    slangir.yield
  }
  slangir.reverse_sweep
  slangir.if %isTaken {
    slangir.restore 0
    slangir.yield
  } else {
    // expected-error @+1 {{is not nested as its 'slangir.save' is}}
    slangir.restore 0
    slangir.yield
  }
  slangir.return
}
