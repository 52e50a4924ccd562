// A draw reads vertex inputs and textures by name, and obeys the depth image.
// The second triangle is behind the first.
// RUN: %run %s -target all -draw vertexMain,fragmentMain:6 \
// RUN:   position=-1,-1,0.2,3,-1,0.2,-1,3,0.2,-1,-1,0.7,3,-1,0.7,-1,3,0.7 \
// RUN:   brightness=0.5,0.5,0.5,9,9,9 picture=2x1:1,0,0,1,0,1,0,1 \
// RUN:   filtering=nearest,clamp target0=zeros:4x1 depth=zeros:4x1 \
// RUN:   -print target0,depth | FileCheck %s --match-full-lines

// CHECK: target0[1] = 0.5, 0, 0, 0.5
// CHECK-NEXT: target0[2] = 0, 0.5, 0, 0.5
// CHECK: depth[0] = 0.2

// RUN: not %run -target spirv %s -draw vertexMain,fragmentMain position=zeros:3 brightness=1 \
// RUN:   picture=zeros:1 target0=zeros:1 2>&1 | FileCheck %s --check-prefix SHORT
// SHORT: error: cannot draw 3 vertices: '{{.*}}brightness{{.*}}' holds only 1

Texture2D picture;
SamplerState filtering;

struct Vertex
{
    float3 position : POSITION;
    float brightness : COLOR;
}

struct Fragment
{
    float4 position : SV_Position;
    float2 uv : TEXCOORD;
    float brightness : COLOR;
}

Fragment vertexMain(Vertex vertex)
{
    return { float4(vertex.position, 1), 0.5 * vertex.position.xy + 0.5, vertex.brightness };
}

float4 fragmentMain(Fragment fragment) : SV_Target
{
    return fragment.brightness * picture.Sample(filtering, fragment.uv);
}
