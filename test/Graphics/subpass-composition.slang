// Reads the attachments of an earlier subpass.
// RUN: %compile-spirv && %interface | FileCheck %s --match-full-lines
// RUN: %draw-glsl

import Inputs.fullscreen;

[[vk::input_attachment_index(0)]] [[vk::binding(0)]] SubpassInput colorInput;
[[vk::input_attachment_index(1)]] [[vk::binding(1)]] SubpassInput<float> depthInput;
[[vk::input_attachment_index(2)]] [[vk::binding(2)]] SubpassInputMS<float4> glowInput;

struct Glow { float4 position; float3 color; float radius; };
[[vk::binding(3)]] StructuredBuffer<Glow> glows;

[shader("vertex")]
ScreenPoint vertexMain(uint corner : SV_VertexID) { return coverScreen(corner); }

[shader("fragment")]
float4 fragmentMain() : SV_Target
{
    uint count, stride;
    glows.GetDimensions(count, stride);
    float3 color = colorInput.SubpassLoad().rgb + glowInput.SubpassLoad(1).rgb;
    for (uint i = 0; i < count; ++i)
        color += glows[i].color * smoothstep(glows[i].radius, 0, abs(glows[i].position.z - depthInput.SubpassLoad()));
    return float4(color, 1);
}

// CHECK: vertex: out 0
// CHECK-NEXT: fragment: handle 0.0, handle 0.1 attachment=1, handle 0.2 attachment=2, out 0, storage 0.3 {0[32] 16[32] 28[32]}
// CHECK-NEXT: colorInput descriptorTableSlot:0 inputAttachmentIndex:0
// CHECK-NEXT: depthInput descriptorTableSlot:1 inputAttachmentIndex:1
// CHECK-NEXT: glowInput descriptorTableSlot:2 inputAttachmentIndex:2
// CHECK-NEXT: glows descriptorTableSlot:3 {position 0+16, color 16+12, radius 28+4}
