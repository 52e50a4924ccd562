// Old versions of lavapipe cut loops short. A run then fails, and never gives
// the count so far. Each of these prints one of the two outcomes.
// DEFINE: %{run} = %run %s -target spirv counts=0 target0=zeros:8x8
// DEFINE: %{check} = FileCheck %s --input-file %t
// RUN: %{run} -dispatch compute steps=60000 -expect counts=60000 -target %{all}
// RUN: %{run} -draw vertexMain,fragmentMain steps=60000 -expect counts=60000
// RUN: %{run} -dispatch compute steps=100000 > %t 2>&1 || true
// RUN: %{check}
// RUN: %{run} -dispatch compute steps=100000 -target hlsl > %t 2>&1 || true
// RUN: %{check}
// RUN: %{run} -dispatch nested steps=100 > %t 2>&1 || true
// RUN: %{check}
// RUN: %{run} -draw vertexMain,fragmentMain steps=100000 > %t 2>&1 || true
// RUN: %{check}
// RUN: %{run} -draw countingVertex,white steps=100000 > %t 2>&1 || true
// RUN: %{check}
// CHECK: {{counts\[0\] = 100000$|error: the loops of '.*' reach the 65,535 iterations}}

RWStructuredBuffer<uint> counts;
uniform uint steps;

// The generator keeps the driver from finding the count without the loop.
uint count(uint length)
{
    uint state = 1, done = 0;
    for (; done < length && state != 0; ++done)
        state = state * 5 + 2;
    return done;
}

[numthreads(1, 1, 1)]
void compute() { counts[0] = count(steps); }

[numthreads(1, 1, 1)]
void nested()
{
    for (uint turn = 0;; ++turn)
    {
        if (turn == steps)
            return;
        counts[0] += count(10 * steps);
    }
}

float4 vertexMain(uint i : SV_VertexID) : SV_Position { return float4(i == 1 ? 3 : -1, i == 2 ? 3 : -1, 0, 1); }

float4 countingVertex(uint i : SV_VertexID) : SV_Position
{
    counts[0] = count(steps);
    return 0;
}

float4 fragmentMain() : SV_Target
{
    counts[0] = count(steps);
    if (steps != 0)
        discard;
    return 1;
}

float4 white() : SV_Target { return 1; }
