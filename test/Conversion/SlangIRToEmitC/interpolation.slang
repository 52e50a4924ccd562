// A struct's qualifier does not join a field's own, or reach an integer.
// RUN: shader-translate %s -o %t.frag && FileCheck %s < %t.frag && %glslang %t.frag

struct Inputs { float2 uv; nointerpolation float weight; int layer; };

// CHECK: (location = 0) noperspective in vec2
// CHECK: (location = 1) flat in float
// CHECK: (location = 2) flat in int
[shader("fragment")]
float4 main(noperspective Inputs inputs) : SV_Target
{
    return float4(inputs.uv, inputs.weight, inputs.layer);
}
