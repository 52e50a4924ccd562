// A handle is an index into a heap on Vulkan, and the resource itself on the CPU.
// REQUIRES: current-driver
// RUN: %run %s -target spirv,glsl -DHEAP first=1,0 second=0,0 pick=1 result=zeros:4 \
// RUN:   'ResourceDescriptorHeap[0]=1,2' 'ResourceDescriptorHeap[1]=10,20' -expect result=10,2,30,1
// RUN: %run %s -target spirv,glsl -DHEAP -DOWN first=0,1 second=0,0 pick=1 result=zeros:4 \
// RUN:   'pool[0]=1,2' 'pool[1]=10,20' -expect result=10,2,30,1
// RUN: %run %s -target %{native} first=10,20 second=1,2 pick=1 result=zeros:6 \
// RUN:   material.photo=2x1:1,5 material.scale=3 material.style.kind=7 -expect result=10,2,30,1,15,7

struct Style { float kind; };
struct Material
{
    Texture2D<float>.Handle photo;
    float scale;
    ConstantBuffer<Style>.Handle style;
};

uniform StructuredBuffer<float>.Handle first;
uniform DescriptorHandle<StructuredBuffer<float>> second;
uniform int pick;
RWStructuredBuffer<float> result;
#ifndef HEAP
uniform Material material;
#endif

#ifdef OWN
[vk::binding(0, 3)] __DynamicResource pool[];
export R getDescriptorFromHandle<R : IOpaqueDescriptor>(DescriptorHandle<R> handle)
{
    return pool[uint2(handle).y].asOpaqueDescriptor<R>();
}
#endif

T sum<T : IArithmetic>(StructuredBuffer<T> values) { return values[0] + values[1]; }

[numthreads(1, 1, 1)]
void main()
{
    result[0] = first[0];
    StructuredBuffer<float>.Handle both[2] = {first, second};
    result[1] = nonuniform(both[pick])->Load(1);
    result[2] = sum(first);
    result[3] = first == both[0] && first != second;
#ifndef HEAP
    result[4] = material.photo.Load(int3(1, 0, 0)) * material.scale;
    result[5] = material.style.kind;
#endif
}
