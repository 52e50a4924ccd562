// Vulkan's memory model, which `-capability` or a coherent access of a pointer asks for.
// RUN: %run %s -target spirv -capability vk_mem_model counts=zeros:8 image=zeros:1x1 \
// RUN:   -expect counts=3,2,1,0,6,4,0,0
// RUN: shader-translate %s -target spirv-asm -capability vk_mem_model | FileCheck %s --implicit-check-not=Coherent
// RUN: shader-translate %s -target spirv-asm -DPOINTER | FileCheck %s --check-prefixes=CHECK,POINTER
// RUN: shader-translate %s -o %t.spv -DPOINTER && %spirv-val %t.spv

globallycoherent RWStructuredBuffer<uint> counts;
globallycoherent RWTexture2D<uint> image;
groupshared uint slots[4];
#ifdef POINTER
uniform uint* pointer;
#endif

// CHECK: OpMemoryModel {{.*}} Vulkan
[shader("compute")] [numthreads(4, 1, 1)]
void main(uint i : SV_GroupIndex) {
  // CHECK: OpStore {{.*}} NonPrivatePointer
  slots[i] = i;
  // The semantics include MakeAvailable and MakeVisible.
  // CHECK: OpControlBarrier %uint_2 %uint_2 %uint_24840
  GroupMemoryBarrierWithGroupSync();
  // CHECK: OpStore {{.*}} MakePointerAvailable|NonPrivatePointer %uint_1
  counts[i] = slots[3 - i];
  __atomic_add(counts[4], i, MemoryOrder.AcquireRelease);
  __atomic_increment(counts[5]);
  // CHECK: OpImageRead {{.*}} MakeTexelVisible|NonPrivateTexel %uint_1
  counts[6] = image[0];
#ifdef POINTER
  // POINTER: OpLoad {{.*}} Aligned|MakePointerVisible|NonPrivatePointer 4 %int_1
  // POINTER: OpStore {{.*}} Aligned|MakePointerAvailable|NonPrivatePointer 4 %int_2
  storeCoherent<4, MemoryScope.Workgroup>(__getAddress(slots[i]),
                                          loadCoherent<4, MemoryScope.Device>(pointer + i));
#endif
}
