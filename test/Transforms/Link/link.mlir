// RUN: shader-opt %s --slangir-link=target=hlsl | FileCheck %s --check-prefixes=CHECK,HLSL --implicit-check-not=target
// RUN: shader-opt %s --slangir-link=target=glsl | FileCheck %s --check-prefixes=CHECK,GLSL --implicit-check-not=target

// HLSL: slangir.target = #slangir.target<hlsl>
// GLSL: slangir.target = #slangir.target<glsl>

// A variant takes the function's name and its differentiability.
// CHECK-LABEL: func @pick()
// CHECK-SAME: differentiability
// HLSL-NEXT: constant 2.0
// GLSL-NEXT: constant 1.0
// CHECK-NOT: @pick.
slangir.func @pick() -> f32 attributes {differentiability = #slangir.differentiability<both>} {
  %one = slangir.constant 1.0 : f32
  slangir.return %one : f32
}
slangir.func @pick.hlsl() -> f32 attributes {target = "hlsl", variant_of = @pick} {
  %two = slangir.constant 2.0 : f32
  slangir.return %two : f32
}
slangir.func @pick.metal() -> f32 attributes {target = "metal", variant_of = @pick} {
  %three = slangir.constant 3.0 : f32
  slangir.return %three : f32
}

// A case that returns takes the code after it along.
// CHECK-LABEL: func @cases(
// HLSL-NEXT: slangir.return %arg0
// HLSL-NEXT: }
// GLSL-NEXT: slangir.discard
// GLSL-NEXT: slangir.neg
slangir.func @cases(%x: f32) -> f32 {
  slangir.target_switch ["default", "hlsl"] {
    slangir.discard
    slangir.yield
  }, {
    slangir.return %x : f32
  }
  %y = slangir.neg %x : f32
  slangir.return %y : f32
}

// CHECK-LABEL: func @only_hlsl(
// HLSL-NEXT: slangir.discard
// GLSL-NEXT: %[[NEVER:.*]] = slangir.constant false
// GLSL-NEXT: static_assert %[[NEVER]], "this code has no case for glsl"
slangir.func @only_hlsl() {
  slangir.target_switch ["hlsl"] {
    slangir.discard
    slangir.yield
  }
  slangir.return
}
