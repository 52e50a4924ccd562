// Handles under SPV_EXT_descriptor_heap, which Debian's tools cannot disassemble.
// RUN: shader-translate %s -capability spvDescriptorHeapEXT -o %t.spv && %current-spirv-val %t.spv
// RUN: shader-translate %s -capability spvDescriptorHeapEXT -o %t.spv -dump-ir 2>&1 \
// RUN:   | FileCheck %s --check-prefixes=CHECK,SIZES
// RUN: shader-translate %s -capability spvDescriptorHeapEXT -o %t.spv -dump-ir \
// RUN:   -spirv-unified-descriptor-heap-stride -spirv-sampler-heap-stride 48 2>&1 \
// RUN:   | FileCheck %s --check-prefixes=CHECK,GIVEN
// RUN: %current-spirv-val %t.spv
// RUN: not shader-translate %s -capability spvDescriptorHeapEXT -o %t.spv \
// RUN:   -spirv-unified-descriptor-heap-stride -spirv-resource-heap-stride 64 2>&1 \
// RUN:   | FileCheck %s --check-prefix=BOTH

// CHECK-LABEL: spirv.module
// CHECK-NOT: bind(
// CHECK-DAG: built_in("ResourceHeapEXT")
// CHECK-DAG: built_in("SamplerHeapEXT")
// CHECK-DAG: "BufferPointerEXT"
// CHECK-DAG: "UntypedImageTexelPointerEXT"
// SIZES-DAG: "ConstantSizeOfEXT" [ui32, unit, !spirv.struct<slang.sampler
// GIVEN-DAG: "Decorate" [unit, 6 : i32, 48 : i32]
// GIVEN-DAG: "SpecConstantOp"
// BOTH: error: a heap's stride cannot be both given and unified

struct Tint { float4 color; float weights[2]; }

struct Handles {
  Texture2D.Handle picture;
  Sampler2D.Handle combined;
  DescriptorHandle<RWTexture2D<uint>> counts;
  DescriptorHandle<ConstantBuffer<Tint>> tint;
  DescriptorHandle<RWStructuredBuffer<float4>> output;
  RWByteAddressBuffer.Handle bytes;
  DescriptorHandle<RaytracingAccelerationStructure> scene;
}

[shader("compute")] [numthreads(8, 1, 1)]
void main(uniform Handles handles, uint i : SV_GroupIndex) {
  uint count, stride;
  RayQuery<RAY_FLAG_NONE> query;
  query.TraceRayInline(handles.scene, 0, 0xff, RayDesc(0, 0, 1, 1));
  handles.output.GetDimensions(count, stride);
  InterlockedAdd((*handles.counts)[uint2(i, 0)], count);
  SamplerState filter = SamplerDescriptorHeap[2];
  handles.output[i] = nonuniform(handles.picture).SampleLevel(filter, 0, 0) +
                      handles.combined.SampleLevel(0, 0) * handles.tint.weights[i % 2] +
                      handles.bytes.Load<float4>(16);
}
