// Where slangc's output contradicts its documentation, or is invalid, these
// follow the documentation.
// RUN: %compile-spirv -fvk-t-shift 20 all && %interface | FileCheck %s --match-full-lines

// A shift leaves an explicit Vulkan binding alone.
[[vk::binding(7)]] Texture2D both : register(t5);

struct Targets { float4 second : SV_Target2; float4 first : SV_Target; };

// Each row of a matrix takes a location, and a target's number is its location.
// CHECK: fragment: handle 0.7, in 0, in 4, out 0, out 2
[shader("fragment")]
Targets fragmentMain(float4x3 tall, float after) { return { both.Load(0), tall[3].x + after }; }
