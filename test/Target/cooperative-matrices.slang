// Where a `CoopMat` takes a device's own instructions. Execution/Library checks its values.
// RUN: shader-translate %s -target ptx | FileCheck %s --check-prefix TURING --implicit-check-not .local
// RUN: shader-translate %s -target ptx -processor sm_80 -o %t.ptx && FileCheck %s --check-prefix AMPERE < %t.ptx
// RUN: %if ptxas %{ ptxas -arch sm_80 %t.ptx -o %t.cubin %}
// RUN: shader-translate %s -target ptx -DINPUT=BFloat16 -processor sm_80 | FileCheck %s --check-prefix BFLOAT
// RUN: shader-translate %s -target ptx -DINPUT=int8_t -DSUM=int | FileCheck %s --check-prefix BYTES
// RUN: shader-translate %s -target ptx -DINPUT=BFloat16 | FileCheck %s --check-prefix PLAIN
// RUN: shader-translate %s -target ptx -DTHREADS=48 | FileCheck %s --check-prefix PLAIN
// RUN: shader-translate %s -target spirv-asm | FileCheck %s --check-prefix PLAIN
// RUN: shader-translate %s -target glsl -capability cooperative_matrix | FileCheck %s --check-prefix PLAIN
// RUN: shader-translate %s -capability spvCooperativeMatrixKHR -O0 -o %t.spv && %current-spirv-val %t.spv
// RUN: shader-translate %s -capability SPV_NV_cooperative_matrix2 -o %t.spv && %current-spirv-val %t.spv
// RUN: %if current-driver %{ spirv-dis %t.spv | FileCheck %s --check-prefix VULKAN %}

// TURING-COUNT-4: mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32
// AMPERE-COUNT-2: mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32
// BFLOAT-COUNT-2: mma.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32
// BYTES-COUNT-4: mma.sync.aligned.m8n8k16.row.col.s32.s8.s8.s32
// PLAIN-NOT: {{mma.sync|Cooperative|coopmat}}

// VULKAN: OpCapability CooperativeMatrixKHR
// VULKAN: OpMemoryModel Logical Vulkan
// VULKAN: OpCooperativeMatrixLoadKHR {{.*}} %uint_0 %uint_16 NonPrivatePointer
// VULKAN: OpCooperativeMatrixLoadKHR {{.*}} %uint_1 %uint_16 NonPrivatePointer
// VULKAN: OpCooperativeMatrixMulAddKHR
// VULKAN: OpCooperativeMatrixStoreKHR {{.*}} MakePointerAvailable|NonPrivatePointer

#ifndef INPUT
#define INPUT half
#endif
#ifndef SUM
#define SUM float
#endif
#ifndef THREADS
#define THREADS 64
#endif

using namespace linalg;

StructuredBuffer<INPUT> left;
ByteAddressBuffer right;
globallycoherent RWStructuredBuffer<SUM> output;

typealias Use = CoopMatMatrixUse;
typealias Order = CoopMatMatrixLayout;
typealias Tile<T : ICoopElement, let R : Use> = CoopMat<T, MemoryScope.Subgroup, 16, 16, R>;

[shader("compute")] [numthreads(THREADS, 1, 1)]
void main() {
  let a = Tile<INPUT, Use.MatrixA>.Load<Order.RowMajor>(left, 0, 16);
  let b = Tile<INPUT, Use.MatrixB>.Load<Order.ColumnMajor>(right, 0, 16);
  coopMatMulAdd<SUM, false>(a, b, Tile<SUM, Use.MatrixAccumulator>(1)).Store<Order.RowMajor>(output, 0, 16);
}
