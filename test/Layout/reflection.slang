// The whole of the JSON. Inputs/reflection.json is slangc's, except that slangc
// calls every parameter block unused.
// RUN: shader-translate %s -entry fragmentMain -o %t.spv -reflection-json %t.json
// RUN: %python -m json.tool --sort-keys --compact %t.json | diff - %S/Inputs/reflection.json

[__AttributeUsage(_AttributeTargets.Var)]
struct SliderAttribute { float step; int count; string label; };

struct Material { [Slider(0.5, 3, "Tint")] float3 tint; Texture2D<float> maps[2]; float2x2 turn; };

uniform int frame;
ParameterBlock<Material> material;
cbuffer Lights { float4 colors[2]; }
RWTexture2DArray<uint> counts;
AppendStructuredBuffer<half2> events;
[[vk::constant_id(4)]] const bool fast = true;

struct Surface { float4 position : SV_Position; sample float2 uv : TEXCOORD1; };

[shader("fragment")]
float4 fragmentMain(Surface input, uniform float* gains) : SV_Target
{
    return colors[frame] * material.maps[1].Load(0) * material.tint.x * gains[0] * input.uv.x;
}
