// A textured, lit quad in perspective gives the same pixels on every target.
// RUN: %run %s -target all -draw vertexMain,fragmentMain:6 \
// RUN:   position=-1,-1,0,1,-1,0,1,1,0,-1,-1,0,1,1,0,-1,1,0 \
// RUN:   normal=0,0,-1,0,0,-1,0,0,-1,0,0,-1,0,0,-1,0,0,-1 \
// RUN:   scene.transform=2,0,0,0,0,2,0,0,0,0,1,1,0,0,1,2 scene.toLight=0,0.6,-0.8 scene.ambient=0.1 \
// RUN:   albedo=2x2:1,0,0,1,0,1,0,1,0,0,1,1,1,1,1,1 filtering=nearest,clamp \
// RUN:   shade=2x1:1,1,1,1,0.5,0.5,0.5,0.5 shade.sampler=nearest,clamp \
// RUN:   target0=zeros:2x2 -print target0 -digits 3 | FileCheck %s --match-full-lines

// The light gives 0.1 + 0.8, and the right half is in shade.
// CHECK:      target0[0] = 0.9, 0, 0, 1
// CHECK-NEXT: target0[1] = 0, 0.45, 0, 1
// CHECK-NEXT: target0[2] = 0, 0, 0.9, 1
// CHECK-NEXT: target0[3] = 0.45, 0.45, 0.45, 1

struct Scene { float4x4 transform; float3 toLight; float ambient; };
ConstantBuffer<Scene> scene;
Texture2D albedo;
SamplerState filtering;
Sampler2D shade;

struct Surface { float4 position : SV_Position; float3 normal : NORMAL; float2 uv : TEXCOORD; };

Surface vertexMain(float3 position : POSITION, float3 normal : NORMAL)
{
    return { mul(scene.transform, float4(position, 1)), normal, position.xy * 0.5 + 0.5 };
}

float4 fragmentMain(Surface input) : SV_Target
{
    float light = scene.ambient + max(dot(normalize(input.normal), scene.toLight), 0);
    return float4(light * shade.Sample(input.uv).r * albedo.Sample(filtering, input.uv).rgb, 1);
}
