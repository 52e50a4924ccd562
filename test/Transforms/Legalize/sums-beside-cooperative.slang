// Sums may not wait in groupshared memory if a cooperative instruction reads or
// writes their buffer.
// DEFINE: %{compile} = shader-translate %s -capability cooperative_matrix -o %t.spv
// RUN: %{compile} -DFROM=other -DTO=other && grep -q groupSums %t.spv
// RUN: %{compile} -DFROM=sums -DTO=other && not grep -q groupSums %t.spv
// RUN: %{compile} -DFROM=other -DTO=sums && not grep -q groupSums %t.spv

using namespace linalg;
typealias Tile = CoopMat<float, MemoryScope.Subgroup, 16, 16, CoopMatMatrixUse.MatrixAccumulator>;

RWByteAddressBuffer sums, other;
StructuredBuffer<float> input;
uniform uint place;

[shader("compute"), numthreads(64, 1, 1)]
void main(uint thread : SV_DispatchThreadID) {
  sums.InterlockedAddF32(place, input[thread]);
  Tile.Load<CoopMatMatrixLayout.RowMajor>(FROM, 0, 64).Store<CoopMatMatrixLayout.RowMajor>(TO, 1024, 64);
}
