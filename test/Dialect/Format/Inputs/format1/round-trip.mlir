!T = !slangir.param<"T">
!float3v = !slangir.vector<f32, 3>
#N = #slangir.param<"N">
#T_IShape = #slangir.param<"T.IShape">
!Ray = !slangir.struct<"Ray"<f32, 2> {origin: !float3v {derivative_member = "origin"}, id: si32}>
module {
  slangir.interface @IShape ["area"]
  slangir.witness_table @Ray.IShape : !Ray is <@IShape> {area = #slangir.instance<@area>} attributes {dynamic}
  slangir.func @area(!Ray) -> f32 attributes {parameters = [#slangir.parameter<"this" in no_diff>]}
  slangir.generic @total<!T, #N, #T_IShape> {
    slangir.func (%arg0: !T, %arg1: !slangir.array<f32, #slangir.poly<2 * #N + 1>>) -> !slangir.array<f32, #slangir.poly<2 * #N + 1>> {
      slangir.differentiable_type_annotation !T, #slangir.lookup<#T_IShape, "IDifferentiable">
      %0 = slangir.lookup_witness #T_IShape, "area" : (!T) -> f32
      %1 = slangir.call_indirect %0(%arg0) : (!T) -> f32
      %2 = slangir.generic_value(#N) : si32
      slangir.return %arg1 : !slangir.array<f32, #slangir.poly<2 * #N + 1>>
    }
  }
  slangir.func @constants() {
    %0 = slangir.constant 0.100000001 : f32
    %1 = slangir.constant -3 : si8
    %2 = slangir.constant 4294967295 : ui32
    %3 = slangir.constant true : i1
    %4 = slangir.constant [1.0, neg_inf, -2.5] : !slangir.vector<f64, 3>
    %5 = slangir.constant zero : !float3v
    %6 = slangir.constant undef : !Ray
    %7 = slangir.constant [nan, 0xFFC00001, 2.50000005E+20] : !float3v
    slangir.return
  }
  slangir.func @control(%arg0: si32) -> si32 {
    %0 = slangir.loop (%arg1 = %arg0 : si32) -> si32 attributes {max_iters = 8 : i64} {
      %1 = slangir.compare lt %arg1, %arg0 : si32 -> i1
      slangir.if %1 {
        slangir.break %arg1 : si32
      }
      %2 = slangir.switch %arg1 : si32 -> si32
      case [1, 2] {
        slangir.return %arg1 : si32
      }
      default {
        slangir.yield %arg0 : si32
      }
      slangir.continue %2 : si32
    }
    slangir.return %0 : si32
  }
  slangir.global @sums "sums" uniform : !slangir.buffer<structured read_write f32>
  slangir.func @memory(%arg0: !slangir.array<!Ray, 4>, %arg1: ui32) {
    %0 = slangir.extract %arg0[%arg1 : ui32, 0, 2] : !slangir.array<!Ray, 4> -> f32
    %1 = slangir.intrinsic sin(%0) : (f32) -> f32
    %2 = slangir.global_ref @sums uniform : !slangir.ref<!slangir.buffer<structured read_write f32>>
    %3 = slangir.load %2 : !slangir.ref<!slangir.buffer<structured read_write f32>>
    %4 = slangir.buffer_ref %3[%arg1 : ui32] : !slangir.buffer<structured read_write f32> -> !slangir.ref<f32>
    %5 = slangir.atomic add %4, %1 : f32 in !slangir.ref<f32>
    %6 = slangir.var : !slangir.ref<!slangir.array<!Ray, 4>>
    %7 = slangir.access %6[1, 0, 0] : !slangir.ref<!slangir.array<!Ray, 4>> -> !slangir.ref<f32>
    slangir.store %5, %7 : !slangir.ref<f32>
    slangir.return
  }
  slangir.func @functionValues(%arg0: !Ray) {
    %0 = slangir.specialize @area : (!Ray) -> f32
    %1 = slangir.backward_differentiate %0 [false, true] : ((!Ray) -> f32) to (!Ray, f32) -> ()
    %2 = slangir.make_existential %arg0 [#slangir.instance<@Ray.IShape>] : !Ray to !slangir.existential<#slangir.instance<@IShape>>
    %3 = slangir.open_existential %2 [#T_IShape] : !slangir.existential<#slangir.instance<@IShape>> to !T
    slangir.return
  }
  slangir.func @annotated(f32 {user.unit = "m"}) -> (f32 {user.unit = "s"})
}

