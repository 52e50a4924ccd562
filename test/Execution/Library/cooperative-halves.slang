// Cooperative types whose components are narrower than the memory's elements.
// RUN: %run %s -target %{no-hlsl} report=zeros:4 bytes=zeros:16 words=zeros:8 \
// RUN:   address=pointer:float:zeros:8 -expect report=0,1

#include "Inputs/expect.slangh"

RWByteAddressBuffer bytes;
RWStructuredBuffer<uint> words;
uniform float *address;

typealias Pair = CoopVec<half, 2>;
typealias Tile<T : ICoopElement, let Use : linalg.CoopMatMatrixUse> =
    linalg.CoopMat<T, MemoryScope.Workgroup, 2, 2, Use>;

[Differentiable] half square(Pair x) {
  let y = coopVecMatMul<half, 2>(x, CoopVecComponentType.Float16, bytes, 0, CoopVecComponentType.Float16,
                                 CoopVecMatrixLayout.TrainingOptimal, false, 0);
  return (y * x)[1];
}

[numthreads(4, 1, 1)]
void main(uint thread : SV_GroupIndex) {
  let a = Pair(thread, 1);
  coopVecOuterProductAccumulate(a, Pair(1, 2), bytes, 0, 0, CoopVecMatrixLayout.TrainingOptimal,
                                CoopVecComponentType.Float16);
  coopVecReduceSumAccumulate(a, words, 0);
  coopVecOuterProductAccumulate(a, Pair(1, 2), (void *)address, 8, CoopVecMatrixLayout.RowMajor,
                                CoopVecComponentType.Float32);
  coopVecReduceSumAccumulate(a, (void *)(address + 4));
  AllMemoryBarrierWithGroupSync();
  EXPECT(coopVecMatMulAdd<half, 2>(Pair(1), CoopVecComponentType.Float16, (void *)address,
                                   CoopVecComponentType.Float32, (void *)(address + 4),
                                   CoopVecComponentType.Float16, CoopVecMatrixLayout.RowMajor, false,
                                   8) == Pair(24, 16));
  EXPECT(coopVecLoad<4, half>(bytes) == CoopVec<half, 4>(6, 12, 4, 8) && words[0] == 0x44004600);

  var x = diffPair(Pair(1, 2));
  bwd_diff(square)(x, 1.0h);
  EXPECT(x.d == Pair(8, 36));

  using namespace linalg;
  let left = Tile<half, CoopMatMatrixUse.MatrixA>.Load<CoopMatMatrixLayout.RowMajor>(bytes, 0, 2);
  let product = coopMatMulAdd<int8_t, true>(Tile<BFloat16, CoopMatMatrixUse.MatrixA>(left),
                                            Tile<FloatE4M3, CoopMatMatrixUse.MatrixB>(2),
                                            Tile<int8_t, CoopMatMatrixUse.MatrixAccumulator>(100));
  product.Store<CoopMatMatrixLayout.RowMajor>(words, 2, 1);
  EXPECT(words[2] == 0x7f7f && words[3] == 0x7c7c);
}
