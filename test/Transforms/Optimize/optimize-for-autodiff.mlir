// RUN: shader-opt %s --slangir-optimize=for-autodiff | FileCheck %s

// CHECK-LABEL: func @rule(
slangir.func @rule(%x: f32) {
  slangir.return
}

slangir.func @custom(%x: f32) -> f32 attributes {backward_derivative = #slangir.instance<@rule>} {
  slangir.return %x : f32
}

slangir.func @plain(%x: f32) -> f32 {
  %y = slangir.detach %x : f32
  slangir.return %y : f32
}

// CHECK-LABEL: func @primal(
// CHECK-NEXT: %[[Y:[^ ,:)]+]] = slangir.call @custom(%arg0)
// CHECK-NEXT: slangir.detach %[[Y]]
slangir.func @primal(%x: f32) -> f32 {
  %y = slangir.call @custom(%x) : (f32) -> f32
  %z = slangir.call @plain(%y) : (f32) -> f32
  slangir.return %z : f32
}

slangir.func @derivative(f32) -> f32 attributes {exported,
    derivative = #slangir.derivative<forward @primal [true, true]>}
