// Percentage-closer filtering, by hand and by comparison samplers.
// RUN: %compile-spirv && %interface | FileCheck %s --match-full-lines
// RUN: %draw-glsl
// RUN: %draw-hlsl

[SpecializationConstant] const int filterRadius = 1;
[SpecializationConstant] const bool useHardware = true;
[SpecializationConstant] const float ambient = 0.1;

struct Light { float4x4 viewProjection; float4x4 lightSpace; };
ConstantBuffer<Light> light;
Texture2D<float> shadowMap;
SamplerState nearest;
SamplerComparisonState lessEqual;
Sampler2DShadow contactMap;

static const float4x4 toTexture = float4x4(
    0.5, 0.0, 0.0, 0.5,
    0.0, 0.5, 0.0, 0.5,
    0.0, 0.0, 1.0, 0.0,
    0.0, 0.0, 0.0, 1.0);

struct Surface { float4 position : SV_Position; float4 shadow : SHADOW; };

[shader("vertex")]
Surface vertexMain(float4 position : POSITION)
{
    Surface output;
    output.position = mul(light.viewProjection, position);
    output.shadow = mul(toTexture, mul(light.lightSpace, position));
    return output;
}

[shader("fragment")]
float4 fragmentMain(Surface input) : SV_Target
{
    float3 at = input.shadow.xyz / input.shadow.w;
    if (useHardware)
        return shadowMap.SampleCmpLevelZero(lessEqual, at.xy, at.z, int2(1, -1)) *
               dot(shadowMap.GatherCmp(lessEqual, at.xy, at.z), 0.25) * contactMap.SampleCmp(at.xy, at.z);
    int2 size;
    shadowMap.GetDimensions(size.x, size.y);
    float sum = 0;
    for (int x = -filterRadius; x <= filterRadius; x++)
        for (int y = -filterRadius; y <= filterRadius; y++)
            sum += shadowMap.SampleLevel(nearest, at.xy + float2(x, y) / size, 0) < at.z ? ambient : 1.0;
    return sum / pow(2 * filterRadius + 1, 2);
}

// CHECK: vertex: in 0, out 0, uniform 0.0 {0r16 64r16}
// CHECK-NEXT: fragment: handle 0.1, handle 0.2, handle 0.3, handle 0.4, in 0, out 0
// CHECK-NEXT: constants: [0, 1, 2]
// CHECK-NEXT: filterRadius specializationConstant:0
// CHECK-NEXT: useHardware specializationConstant:1
// CHECK-NEXT: ambient specializationConstant:2
// CHECK-NEXT: light descriptorTableSlot:0 {viewProjection 0+64, lightSpace 64+64}
// CHECK-NEXT: shadowMap descriptorTableSlot:1
// CHECK-NEXT: nearest descriptorTableSlot:2
// CHECK-NEXT: lessEqual descriptorTableSlot:3
// CHECK-NEXT: contactMap descriptorTableSlot:4
