// Direct3D needs a semantic on every input and output.
// RUN: shader-translate %s -target hlsl -entry vertexMain | FileCheck %s --check-prefix=VERTEX
// RUN: shader-translate %s -target hlsl -entry fragmentMain | FileCheck %s --check-prefix=FRAGMENT
// RUN: shader-translate %s -target hlsl -entry through | FileCheck %s --check-prefix=BOTH
// RUN: %run %s -target all -draw vertexMain,fragmentMain position=-1,-1,3,-1,-1,3 \
// RUN:   target0=zeros:1x1 target1=zeros:1x1 -expect target0=1,0.25,0.5,0.75 -expect target1=0.125,0,0,0

struct Tint { float red; float green : GREEN; };
struct Varyings { float4 position : SV_Position; Tint tint; float weights[2]; };
struct Targets { float4 color; float4 extra; };

// VERTEX:      float red : LOCATION0;
// VERTEX-NEXT: float green : GREEN;
// VERTEX:      float weights[2] : LOCATION2;
// VERTEX:      vertexMain(float2 position : LOCATION0)
[shader("vertex")]
Varyings vertexMain(float2 position)
{
    return { float4(position, 0, 1), { 0.25, 0.5 }, { 0.75, 0.125 } };
}

// FRAGMENT:      float red : LOCATION0;
// FRAGMENT:      float4 color : SV_Target0;
// FRAGMENT-NEXT: float4 extra : SV_Target1;
[shader("fragment")]
Targets fragmentMain(Varyings v)
{
    return { float4(1, v.tint.red, v.tint.green, v.weights[0]), float4(v.weights[1], 0, 0, 0) };
}

// BOTH: through(float a : LOCATION0, float b : LOCATION1, out float b_1 : LOCATION0)
[shader("vertex")]
void through(float a, inout float b) { b += a; }
