// Attributes, modifiers and semantics become decorations.
// RUN: shader-translate --import-slang %s | shader-opt --mlir-print-local-scope | FileCheck %s

// CHECK: @lights {{.*}} uniform {decorations = #slangir.decorations<binding<index = 3, set = 1, register_class = t, register_index = 4, register_space = 2>>}
[[vk::binding(3, 1)]] StructuredBuffer<float4> lights : register(t4, space2);

// CHECK: @Frame {{.*}}struct<"Frame" {view: !slangir.matrix<f32, 4, 4> <layout<offset = 0, majorness = row>>, time: f32 <layout<offset = 68>>} <kind = cbuffer>>
cbuffer Frame {
  row_major float4x4 view : packoffset(c0);
  float time : packoffset(c4.y);
}

// CHECK: @width {{.*}} specialization_constant {decorations = #slangir.decorations<binding<constant_id = 7>>, value = 8 : si32}
[vk::constant_id(7)] const int width = 8;

// CHECK: func @fill
// CHECK-SAME: numthreads = [#slangir.instance<@width>, 2, 1]
// CHECK-SAME: <varying<semantic = "SV_DispatchThreadID"
// CHECK-SAME: stage = #slangir.stage<compute>
[numthreads(width, 2, 1)]
void fill(uint3 id : SV_DispatchThreadID) {}

// CHECK: func @paint
// CHECK-SAME: <varying<location = 2, interpolation = flat>>
// CHECK-SAME: result_decorations = #slangir.decorations<varying<semantic = "SV_Target">>
// CHECK-SAME: stage = #slangir.stage<fragment>
[shader("pixel")]
float4 paint([vk::location(2)] nointerpolation float4 color) : SV_Target { return color; }
