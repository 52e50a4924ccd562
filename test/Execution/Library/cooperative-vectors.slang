// RUN: %run %s -target %{all} report=zeros:4 bytes=zeros:64 words=zeros:32 floats=zeros:16 -expect report=0,1
// RUN: %run %s -O0 -target spirv,hlsl report=zeros:4 bytes=zeros:64 words=zeros:32 floats=zeros:16 -expect report=0,1

#include "Inputs/expect.slangh"

RWByteAddressBuffer bytes;
RWStructuredBuffer<uint> words;
RWStructuredBuffer<float> floats;
groupshared float shared[8];
groupshared uint4 quads[2];

typealias Pair = CoopVec<float, 2>;
typealias Triple = CoopVec<float, 3>;
typealias Format = CoopVecComponentType;
typealias Layout = CoopVecMatrixLayout;

void testArithmetic() {
  let a = Triple(opaque(1.0), 2, 3);
  var b = Triple(CoopVec<int, 3>(4, 6, 9));
  EXPECT(a + b == Triple(5, 8, 12) && b / a - a == Triple(3, 1, 0) && -a * 2 == -2.0 * a);
  EXPECT(a < b && a <= a && a != b && !(Triple(1, 3, 0) < a));
  b *= a;
  b[0] += 1;
  EXPECT(b == Triple(5, 12, 27) && b % Triple(5) == Triple(0, 2, 2));
  EXPECT(clamp(b, Triple(6), Triple.replicate(20)) == Triple(6, 12, 20));
  EXPECT(fma(a, a, a) == Triple(2, 6, 12) && step(Triple(2), a) == Triple(0, 1, 1));
  NEAR(log(exp(a))[2], 3);
}

void testMemory() {
  let a = Triple(opaque(1.0), 2, 3);
  a.store(bytes, 16);
  a.store(floats, 16);
  a.store(shared, 16);
  a.storeAny(quads, 16);
  EXPECT(bytes.Load<float>(20) == 2 && floats[6] == 3 && shared[4] == 1 && quads[1].y == asuint(2.0));
  EXPECT(coopVecLoad<3, float>(bytes, 16) == a && coopVecLoad<3>(floats, 16) == a);
  EXPECT(coopVecLoadGroupshared<3>(shared, 16) == a && Triple.loadAny(quads, 16) == a);
}

// The rows (1, 2, 3) and (4, 5, 6) lie 16 bytes apart, before the biases 10 and 20.
[Differentiable] Pair layer(Triple x) {
  return coopVecMatMulAdd<float, 2>(x, Format.Float32, bytes, 0, Format.Float32, bytes, 32,
                                    Format.Float32, Layout.RowMajor, false, 16);
}

[Differentiable] float loss(Triple x) {
  let y = max(layer(x * x), Pair(0));
  return y[0] + 2 * y[1];
}

void testProducts() {
  CoopVec<float, 10>(1, 2, 3, 0, 4, 5, 6, 0, 10, 20).store(bytes);
  let x = Triple(opaque(1.0), 0, 2);
  EXPECT(layer(x) == Pair(17, 36));
  var sum = coopVecMatMul<float, 3>(Pair(1, 2), Format.Float32, bytes, 0, Format.Float32,
                                    Layout.ColumnMajor, false, 16);
  EXPECT(sum == Triple(9, 12, 15));
  sum.matMulAccum(Pair(1, 0), Format.Float32, bytes, 0, Format.Float32, Layout.RowMajor, true, 16);
  EXPECT(sum == Triple(10, 14, 18));

  var pair = diffPair(x);
  bwd_diff(loss)(pair, 1);
  EXPECT(pair.d == Triple(18, 0, 60));
  EXPECT(fwd_diff(loss)(diffPair(x, Triple(1))).d == 78);

  // The bytes (1, -2, 3, 9) and (-1, 0, 2, 9), of which the last do not count.
  words[0] = 0x0903fe01;
  words[1] = 0x090200ff;
  EXPECT(coopVecMatMulPacked<int, 2>(CoopVec<uint, 1>(0x7f0302ff), Format.SignedInt8Packed, 3, words,
                                     0, Format.SignedInt8, Layout.RowMajor, false, 4) ==
         CoopVec<int, 2>(4, 7));
  // The input becomes (127, 2).
  EXPECT(coopVecMatMul<int, 1>(Pair(300, 1.75), Format.SignedInt8, words, 0, Format.UnsignedInt8,
                               Layout.RowMajor, false, 4)[0] == 635);
  // 1.5 and -2, in 16 bits and in 8. The input 17 rounds to 16.
  words[0] = 0xc0003e00;
  words[1] = 0xc03c;
  EXPECT(coopVecMatMulAdd<float, 2>(CoopVec<float, 1>(17), Format.FloatE4M3, words, 4, Format.FloatE4M3,
                                    words, 0, Format.Float16, Layout.InferencingOptimal, false, 0) ==
         Pair(25.5, -34));
}

[numthreads(4, 1, 1)]
void main(uint thread : SV_GroupIndex) {
  if (thread == 0) {
    testArithmetic();
    testMemory();
    testProducts();
  }
  let a = Pair(thread, 1);
  let b = Triple(1, 2, 3);
  coopVecOuterProductAccumulate(a, b, bytes, 64, 0, Layout.TrainingOptimal, Format.Float32);
  coopVecOuterProductAccumulate(a, b, words, 64, 8, Layout.ColumnMajor, Format.Float32);
  coopVecReduceSumAccumulate(a, floats, 32);
  AllMemoryBarrierWithGroupSync();
  EXPECT(coopVecLoad<6, float>(bytes, 64) == CoopVec<float, 6>(6, 12, 18, 4, 8, 12));
  EXPECT(asfloat(words[17]) == 4 && asfloat(words[20]) == 18 && floats[8] == 6 && floats[9] == 4);
}
