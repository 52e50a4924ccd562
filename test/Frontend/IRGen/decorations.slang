// Attributes, modifiers and semantics become decorations.
// RUN: shader-translate --import-slang %s | shader-opt --mlir-print-local-scope | FileCheck %s

// CHECK: @lights {{.*}} uniform {decorations = {binding = 3 : i64, register_class = "t", register_index = 4 : i64, register_space = 2 : i64, set = 1 : i64}}
[[vk::binding(3, 1)]] StructuredBuffer<float4> lights : register(t4, space2);

// CHECK: @Frame {{.*}}struct<"Frame" {view: !slangir.matrix<f32, 4, 4> {offset = 0 : i64, row_major}, time: f32 {offset = 68 : i64}} {cbuffer}>
cbuffer Frame {
  row_major float4x4 view : packoffset(c0);
  float time : packoffset(c4.y);
}

// CHECK: @width {{.*}} specialization_constant {decorations = {constant_id = 7 : i64}, value = 8 : si32}
[vk::constant_id(7)] const int width = 8;

// CHECK: func @fill
// CHECK-SAME: numthreads = [#slangir.instance<@width>, 2, 1]
// CHECK-SAME: {semantic = "SV_DispatchThreadID"
// CHECK-SAME: stage = #slangir.stage<compute>
[numthreads(width, 2, 1)]
void fill(uint3 id : SV_DispatchThreadID) {}

// CHECK: func @paint
// CHECK-SAME: {location = 2 : i64, nointerpolation}
// CHECK-SAME: result_decorations = {semantic = "SV_Target"}
// CHECK-SAME: stage = #slangir.stage<fragment>
[shader("pixel")]
float4 paint([vk::location(2)] nointerpolation float4 color) : SV_Target { return color; }
