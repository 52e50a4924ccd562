// RUN: shader-opt %s --convert-slangir-to-spirv -o %t.mlir
// RUN: FileCheck %s < %t.mlir
// RUN: shader-translate --serialize-spirv %t.mlir -o %t.spv
// RUN: %spirv-val %t.spv
// RUN: shader-opt %s --convert-slangir-to-spirv=minor-version=2 -o %t.old.mlir
// RUN: FileCheck %s --check-prefix=OLD < %t.old.mlir
// RUN: shader-translate --serialize-spirv %t.old.mlir -o %t.old.spv
// RUN: %spirv-val %t.old.spv

!float4x4 = !slangir.matrix<f32, 4, 4>
!Camera = !slangir.struct<"Camera" {
  view: !float4x4 <layout<offset = 0, majorness = row, matrix_stride = 16>>,
  gains: !slangir.array<f16, 2> <layout<offset = 64, array_strides = [16]>>
} <explicit_layout>>
!Constants = !slangir.buffer<constant read !Camera, std140>
!Floats = !slangir.buffer<structured read_write f32, std430>
!Pointer = !slangir.pointer<device, f32>
!Tables = !slangir.array<!slangir.buffer<structured read !Pointer, std430>>

// CHECK: spirv.module PhysicalStorageBuffer64 GLSL450
// CHECK-SAME: StorageUniform16{{.*}}StorageBufferArrayNonUniformIndexing
// CHECK-SAME: [SPV_EXT_shader_atomic_float_add]>
// OLD: [SPV_KHR_16bit_storage, SPV_KHR_storage_buffer_storage_class, SPV_EXT_descriptor_indexing, SPV_KHR_physical_storage_buffer, SPV_EXT_shader_atomic_float_add]

// CHECK: spirv.SpecConstant @width spec_id(3) = 64 : ui32
// CHECK: spirv.GlobalVariable @scene.camera bind(1, 0)
// CHECK-SAME: [0, ColMajor, MatrixStride=16], !spirv.array<2 x f16, stride=16> [64]), Block>, Uniform>
slangir.global @camera "scene.camera" uniform {decorations = #slangir.decorations<binding<index = 0, set = 1>>} : !Constants
// CHECK: spirv.GlobalVariable @sums bind(0, 1) {coherent}
slangir.global @sums "sums" uniform {decorations = #slangir.decorations<binding<index = 1, set = 0>, resource<coherent>, layout<array_strides = [4]>>} : !Floats
// CHECK: spirv.GlobalVariable @tables bind(0, 2) {non_writable}
slangir.global @tables "tables" uniform {decorations = #slangir.decorations<binding<index = 2, set = 0>, layout<array_strides = [8]>>} : !Tables
slangir.global @width "width" specialization_constant {value = 64 : ui32, decorations = #slangir.decorations<binding<constant_id = 3>>} : ui32
// CHECK: spirv.GlobalVariable @"sums#1" {debug_name = "sums", initial_value = 1.000000e+00 : f32}
slangir.global @bias "sums" private {value = 1.0 : f32} : f32
slangir.global @count "count" workgroup : si32

// CHECK-LABEL: spirv.func @main
slangir.func @run() attributes {stage = #slangir.stage<compute>, entry_point = #slangir.entry_point<numthreads = [#slangir.instance<@width>, 1, 1]>} {
  // CHECK: spirv.mlir.referenceof @width
  %widthRef = slangir.global_ref @width specialization_constant : !slangir.ref<ui32>
  %i = slangir.load %widthRef : !slangir.ref<ui32>
  %cameraRef = slangir.global_ref @camera uniform : !slangir.ref<!Constants>
  %cameraBuffer = slangir.load %cameraRef : !slangir.ref<!Constants>
  %camera = slangir.buffer_ref %cameraBuffer : !Constants -> !slangir.ref<!Camera>
  %gainRef = slangir.access %camera[1, %i : ui32] : !slangir.ref<!Camera> -> !slangir.ref<f16>
  %gain = slangir.load %gainRef : !slangir.ref<f16>

  // CHECK: spirv.AccessChain {{.*}} {non_uniform}
  // CHECK: spirv.AccessChain {{.*}} {non_uniform}
  // CHECK: spirv.Load "PhysicalStorageBuffer" %{{.*}} ["Aligned", 4]
  %tablesRef = slangir.global_ref @tables uniform : !slangir.ref<!Tables>
  %any = slangir.non_uniform %i : ui32
  %tableRef = slangir.access %tablesRef[%any : ui32] : !slangir.ref<!Tables> -> !slangir.ref<!slangir.buffer<structured read !Pointer, std430>>
  %table = slangir.load %tableRef : !slangir.ref<!slangir.buffer<structured read !Pointer, std430>>
  %pointerRef = slangir.buffer_ref %table[%i : ui32] : !slangir.buffer<structured read !Pointer, std430> -> !slangir.ref<!Pointer>
  %pointer = slangir.load %pointerRef : !slangir.ref<!Pointer>
  %far = slangir.deref %pointer : !Pointer -> !slangir.ref<f32>
  %x = slangir.load %far : !slangir.ref<f32>

  // CHECK: spirv.slang.instruction "ArrayLength"
  // CHECK: spirv.FNegate
  // CHECK: spirv.EXT.AtomicFAdd <Device> <None>
  // CHECK: spirv.AtomicCompareExchange <Workgroup>
  // CHECK: spirv.AtomicSMax <Workgroup>
  // CHECK: spirv.slang.instruction "AtomicStore"
  %sumsRef = slangir.global_ref @sums uniform : !slangir.ref<!Floats>
  %sums = slangir.load %sumsRef : !slangir.ref<!Floats>
  %length, %stride = slangir.buffer_length %sums : !Floats
  %sum = slangir.buffer_ref %sums[%length : ui32] : !Floats -> !slangir.ref<f32>
  %old = slangir.atomic sub %sum, %x : f32 in !slangir.ref<f32>
  %count = slangir.global_ref @count workgroup : !slangir.ref<si32>
  %zero = slangir.constant 0 : si32
  %0 = slangir.atomic compare_exchange %count, %zero, %zero : si32, si32 in !slangir.ref<si32>
  %1 = slangir.atomic max %count, %zero : si32 in !slangir.ref<si32>
  %2 = slangir.atomic store %count, %zero : si32 in !slangir.ref<si32>
  slangir.return
}
// CHECK: spirv.EntryPoint "GLCompute" @main, @scene.camera, @tables, @sums, @count
// CHECK: spirv.slang.local_size @main [@width, 1, 1]
// OLD: spirv.EntryPoint "GLCompute" @main{{$}}
