// RUN: shader-opt %s | shader-opt | FileCheck %s
// RUN: shader-opt %s --mlir-print-op-generic | shader-opt | FileCheck %s
// RUN: shader-opt %s | not grep "[^ ]  "

// CHECK-DAG: #N = #slangir.param<"N">
// CHECK-DAG: !T = !slangir.param<"T">
// CHECK-DAG: !float3v = !slangir.vector<f32, 3>
// CHECK-DAG: !Ray = !slangir.struct<"Ray"<f32, 2> {origin: !float3v <derivative_member = "origin">, id: si32}>
#N = #slangir.param<"N">
#w = #slangir.param<"T.IShape">
!T = !slangir.param<"T">
!v = !slangir.vector<f32, 3>
!Ray = !slangir.struct<"Ray"<f32, 2> {origin: !v <derivative_member = "origin">, id: si32}>
!Rays = !slangir.array<!Ray, 4>
!Shape = !slangir.existential<#slangir.instance<@IShape>>
!Buffer = !slangir.buffer<structured read_write f32>

// CHECK: slangir.interface @IShape ["area"]
slangir.interface @IShape ["area"]

// CHECK: slangir.witness_table @Ray.IShape : !Ray is <@IShape> {area = #slangir.instance<@area>} attributes {dynamic}
slangir.witness_table @Ray.IShape : !Ray is <@IShape> {area = #slangir.instance<@area>} attributes {dynamic}

// CHECK: slangir.func @area(!Ray) -> f32 attributes {parameters = [#slangir.parameter<"this" in no_diff>]}
slangir.func @area(!Ray) -> f32 attributes {parameters = [#slangir.parameter<"this" in no_diff>]}

// Both spellings of the size are one polynomial.
// CHECK: slangir.generic @total<!T, #N, #T_IShape> {
// CHECK:   slangir.func (%{{.*}}: !T, %{{.*}}: !slangir.array<f32, #slangir.poly<2 * #N + 1>>) -> !slangir.array<f32, #slangir.poly<2 * #N + 1>>
// CHECK:     slangir.differentiable_type_annotation !T, #slangir.lookup<#T_IShape, "IDifferentiable">
// CHECK:     slangir.lookup_witness #T_IShape, "area" : (!T) -> f32
// CHECK:     slangir.generic_value(#N) : si32
slangir.generic @total<!T, #N, #w> {
  slangir.func (%shape: !T, %a: !slangir.array<f32, #slangir.poly<#N + 1 + #N>>)
      -> !slangir.array<f32, #slangir.poly<2 * #N + 1>> {
    slangir.differentiable_type_annotation !T, #slangir.lookup<#w, "IDifferentiable">
    %area = slangir.lookup_witness #w, "area" : (!T) -> f32
    %x = slangir.call_indirect %area(%shape) : (!T) -> f32
    %n = slangir.generic_value(#N) : si32
    slangir.return %a : !slangir.array<f32, #slangir.poly<1 + #N * 2>>
  }
}

// CHECK-LABEL: slangir.func @constants
// CHECK-NEXT: slangir.constant 0.100000001 : f32
// CHECK-NEXT: slangir.constant -3 : si8
// CHECK-NEXT: slangir.constant 4294967295 : ui32
// CHECK-NEXT: slangir.constant true : i1
// CHECK-NEXT: slangir.constant [1.0, neg_inf, -2.5] : !slangir.vector<f64, 3>
// CHECK-NEXT: slangir.constant zero : !float3v
// CHECK-NEXT: slangir.constant undef : !Ray
// CHECK-NEXT: slangir.constant [nan, 0xFFC00001, 2.5{{.*}}E+20] : !float3v
slangir.func @constants() {
  %0 = slangir.constant 0.1 : f32
  %1 = slangir.constant -3 : si8
  %2 = slangir.constant 4294967295 : ui32
  %3 = slangir.constant true : i1
  %4 = slangir.constant [1.0, neg_inf, -2.5] : !slangir.vector<f64, 3>
  %5 = slangir.constant [0.0, 0.0, 0.0] : !v
  %6 = slangir.constant undef : !Ray
  %7 = slangir.constant [0x7FC00000, 0xFFC00001, 2.5e20] : !v
  slangir.return
}

// CHECK-LABEL: slangir.func @control
// CHECK:      slangir.loop (%[[I:.*]] = %{{.*}} : si32) -> si32 attributes {max_iters = 8 : i64} {
// CHECK-NEXT:   slangir.compare lt %[[I]], %{{.*}} : si32 -> i1
// CHECK-NEXT:   slangir.if %{{.*}} {
// CHECK-NEXT:     slangir.break %[[I]] : si32
// CHECK-NEXT:   }
// CHECK-NEXT:   slangir.switch %[[I]] : si32 -> si32
// CHECK-NEXT:   case [1, 2] {
// CHECK:        default {
slangir.func @control(%n: si32) -> si32 {
  %last = slangir.loop (%i = %n : si32) -> si32 attributes {max_iters = 8} {
    %done = slangir.compare lt %i, %n : si32 -> i1
    slangir.if %done {
      slangir.break %i : si32
    }
    %next = slangir.switch %i : si32 -> si32
    case [1, 2] {
      slangir.return %i : si32
    }
    default {
      slangir.yield %n : si32
    }
    slangir.continue %next : si32
  }
  slangir.return %last : si32
}

// CHECK: slangir.global @sums "sums" uniform : !slangir.buffer<structured read_write f32>
slangir.global @sums "sums" uniform : !Buffer

// CHECK-LABEL: slangir.func @memory
// CHECK: slangir.extract %{{.*}}[%{{.*}} : ui32, 0, 2] : !slangir.array<!Ray, 4> -> f32
// CHECK: slangir.intrinsic sin(%{{.*}}) : (f32) -> f32
// CHECK: slangir.atomic add %{{.*}}, %{{.*}} : f32 in !slangir.ref<f32>
slangir.func @memory(%rays: !Rays, %i: ui32) {
  %z = slangir.extract %rays[%i : ui32, 0, 2] : !Rays -> f32
  %sine = slangir.intrinsic sin(%z) : (f32) -> f32
  %global = slangir.global_ref @sums uniform : !slangir.ref<!Buffer>
  %buffer = slangir.load %global : !slangir.ref<!Buffer>
  %sum = slangir.buffer_ref %buffer[%i : ui32] : !Buffer -> !slangir.ref<f32>
  %old = slangir.atomic add %sum, %sine : f32 in !slangir.ref<f32>
  %local = slangir.var : !slangir.ref<!Rays>
  %place = slangir.access %local[1, 0, 0] : !slangir.ref<!Rays> -> !slangir.ref<f32>
  slangir.store %old, %place : !slangir.ref<f32>
  slangir.return
}

// CHECK-LABEL: slangir.func @functionValues
// CHECK: slangir.specialize @area : (!Ray) -> f32
// CHECK: slangir.backward_differentiate %{{.*}} [false, true] : ((!Ray) -> f32) to (!Ray, f32) -> ()
// CHECK: slangir.make_existential %{{.*}} [#slangir.instance<@Ray.IShape>]
// CHECK: slangir.open_existential %{{.*}} [#T_IShape]
slangir.func @functionValues(%ray: !Ray) {
  %area = slangir.specialize @area : (!Ray) -> f32
  %back = slangir.backward_differentiate %area [false, true] : ((!Ray) -> f32) to (!Ray, f32) -> ()
  %shape = slangir.make_existential %ray [#slangir.instance<@Ray.IShape>] : !Ray to !Shape
  %opened = slangir.open_existential %shape [#w] : !Shape to !T
  slangir.return
}

// CHECK: slangir.func @annotated(f32 {user.unit = "m"}) -> (f32 {user.unit = "s"}){{$}}
slangir.func @annotated(f32 {user.unit = "m"}) -> (f32 {user.unit = "s"})

// CHECK: slangir.func @cooperative(!slangir.cooperative_matrix<f16, 16, 8, 1>)
slangir.func @cooperative(!slangir.cooperative_matrix<f16, 16, 8, 1>)
