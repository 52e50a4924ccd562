// RUN: shader-opt %s --slangir-narrow-dispatch --slangir-check-recursion | FileCheck %s

!Any = !slangir.existential<#slangir.instance<@I>>

slangir.existential_case !Any holds f32
slangir.existential_case !Any holds si32

slangir.func @makeInner() -> !Any {
  %i = slangir.constant 1 : si32
  %any = slangir.make_case 2, %i : si32 to !Any
  slangir.return %any : !Any
}

// CHECK-LABEL: func @outer
// CHECK: call @[[NARROW:dispatch_[0-9]+]](
slangir.func @outer() {
  %inner = slangir.call @makeInner() : () -> !Any
  slangir.call @dispatch(%inner) : (!Any) -> ()
  slangir.return
}

// CHECK: func @[[NARROW]](
// CHECK: case [1] {
// CHECK-NEXT: slangir.yield
// CHECK: slangir.discard

// CHECK: func @dispatch(
// CHECK: case [1] {
// CHECK-NEXT: call @outer
slangir.func @dispatch(%any: !Any) {
  %tag = slangir.case_tag %any : !Any
  slangir.switch %tag : ui32
  case [1] {
    slangir.call @outer() : () -> ()
    slangir.yield
  }
  default {
    slangir.discard
    slangir.yield
  }
  slangir.return
}
