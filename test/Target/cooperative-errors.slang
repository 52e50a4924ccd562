// What Vulkan's cooperative extensions cannot do. All of it compiles without them.
// DEFINE: %{refuse} = not shader-translate %s -capability cooperative_matrix+cooperative_vector -o %t.spv -entry
// RUN: %{refuse} local 2>&1 | FileCheck %s --check-prefix LOCAL
// RUN: %{refuse} shared 2>&1 | FileCheck %s --check-prefix SHARED
// RUN: %{refuse} part 2>&1 | FileCheck %s --check-prefix PART
// RUN: %{refuse} outer 2>&1 | FileCheck %s --check-prefix OUTER
// RUN: %{refuse} derivative 2>&1 | FileCheck %s --check-prefix DERIVATIVE
// RUN: %{refuse} varying 2>&1 | FileCheck %s --check-prefix VARYING
// RUN: shader-translate %s -o %t.spv

using namespace linalg;

RWStructuredBuffer<half> halves;
groupshared half table[256];

typealias Format = CoopVecComponentType;
typealias Layout = CoopVecMatrixLayout;
typealias Vector = CoopVec<half, 16>;

#define ENTRY [shader("compute")] [numthreads(32, 1, 1)] void
#define OF(X, MEMORY, FORMAT, LAYOUT) <half, 16>(X, Format.FORMAT, MEMORY, 0, Format.FORMAT, LAYOUT, false, 32)

ENTRY local() {
  half own[256] = {};
  // LOCAL: :[[@LINE+1]]:{{.*}} error: SPIR-V loads and stores a 'CoopMat' only in a buffer or in 'groupshared'
  let a = CoopMat<half, MemoryScope.Subgroup, 16, 16, CoopMatMatrixUse.MatrixA>.Load<CoopMatMatrixLayout.RowMajor>(own, 0, 16);
  halves[0] = a[0];
}

ENTRY shared() {
  // SHARED: :[[@LINE+1]]:{{.*}} error: {{.*}}an optimal layout needs a buffer or a pointer
  coopVecMatMul OF(Vector(1), table, Float16, Layout.TrainingOptimal).store(halves);
}

ENTRY part() {
  // PART: :[[@LINE+1]]:{{.*}} error: the matrix or the sum of a 'CoopVec' must be in a whole buffer
  coopVecMatMul OF(Vector(1), __getAddress(halves[64]), Float16, Layout.RowMajor).store(halves);
}

ENTRY outer() {
  // OUTER: :[[@LINE+1]]:{{.*}} error: {{.*}}to no optimal layout but 'TrainingOptimal'
  coopVecOuterProductAccumulate(Vector(1), Vector(2), halves, 0, 0, Layout.InferencingOptimal, Format.Float16);
}

[Differentiable] Vector layer(Vector x) {
  // DERIVATIVE: :[[@LINE+1]]:{{.*}} error: {{.*}}only a product of 'Float16' has a derivative
  return coopVecMatMul OF(x, halves, FloatE4M3, Layout.InferencingOptimal);
}
ENTRY derivative() { fwd_diff(layer)(diffPair(Vector(1), Vector(2))).d.store(halves); }

ENTRY varying(uniform Layout layout) {
  // VARYING: :[[@LINE+1]]:{{.*}} error: the formats and layouts of a cooperative operation must be constants
  coopVecMatMul OF(Vector(1), halves, Float16, layout).store(halves);
}
