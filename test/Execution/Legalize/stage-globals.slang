// Globals that are `in` or `out` are the stage's inputs and outputs.
// RUN: %run %s -target %{all} result=zeros:2 -dispatch count:2 -expect result=1,3
// RUN: %run %s -target all -draw vertexMain,fragmentMain corner=-1,-1,3,-1,-1,3 \
// RUN:   target0=zeros:1x1 -expect target0=0.25,0.5,0.75,1
// RUN: shader-translate %s -entry fragmentMain -target glsl | FileCheck %s
// RUN: shader-translate %s -entry discards -profile spirv_1_5+fragment -o %t.spv && %spirv-val %t.spv
// RUN: not shader-translate %s -entry returns -target glsl 2>&1 | FileCheck %s --check-prefix=RETURNS
// RUN: not shader-translate %s -entry computes -target glsl 2>&1 | FileCheck %s --check-prefix=COMPUTES

in uint3 group : SV_GroupID;
// An unused one keeps its location, as in slangc.
in float unused;
// CHECK-DAG: layout(location = 1) in float shade
// COMPUTES: :[[@LINE+1]]:10: error: 'shade' cannot be an input of 'computes'
in float shade;
out float4 position : SV_Position;
// CHECK-DAG: layout(location = 0) out vec4 color
out float4 color : SV_Target;

RWStructuredBuffer<uint> result;
static uint twice = 2 * group.x;

[shader("compute")]
void count() { result[group.x] = twice + 1; }

[shader("vertex")]
void vertexMain(float2 corner, out float first, out float second) {
  position = float4(corner, 0, 1);
  first = 0;
  second = 0.25;
}

void paint() { color = shade * float4(1, 2, 3, 4); }

[shader("fragment")]
void fragmentMain() { paint(); }

// RETURNS: :[[@LINE+1]]:28: error: 'returns' must return 'void', as it uses the global output 'color'
[shader("fragment")] float returns() { paint(); return 0; }
[shader("compute")] void computes() { result[0] = uint(shade); }

// The private copies of these stay, and must not keep the locations.
layout(location = 5) in float placed;
layout(location = 1) out float4 second;
void discards() {
  discard;
  second = placed;
}
