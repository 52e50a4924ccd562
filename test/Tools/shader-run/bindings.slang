// Values reach buffers and uniforms by name, in the shader's own types.
// RUN: %run %s -target %{all} particles=1,2,3,7,4,5,6,-8 moved=zeros:2 \
// RUN:   counts=zeros:2 scale=2 wind.direction=10,20,30 wind.gusts=5 \
// RUN:   | FileCheck %s --match-full-lines
// A struct can be bound whole, and -expect allows for rounding.
// RUN: %run %s particles=1,2,3,7,4,5,6,-8 moved=zeros:2 counts=zeros:2 \
// RUN:   scale=2 wind=10,20,30,5 -expect moved=12.0001,24,36,12 | count 0

struct Particle
{
    float3 position;
    int age;
}

struct Wind
{
    float3 direction;
    int gusts;
}

StructuredBuffer<Particle> particles;
RWStructuredBuffer<Particle> moved;
RWStructuredBuffer<uint> counts;
ConstantBuffer<Wind> wind;
uniform float scale;

[numthreads(2, 1, 1)]
void main(uint i : SV_DispatchThreadID)
{
    counts[i] = 4000000000u + i;
    // CHECK: counts[0] = 4000000000
    // CHECK-NEXT: counts[1] = 4000000001
    moved[i].position = scale * particles[i].position + wind.direction;
    moved[i].age = particles[i].age + wind.gusts;
    // CHECK-NEXT: moved[0] = 12, 24, 36, 12
    // CHECK-NEXT: moved[1] = 18, 30, 42, -3
    // CHECK-NOT: particles
}
