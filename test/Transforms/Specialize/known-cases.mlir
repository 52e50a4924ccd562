// RUN: shader-opt %s --slangir-instantiate | FileCheck %s --implicit-check-not=slangir.switch

!Any = !slangir.existential<#slangir.instance<@I>>
!m = !slangir.param<"m">

slangir.interface @I []

// Each caller gets a version for the type that it passes.
// CHECK: func @negate.1(%[[X:.*]]: f32)
// CHECK-NEXT: slangir.neg %[[X]] : f32
// CHECK: func @negate.2(%[[I:.*]]: si32)
// CHECK-NEXT: slangir.neg %[[I]] : si32
slangir.func @negate(%any: !Any) {
  %m = slangir.open_existential %any [#slangir.param<"w">] : !Any to !m
  %n = slangir.neg %m : !m
  slangir.return
}

// CHECK: func @main(
// CHECK-NEXT: call @negate.1(%arg0)
// CHECK: call @negate.2(%arg1)
// CHECK-NEXT: slangir.make_case 1, %arg1
slangir.func @main(%x: f32, %i: si32) -> !Any attributes {exported} {
  %a = slangir.make_existential %x [unit] : f32 to !Any
  slangir.call @negate(%a) : (!Any) -> ()

  %var = slangir.var : !slangir.ref<!Any>
  %b = slangir.make_existential %i [unit] : si32 to !Any
  slangir.store %b, %var : !slangir.ref<!Any>
  %c = slangir.load %var : !slangir.ref<!Any>
  slangir.call @negate(%c) : (!Any) -> ()
  slangir.return %c : !Any
}

// Only the value that is returned needs a tag.
// CHECK-NOT: holds f32
// CHECK: existential_case {{.*}} holds si32
// CHECK-NOT: holds f32
