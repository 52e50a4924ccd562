// WGSL has slangc's bindings, and reads like the source.

// RUN: shader-translate %s -target wgsl -reflection-json %t.json | FileCheck %s --match-full-lines
// RUN: FileCheck %s --check-prefix=JSON < %t.json
// RUN: shader-translate --import-slang %s | shader-opt --slangir-to-emitc=target=wgsl \
// RUN:   | shader-translate --mlir-to-wgsl | FileCheck %s --check-prefix=STEPS

// STEPS: @compute @workgroup_size(u32(width), 1, 1)

// CHECK:      enable clip_distances;
// CHECK-NEXT: enable dual_source_blending;
// CHECK-NEXT: enable subgroups;
// CHECK-NEXT: requires immediate_address_space;
// CHECK-NEXT: diagnostic(off, derivative_uniformity);
// CHECK-NEXT: diagnostic(off, subgroup_uniformity);

// CHECK: @id(3) override width: i32 = 8;
[[vk::constant_id(3)]] const int width = 8;

// CHECK:      @group(0) @binding(0) var albedo: texture_2d<f32>;
// CHECK-NEXT: @group(0) @binding(1) var albedo_sampler: sampler;
// CHECK-NEXT: @group(0) @binding(2) var image: texture_storage_2d<rg32float, write>;
// CHECK-NEXT: @group(2) @binding(7) var screen: texture_storage_2d<bgra8unorm, write>;
// JSON: "name": "albedo"
// JSON: "count": 2
Sampler2D albedo;
WTexture2D<float2> image;
[[vk::binding(7, 2)]] [format("bgra8")] WTexture2D<float4> screen;

// CHECK: @group(1) @binding(0) var<uniform> camera: Camera;
// CHECK: var<immediate> pushed: Camera;
struct Camera { float4x4 view; };
ParameterBlock<Camera> camera;
[[vk::push_constant]] ConstantBuffer<Camera> pushed;

// CHECK: @group(0) @binding(3) var<uniform> entryPointParams: EntryPointParams;

// CHECK:      fn weigh(kind: i32, total: ptr<function, f32>) {
// CHECK:        for (var i = 0; i < kind; i++) {
// CHECK-NEXT:     switch (i) {
// CHECK-NEXT:     case 1, 2: {
// CHECK-NEXT:       {{.*}} *= 2.0;
// CHECK-NEXT:     }
// CHECK-NEXT:     default: {}
// CHECK-NEXT:     }
[noinline] void weigh(int kind, inout float total) {
  for (int i = 0; i < kind; i++)
    switch (i) {
    case 1:
    case 2:
      total *= 2;
      break;
    }
}

// CHECK:      fn fill(@builtin(global_invocation_id) globalInvocationId: vec3u,
// CHECK-NEXT:         @builtin(subgroup_invocation_id) subgroupLocalInvocationId: u32) {
// CHECK-NEXT:   let gain = entryPointParams.gain;
// CHECK-NEXT:   var total = subgroupAdd(gain);
// CHECK-NEXT:   weigh(i32(subgroupLocalInvocationId), &total);
[shader("compute")] [numthreads(width, 1, 1)]
void fill(uint2 at : SV_DispatchThreadID, uniform float gain) {
  float total = WaveActiveSum(gain);
  weigh(WaveGetLaneIndex(), total);
  image.Store(at, total);
  screen.Store(at, mul(pushed.view, float4(total)));
}

// CHECK:      struct place_Output {
// CHECK-NEXT:   @builtin(clip_distances) clipDistance: array<f32, 1>,
// CHECK-NEXT:   @builtin(position) position: vec4f,
// CHECK:        return place_Output(array<f32, 1>(side), camera.view * at);
[shader("vertex")]
float4 place(float4 at, out float side : SV_ClipDistance) : SV_Position {
  side = at.z;
  return mul(camera.view, at);
}

// CHECK:      struct shade_Output {
// CHECK-NEXT:   @location(0) @blend_src(0) color: vec4f,
// CHECK-NEXT:   @location(0) @blend_src(1) weight: vec4f,
// CHECK-NEXT:   @builtin(sample_mask) sampleMask: u32,
// CHECK:      fn shade(@location(0) @interpolate(perspective, centroid) uv: vec2f) -> shade_Output {
[shader("fragment")]
void shade(centroid float2 uv, [[vk::location(0)]] out float4 color,
           [[vk::location(0), vk::index(1)]] out float4 weight, out uint mask : SV_Coverage) {
  color = albedo.Sample(uv);
  weight = 0.5;
  mask = 3;
}
