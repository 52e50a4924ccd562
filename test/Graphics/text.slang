// Distance-field glyphs with blending by two sources.
// RUN: %compile-spirv && %interface | FileCheck %s --match-full-lines
// RUN: %draw-glsl
// RUN: %draw-hlsl

struct Style { float4 outline; float outlineWidth; };
ConstantBuffer<Style> style;
Sampler2D glyphs;
Buffer<float4> rectangles;

struct Glyph { float4 position : SV_Position; float2 uv; float4 color; };

struct Blend
{
    [[vk::location(0), vk::index(0)]] float4 color : SV_Target0;
    [[vk::location(0), vk::index(1)]] float4 coverage : SV_Target1;
};

[shader("vertex")]
Glyph vertexMain(float2 origin, uint packedColor, uint letter, uint corner : SV_VertexID)
{
    float4 box = rectangles[letter];
    float2 offset = box.zw * float2(corner & 1, corner >> 1);
    return { float4(origin + offset, 0, 1), box.xy + offset, float4((packedColor >> uint4(0, 8, 16, 24)) & 0xFF) / 255 };
}

[shader("fragment")]
Blend fragmentMain(Glyph input)
{
    float distance = glyphs.Sample(input.uv).a, width = fwidth(distance);
    float inside = smoothstep(0.5 - width, 0.5 + width, distance);
    Blend output;
    output.color = lerp(style.outline, input.color, inside);
    output.coverage = smoothstep(0.5 - style.outlineWidth, 0.5, distance);
    return output;
}

// CHECK: vertex: handle 0.2, in 0, in 1, in 2, out 0, out 1
// CHECK-NEXT: fragment: handle 0.1, in 0, in 1, out 0, out 0 index=1, uniform 0.0 {0 16}
// CHECK-NEXT: style descriptorTableSlot:0 {outline 0+16, outlineWidth 16+4}
// CHECK-NEXT: glyphs descriptorTableSlot:1
// CHECK-NEXT: rectangles descriptorTableSlot:2
