// An expression of specialization constants may size an array, or be a generic argument.
// RUN: %run %s -target %{no-hlsl} result=zeros:9 table.values=1,2,3,4,5,6,7 -expect result=10,45,5,7,3,1,6,2,2
// RUN: %run %s -target %{no-hlsl} count=10 shift=-7 flags=4294967295 wide=1 result=zeros:9 \
// RUN:   table.values=1,2,3,4,5,6,7,8,9,10,11,12,13 -expect result=55,231,11,13,4,15,20,4,3
// RUN: shader-translate %s -target spirv-asm -profile spirv_1_3 | FileCheck %s --implicit-check-not=Int64
// RUN: not shader-translate %s -target hlsl 2>&1 | FileCheck %s --check-prefix=HLSL
// RUN: not shader-translate %s -target ptx -fix-size default -DEMPTY 2>&1 | FileCheck %s --check-prefix=EMPTY
// RUN: not shader-translate %s -target spirv-asm -DVECTOR 2>&1 | FileCheck %s --check-prefix=VECTOR
// RUN: %run %s -DTHREADS count=5 result=zeros:1 -expect result=10

// CHECK: [[SIZE:%.*]] = OpSpecConstantOp %int IAdd %count %int_3
// CHECK: OpTypeArray %float [[SIZE]]
// HLSL: error: an array whose size depends on the specialization constant '{{.*}}' has no form in HLSL
// EMPTY: error: a size that depends on 'count' cannot be 0
// VECTOR: error: an expression of a specialization constant as the size of a vector is not supported

[SpecializationConstant] const int count = 4;
[SpecializationConstant] const int shift = 0;
[SpecializationConstant] const uint flags = 0x10000000;
[SpecializationConstant] const bool wide = false;

struct Table { float values[count + 3]; };
ConstantBuffer<Table> table;
RWStructuredBuffer<float> result;
groupshared float tile[2 * (count + 1)];

struct Row<let N : uint>
{
    float values[N + 1];
};

float fill<let N : int>(inout float values[N])
{
    float sum = 0;
    for (int i = 0; i < N; i++)
        sum += values[i] = i;
    return sum;
}

// Both sizes must come out as those that the caller wrote.
float fillRow<let N : int>(inout Row<N + 1> row, inout float twin[N + 2])
{
    return fill(row.values);
}

int getSize<let N : int>(inout float values[N]) { return N; }

#ifdef THREADS
[numthreads(2 * count, 1, 1)]
void main() { result[0] = WorkgroupSize().x; }
#else
[numthreads(1, 1, 1)]
void main()
{
    Row<count> row;
    float twin[count + 1];
    result[0] = fillRow<count - 1>(row, twin);
    result[1] = fill(tile);
    result[2] = getSize(twin);
    result[3] = table.values[count + 2];

    float signedRest[3 - shift % 3];
    float unsignedShift[flags >> 28];
    float chosen[wide && count > 5 ? 2 * count : 6];
    float least[min(count / 2, 4)];
    float narrow[uint8_t(flags) / 128 + 2];
    result[4] = getSize(signedRest);
    result[5] = getSize(unsignedShift);
    result[6] = getSize(chosen);
    result[7] = getSize(least);
    result[8] = getSize(narrow);

#if defined(EMPTY)
    float empty[count - 4];
    result[0] = fill(empty);
#elif defined(VECTOR)
    vector<float, count / 2> few = 1;
    result[0] = few[0];
#endif
}
#endif
