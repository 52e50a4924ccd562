// What is too much for the device is refused before the driver sees it.
// DEFINE: %{fails} = not shader-run %s -device llvmpipe result=0
// RUN: %{fails} -dispatch threads width=2000 2> %t
// RUN: %{fails} -dispatch threads width=1000 2>> %t
// RUN: %{fails} -dispatch threads width=0 2>> %t
// RUN: %{fails} -dispatch shares width=100000 2>> %t
// RUN: %{fails} -dispatch constants table=zeros:1 2>> %t
// RUN: %{fails} -dispatch reads picture=zeros:100000x1x1 2>> %t
// RUN: %{fails} -dispatch reads picture=zeros:1x1x10000 2>> %t
// RUN: %{fails} -dispatch threads:100000 2>> %t
// RUN: FileCheck %s --input-file %t
// CHECK: error: a workgroup of 'threads' has 2000 threads along x, over the device's limit of
// CHECK: error: a workgroup of 'threads' has 2000 threads, over the device's limit of
// CHECK: error: a workgroup of 'threads' has no threads
// CHECK: error: a workgroup of 'shares' has 400000 bytes of groupshared memory, over
// CHECK: error: the constant buffer 'table' has 80000 bytes, over
// CHECK: error: cannot bind 'picture': a side has 100000 texels, over
// CHECK: error: cannot bind 'picture': it has 10000 layers, over
// CHECK: error: cannot dispatch 100000 groups of 'threads'

struct Table
{
    float4 rows[5000];
}

[vk::constant_id(0)] const int width = 1;
RWStructuredBuffer<float> result;
ConstantBuffer<Table> table;
Texture2DArray<float> picture;
groupshared float tile[width];

[numthreads(width, 2, 1)]
void threads() { result[0] = 1; }

[numthreads(1, 1, 1)]
void shares(uint i : SV_DispatchThreadID)
{
    tile[i] = 1;
    GroupMemoryBarrierWithGroupSync();
    result[0] = tile[0];
}

[numthreads(1, 1, 1)]
void constants() { result[0] = table.rows[1].x; }

[numthreads(1, 1, 1)]
void reads() { result[0] = picture[uint3(0)]; }
