// No binding is passed over, or goes to a parameter that it was not meant for.
// RUN: not %run %s result=0 -dispatch two scale=2 2> %t
// RUN: not %run %s result=0 -dispatch two scale=2 light=3 light.scale=4 2>> %t
// RUN: not %run %s result=0 points=zeros:4 -dispatch padded -dispatch packed 2>> %t
// RUN: shader-translate %s -entry late -stage compute -fvk-use-entrypoint-name -o %t.spv
// RUN: not %run -target spirv %t.spv -dispatch early 2>> %t
// RUN: FileCheck %s --input-file %t
// CHECK: error: cannot bind 'scale': it fits both '{{.*}}scale' and '{{.*}}scale'
// CHECK: error: cannot bind 'light.scale': 'light' is bound too
// CHECK: error: cannot bind 'points': two shaders lay out its elements differently
// CHECK: error: the module has no entry point 'early'

// An array grows with the constant that sizes it.
// RUN: %run %s result=0 -dispatch late taps=3 filter.weights=1,2,4 -expect result=4

// Vertices come from a buffer as the shader that wrote them has laid them out.
// RUN: %run -target spirv %s corners=zeros:3 target0=zeros:1x1 -dispatch place -draw vertexMain,fragmentMain \
// RUN:   -expect target0=1,1,1,1

[vk::constant_id(0)] const int taps = 1;

struct Light
{
    float scale;
}

struct Filter
{
    float weights[taps];
}

uniform float scale;
ConstantBuffer<Light> light;
ConstantBuffer<Filter> filter;
RWStructuredBuffer<float> result;
RWStructuredBuffer<float3> corners;

[numthreads(1, 1, 1)]
void two() { result[0] = scale + light.scale; }

[numthreads(1, 1, 1)]
void padded(uniform StructuredBuffer<float3> points) { result[0] = points[1].x; }

[numthreads(1, 1, 1)]
void packed(uniform StructuredBuffer<float> points) { result[0] = points[3]; }

[numthreads(1, 1, 1)]
void late() { result[0] = filter.weights[taps - 1]; }

[numthreads(3, 1, 1)]
void place(uint i : SV_DispatchThreadID) { corners[i] = float3(i == 1 ? 3 : -1, i == 2 ? 3 : -1, 0); }

float4 vertexMain(float3 corners : POSITION) : SV_Position { return float4(corners, 1); }

float4 fragmentMain() : SV_Target { return 1; }
