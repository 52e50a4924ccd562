// 0.1.0 dropped `dzero` and `dadd` when it specialized a module again. Such IR
// opens whole, and is an error only where it needs one of them.
// RUN: shader-opt %s --split-input-file | FileCheck %s
// RUN: shader-opt %s --split-input-file --slangir-to-spirv --verify-diagnostics \
// RUN:   | FileCheck %s --check-prefix=SPIRV

// CHECK-COUNT-2: differentiable_type !Angle to f32 {add = @dadd, zero = @dzero}
// SPIRV-COUNT-2: spirv.Store

!Angle = !slangir.struct<"Angle" {radians: f32} {opaque_derivative}>
!Pair = !slangir.struct<"Pair" {p: !Angle, d: f32}>
slangir.differentiable_type !Angle to f32 {add = @dadd, zero = @dzero}

slangir.func @same(%angle: !Angle) -> !Angle attributes {
    differentiability = #slangir.differentiability<both>} {
  slangir.return %angle : !Angle
}
slangir.func @same.fwd(!Pair) -> !Pair attributes {
    derivative = #slangir.derivative<forward @same [true, true]>}

slangir.func @unneeded(%pairs: !slangir.buffer<structured read_write !Pair>) attributes {
    decorations = {numthreads = [1, 1, 1]}, stage = #slangir.stage<compute>,
    parameters = [#slangir.parameter<"pairs" in {uniform}>]} {
  %first = slangir.constant 0 : si32
  %ref = slangir.buffer_ref %pairs[%first : si32]
    : !slangir.buffer<structured read_write !Pair> -> !slangir.ref<!Pair>
  %pair = slangir.load %ref : !slangir.ref<!Pair>
  %result = slangir.call @same.fwd(%pair) : (!Pair) -> !Pair
  slangir.store %result, %ref : !slangir.ref<!Pair>
  slangir.return
}

// -----

!Angle = !slangir.struct<"Angle" {radians: f32} {opaque_derivative}>
!Pair = !slangir.struct<"Pair" {p: !Angle, d: f32}>
// expected-error @+1 {{the stored IR lacks 'dzero'; import the source again}}
slangir.differentiable_type !Angle to f32 {add = @dadd, zero = @dzero}

slangir.func @fixed() -> !Angle attributes {
    differentiability = #slangir.differentiability<both>} {
  %one = slangir.constant 1.0 : f32
  %angle = slangir.construct(%one) : (f32) -> !Angle
  slangir.return %angle : !Angle
}
slangir.func @fixed.fwd() -> !Pair attributes {
    derivative = #slangir.derivative<forward @fixed [true]>}

slangir.func @needed(%pairs: !slangir.buffer<structured read_write !Pair>) attributes {
    decorations = {numthreads = [1, 1, 1]}, stage = #slangir.stage<compute>,
    parameters = [#slangir.parameter<"pairs" in {uniform}>]} {
  %first = slangir.constant 0 : si32
  %ref = slangir.buffer_ref %pairs[%first : si32]
    : !slangir.buffer<structured read_write !Pair> -> !slangir.ref<!Pair>
  %result = slangir.call @fixed.fwd() : () -> !Pair
  slangir.store %result, %ref : !slangir.ref<!Pair>
  slangir.return
}
