// HLSL's registers, with and without a profile that has spaces. The values are slangc's.
// RUN: shader-translate %s -target hlsl -entry computeMain | FileCheck %s --check-prefixes CHECK,FLAT
// RUN: shader-translate %s -target hlsl -entry computeMain -profile sm_6_0 | FileCheck %s --check-prefixes CHECK,SPACES

struct Pair { Texture2D map; SamplerState filter; };
struct Block { float scale; Texture2D map; };

uniform float gain;
Texture2D placed : register(t1);
Pair pairs[2];
Sampler2D combined : register(t8) : register(s6);
Texture2D table[];
ParameterBlock<Block> block;
RWStructuredBuffer<float4> result;

// CHECK-DAG: globalParams{{.*}} : register(b0)
// CHECK-DAG: placed : register(t1)
// CHECK-DAG: pairs_map[2] : register(t2)
// CHECK-DAG: pairs_filter[2] : register(s0)
// CHECK-DAG: combined : register(t8)
// CHECK-DAG: combined_sampler : register(s6)
// CHECK-DAG: table[] : register(t0, space1)
// CHECK-DAG: result : register(u0)
// FLAT-DAG: block{{.*}} : register(b1)
// FLAT-DAG: block_map : register(t0)
// SPACES-DAG: block{{.*}} : register(b0, space2)
// SPACES-DAG: block_map : register(t0, space2)
[shader("compute")]
void computeMain(uint i : SV_GroupID)
{
    result[0] = gain * placed.Load(0) + pairs[1].map.SampleLevel(pairs[1].filter, 0, 0) + combined.SampleLevel(0, 0) +
                table[i].Load(0) + block.scale * block.map.Load(0);
}
