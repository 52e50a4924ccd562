// RUN: shader-opt %s --slangir-lower-existentials | FileCheck %s --implicit-check-not=existential

!Shape = !slangir.existential<#slangir.instance<@IShape>>
!Disc = !slangir.struct<"Disc" {r: f32, sides: si32}>
!Box = !slangir.struct<"Box" {w: f32, h: f32}>
!Shapes = !slangir.buffer<structured read_write !Shape>
!Tangent = !slangir.assoc<#slangir.apply<"differentiable"<!Shape>>, "Differential">

// The two cases share their first float.
// CHECK-DAG: !IShape = !slangir.struct<"IShape" {tag: ui32, slot0: f32 <derivative_member = "slot0">, slot1: si32, slot2: f32 <derivative_member = "slot2">} <kind = tagged_union>>
// CHECK-DAG: !IShape_Differential = !slangir.struct<"IShape.Differential" {slot0: f32 {{.*}}, slot2: f32 {{[^,]*}}>
// CHECK-DAG: !IShape_Stored = !slangir.struct<"IShape.Stored" {typeInfo: !uint2v, id: !uint2v, payload: ![[PAYLOAD:AnyValue12.*]]}>
slangir.interface @IShape [] {any_value_size = 12}
slangir.existential_case !Shape holds !Disc {dynamic, id = 7}
slangir.existential_case !Shape holds !Box

// CHECK: differentiable_type !IShape to !IShape_Differential
slangir.differentiable_type !Shape to !Tangent

// CHECK-LABEL: func @make(
// CHECK-DAG: %[[W:.*]] = slangir.extract %arg0[0]
// CHECK-DAG: %[[H:.*]] = slangir.extract %arg0[1]
// CHECK-DAG: %[[TAG:.*]] = slangir.constant 2 : ui32
// CHECK-DAG: %[[ZERO:.*]] = slangir.constant 0 : si32
// CHECK: slangir.construct(%[[TAG]], %[[W]], %[[ZERO]], %[[H]])
slangir.func @make(%box: !Box) -> !Shape {
  %shape = slangir.make_case 2, %box : !Box to !Shape
  slangir.return %shape : !Shape
}

// CHECK-LABEL: func @open(
// CHECK-NEXT: slangir.extract %arg0[0]
// CHECK-NEXT: %[[W:.*]] = slangir.extract %arg0[1]
// CHECK-NEXT: %[[H:.*]] = slangir.extract %arg0[3]
// CHECK-NEXT: slangir.construct(%[[W]], %[[H]])
slangir.func @open(%shape: !Shape) -> !Box {
  %tag = slangir.case_tag %shape : !Shape
  %box = slangir.case_value 2, %shape : !Shape to !Box
  slangir.return %box : !Box
}

// CHECK-LABEL: func @add(
// CHECK-COUNT-2: slangir.add {{.*}} : f32
slangir.func @add(%a: !Tangent, %b: !Tangent) -> !Tangent {
  %sum = slangir.add %a, %b : !Tangent
  slangir.return %sum : !Tangent
}

slangir.func @mutate(%shape: !slangir.ref<!Shape>) {
  slangir.return
}

// CHECK-LABEL: func @memory(
// CHECK: %[[PLACE:.*]] = slangir.buffer_ref {{.*}} -> !slangir.ref<!IShape_Stored>
// CHECK: %[[COPY:.*]] = slangir.var : !slangir.ref<!IShape>
// CHECK: call @unpack_IShape
// CHECK: call @mutate(%[[COPY]])
// CHECK: %[[PACKED:.*]] = slangir.call @pack_IShape
// CHECK: slangir.store %[[PACKED]], %[[PLACE]]
slangir.func @memory(%shapes: !Shapes, %i: ui32) {
  %place = slangir.buffer_ref %shapes[%i : ui32] : !Shapes -> !slangir.ref<!Shape>
  slangir.call @mutate(%place) : (!slangir.ref<!Shape>) -> ()
  slangir.return
}

// CHECK-LABEL: func @unpack_IShape(
// CHECK: case [7]
// CHECK: slangir.bitcast {{.*}} : ![[PAYLOAD]] to !Disc
// CHECK-LABEL: func @pack_IShape(
// CHECK: default
// CHECK: slangir.constant 0 : ui32
// CHECK: slangir.bitcast {{.*}} : !Box to ![[PAYLOAD]]
