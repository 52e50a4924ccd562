// Screen-space occlusion with a kernel of samples.
// RUN: %compile-spirv && %interface | FileCheck %s --match-full-lines
// RUN: %draw-glsl
// RUN: %draw-hlsl

import Inputs.fullscreen;

Sampler2D positions;
Sampler2D normals;
Sampler2D noise;
struct Kernel { float4 samples[64]; float4x4 projection; };
ConstantBuffer<Kernel> kernel;

[[SpecializationConstant]] const int KERNEL_SIZE = 64;
[[SpecializationConstant]] const float RADIUS = 0.5;

[shader("vertex")]
ScreenPoint vertexMain(uint corner : SV_VertexID) { return coverScreen(corner); }

[shader("fragment")]
float fragmentMain(ScreenPoint input)
{
    float3 at = positions.Sample(input.uv).rgb;
    float3 normal = normalize(normals.Sample(input.uv).rgb * 2.0 - 1.0);
    float3 random = noise.Load(int3(int2(input.position.xy) % 4, 0)).xyz;
    float3 tangent = normalize(random - normal * dot(random, normal));
    float3x3 basis = transpose(float3x3(tangent, cross(tangent, normal), normal));
    float occlusion = 0.0f;
    for (int i = 0; i < KERNEL_SIZE; i++)
    {
        float4 probe = float4(at + mul(basis, kernel.samples[i].xyz) * RADIUS, 1.0f);
        float4 screen = mul(kernel.projection, probe);
        screen.xyz /= screen.w;
        float depth = -positions.Sample(screen.xy * 0.5f + 0.5f).w;
        occlusion += float(depth >= probe.z) * smoothstep(0.0f, 1.0f, RADIUS / abs(at.z - depth));
    }
    return 1.0 - occlusion / float(KERNEL_SIZE);
}

// CHECK: vertex: out 0
// CHECK-NEXT: fragment: handle 0.0, handle 0.1, handle 0.2, in 0, out 0, uniform 0.3 {0[16] 1024r16}
// CHECK-NEXT: constants: [0, 1]
// CHECK-NEXT: positions descriptorTableSlot:0
// CHECK-NEXT: normals descriptorTableSlot:1
// CHECK-NEXT: noise descriptorTableSlot:2
// CHECK-NEXT: kernel descriptorTableSlot:3 {samples 0+1024, projection 1024+64}
// CHECK-NEXT: KERNEL_SIZE specializationConstant:0
// CHECK-NEXT: RADIUS specializationConstant:1
