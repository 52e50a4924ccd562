// RUN: not shader-translate %s -entry packed -o %t.spv 2>&1 | FileCheck %s --check-prefix PACKED
// RUN: not shader-translate %s -entry format -o %t.spv 2>&1 | FileCheck %s --check-prefix FORMAT
// RUN: not shader-translate %s -entry count -o %t.spv 2>&1 | FileCheck %s --check-prefix COMPONENTS
// RUN: not shader-translate %s -entry decoder -o %t.spv 2>&1 | FileCheck %s --check-prefix DECODER
// RUN: not shader-translate %s -entry scope -o %t.spv 2>&1 | FileCheck %s --check-prefix SCOPE

using namespace linalg;

RWByteAddressBuffer bytes;

typealias Format = CoopVecComponentType;
typealias Tile<let S : MemoryScope> = CoopMat<int, S, 2, 2, CoopMatMatrixUse.MatrixA>;

[numthreads(1, 1, 1)] void packed() {
  // PACKED: errors.slang:[[@LINE+1]]:{{.*}} error: {{.*}}a packed interpretation needs
  let y = coopVecMatMul<int, 2>(CoopVec<uint, 1>(1), Format.SignedInt8Packed, bytes, 0,
                                Format.SignedInt8, CoopVecMatrixLayout.RowMajor, false, 4);
  y.store(bytes);
}

[numthreads(1, 1, 1)] void format() {
  let v = CoopVec<float, 2>(1);
  // FORMAT: errors.slang:[[@LINE+1]]:{{.*}} error: {{.*}}accumulated only as 'Float16' or 'Float32'
  coopVecOuterProductAccumulate(v, v, bytes, 0, 4, CoopVecMatrixLayout.RowMajor, Format.FloatE4M3);
}

[numthreads(1, 1, 1)] void count() {
  // COMPONENTS: errors.slang:[[@LINE+1]]:{{.*}} error: {{.*}}one for each component
  CoopVec<float, 3>(1, 2).store(bytes);
}

int decode(uint *block, uint blockIndex[1], uint index[1]) { return int(*block); }

[numthreads(1, 1, 1)] void decoder() {
  // DECODER: errors.slang:[[@LINE+1]]:{{.*}} error: {{.*}}through a decoding function
  bytes.Store(0, Tile<MemoryScope.Subgroup>.Load<uint>(bytes, 0, TensorLayout<1>(), decode)[0]);
}

[numthreads(1, 1, 1)] void scope() {
  // SCOPE: errors.slang:[[@LINE+1]]:{{.*}} error: {{.*}}must be 'Subgroup' or 'Workgroup'
  Tile<MemoryScope.Device>(1).Store<CoopMatMatrixLayout.RowMajor>(bytes, 0, 2);
}
