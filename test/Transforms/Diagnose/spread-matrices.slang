// RUN: not shader-translate %s -target ptx -o %t.ptx 2>&1 | FileCheck %s --implicit-check-not error:
// RUN: not shader-translate %s -capability cooperative_matrix -o %t.spv 2>&1 | FileCheck %s --implicit-check-not error:
// RUN: shader-translate %s -o %t.spv

using namespace linalg;

typealias Tile<let N : int> = CoopMat<float, MemoryScope.Subgroup, N, N, CoopMatMatrixUse.MatrixAccumulator>;

RWStructuredBuffer<Tile<16>> tiles;
RWStructuredBuffer<Tile<3>> smallTiles;
RWStructuredBuffer<float4> output;
groupshared Tile<16> common;
static Tile<16> own;

[shader("compute")] [numthreads(32, 1, 1)]
void main() {
  own = Tile<16>(1);
  smallTiles[0] = Tile<3>(1);
  // CHECK: :[[@LINE+1]]:{{.*}} error: a 'CoopMat' that is spread over a subgroup cannot be kept in a buffer
  tiles[0] = own;
  // CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}} or in 'groupshared' memory; use its 'Load' and 'Store'
  own = common;
  // CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}} cannot be reinterpreted
  output[0] = reinterpret<float4>(own);
}
