// Arrays whose size is a specialization constant have the size that the host gives.
// RUN: %run %s -target %{no-hlsl} count=40 taps=3 weights.values=1,2,4,0,0,0,0,0 weights.gain=10 \
// RUN:   result=zeros:3 -expect result=780,1560,70
// RUN: %run %s -target spirv -O0 count=40 taps=3 weights.values=1,2,4,0,0,0,0,0 weights.gain=10 \
// RUN:   result=zeros:3 -expect result=780,1560,70
// RUN: shader-translate %s -target spirv-asm | FileCheck %s
// RUN: shader-translate %s -target glsl | FileCheck %s --check-prefix=GLSL
// RUN: not shader-translate %s -target hlsl 2>&1 | FileCheck %s --check-prefix=HLSL

// CHECK-DAG: OpTypeArray %float %count
// CHECK-DAG: OpTypeArray %float %taps
// CHECK-DAG: OpTypeArray %uint %spare
// GLSL: const int count = 2;
// GLSL: shared float tile[count];
// HLSL: error: an array whose size is the specialization constant '{{.*}}' has no form in HLSL

[SpecializationConstant] const int count = 2;
[SpecializationConstant] const int taps = 8;
// Only a type names this one.
[SpecializationConstant] const uint spare = 4;

struct Weights
{
    float gain;
    float values[taps];

    float total()
    {
        float sum = 0;
        for (int i = 0; i < taps; i++)
            sum += values[i];
        return sum * gain;
    }
};

ConstantBuffer<Weights> weights;
RWStructuredBuffer<float> result;
groupshared float tile[count];

void twice(inout float values[count])
{
    for (int i = 0; i < count; i++)
        values[i] *= 2;
}

[shader("compute")] [numthreads(1, 1, 1)]
void main(uint thread : SV_GroupIndex)
{
    float local[count];
    uint zeros[spare];
    zeros[thread] = 0;
    for (int i = 0; i < count; i++)
        tile[i] = local[i] = i;
    twice(local);
    for (int i = 0; i < count; i++)
    {
        result[zeros[0]] += tile[i];
        result[1] += local[i];
    }
    result[2] = weights.total();
}
