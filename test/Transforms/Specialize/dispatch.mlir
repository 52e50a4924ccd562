// RUN: shader-opt %s --slangir-instantiate | FileCheck %s

!Shape = !slangir.existential<#slangir.instance<@IShape>>
!Disc = !slangir.struct<"Disc" {r: f32}>
!Box = !slangir.struct<"Box" {w: f32, h: f32}>
!m = !slangir.param<"m">
#m = #slangir.param<"m.IShape">
!Size = !slangir.assoc<#m, "Size">

slangir.interface @IShape ["Size", "size", "show"]
slangir.witness_table @Disc.IShape : !Disc is <@IShape> {
  Size = f32, size = #slangir.instance<@Disc.size>, show = #slangir.instance<@Disc.show>}
  attributes {dynamic, id = 7}
slangir.witness_table @Box.IShape : !Box is <@IShape> {
  Size = si32, size = #slangir.instance<@Box.size>, show = #slangir.instance<@Box.show>}
slangir.func @Disc.size(%this: !Disc) -> f32 { slangir.unreachable }
slangir.func @Box.size(%this: !Box) -> si32 { slangir.unreachable }
slangir.func @Disc.show(%size: f32) { slangir.return }
slangir.func @Box.show(%size: si32) { slangir.return }

// The code between two uses is not repeated, and a value of an associated type
// crosses it in a variable of each type. Box is found only after this is made.
// CHECK-LABEL: func @use(
// CHECK-DAG: %[[INT:.*]] = slangir.var : !slangir.ref<si32>
// CHECK-DAG: %[[FLOAT:.*]] = slangir.var : !slangir.ref<f32>
// CHECK: %[[TAG:.*]] = slangir.case_tag %arg0
// CHECK-NEXT: slangir.switch %[[TAG]]
// CHECK-NEXT: case [1]
// CHECK-NEXT: slangir.case_value 1, %arg0
// CHECK-NEXT: call @Disc.size
// CHECK-NEXT: slangir.store %{{.*}}, %[[FLOAT]]
// CHECK: default
// CHECK-NEXT: slangir.case_value 2, %arg0
// CHECK-NEXT: call @Box.size
// CHECK-NEXT: slangir.store %{{.*}}, %[[INT]]
// CHECK: slangir.discard
// CHECK-NOT: slangir.discard
// CHECK: slangir.load %[[FLOAT]]
// CHECK-NEXT: call @Disc.show
// CHECK: slangir.load %[[INT]]
// CHECK-NEXT: call @Box.show
slangir.func @use(%shape: !Shape) attributes {exported} {
  %m = slangir.open_existential %shape [#m] : !Shape to !m
  %size = slangir.lookup_witness #m, "size" : (!m) -> !Size
  %s = slangir.call_indirect %size(%m) : (!m) -> !Size
  slangir.discard
  %show = slangir.lookup_witness #m, "show" : (!Size) -> ()
  slangir.call_indirect %show(%s) : (!Size) -> ()
  slangir.return
}

// CHECK-LABEL: func @make(
// CHECK-NEXT: slangir.make_case 2, %arg0
slangir.func @make(%box: !Box) -> !Shape attributes {exported} {
  %shape = slangir.make_existential %box [#slangir.instance<@Box.IShape>] : !Box to !Shape
  slangir.return %shape : !Shape
}

// CHECK: existential_case {{.*}} holds !Disc {dynamic, id = 7
// CHECK: existential_case {{.*}} holds !Box{{$}}
