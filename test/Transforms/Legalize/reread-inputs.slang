// An input that is evaluated elsewhere in the pixel, or read at a vertex.
// RUN: shader-translate %s -entry good -o %t.spv && %spirv-val %t.spv
// RUN: shader-translate %s -entry good -O0 -g -o %t.spv && %spirv-val %t.spv
// RUN: shader-translate %s -entry good -target spirv-asm | FileCheck %s
// RUN: shader-translate %s -entry good -target glsl -o %t.frag && %glslang %t.frag
// RUN: FileCheck %s --check-prefix=GLSL < %t.frag
// RUN: shader-translate %s -entry good -target hlsl | FileCheck %s --check-prefix=HLSL
// RUN: not shader-translate %s -entry changed -o %t.spv 2>&1 | FileCheck %s --check-prefix=CHANGED
// RUN: not shader-translate %s -entry smooth -o %t.spv 2>&1 | FileCheck %s --check-prefix=SMOOTH

struct Surface
{
    float4 position : SV_Position;
    float3 uv : UV;
    nointerpolation float3 color : COLOR;
    nointerpolation uint id : ID;
};

[noinline] float2 atSample(Surface s, uint index) { return EvaluateAttributeAtSample(s.uv.yx, index); }

// CHECK-DAG: OpCapability InterpolationFunction
// CHECK-DAG: OpDecorate %s_color PerVertex
// CHECK-DAG: OpDecorate %s_id PerVertex
// GLSL: pervertexEXT in vec3 s_color[3];
[shader("fragment")]
float4 good(Surface s) : SV_Target
{
    // CHECK: InterpolateAtCentroid %s_uv
    // GLSL: interpolateAtCentroid(s_uv)
    // HLSL: EvaluateAttributeCentroid(s.uv)
    float3 sum = EvaluateAttributeAtCentroid(s.uv) + s.uv + s.color;
    // CHECK: InterpolateAtSample %s_uv
    // GLSL: interpolateAtSample(s_uv, int(2u)).yx
    sum.xy += atSample(s, 2);
    // CHECK: InterpolateAtOffset %s_uv
    // GLSL: interpolateAtOffset(s_uv, vec2(0.25, -0.5)).z
    // HLSL: EvaluateAttributeSnapped(s.uv.z,
    sum.z += EvaluateAttributeSnapped(s.uv.z, int2(4, 8));
    // GLSL: s_color[2
    // HLSL: GetAttributeAtVertex(s.color, 2u)
    return float4(sum + GetAttributeAtVertex(s.color, 2), GetAttributeAtVertex(s.id, 1));
}

// CHANGED: :[[@LINE+2]]:{{.*}} error: only an input of a fragment shader can be evaluated elsewhere
[shader("fragment")]
float4 changed(float u) : SV_Target { return EvaluateAttributeAtCentroid(u * 2); }

// SMOOTH: error: only a 'nointerpolation' input of a fragment shader has a value at each vertex
[shader("fragment")]
float4 smooth(float u) : SV_Target { return GetAttributeAtVertex(u, 1); }
