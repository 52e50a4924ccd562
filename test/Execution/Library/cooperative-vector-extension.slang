// With SPV_NV_cooperative_vector, products and sums are the device's. They run only
// with `--param cooperative-vectors`, since lavapipe lacks the extension.
// RUN: shader-translate %s -capability spvCooperativeVectorNV -O0 -o %t.spv && %current-spirv-val %t.spv
// RUN: shader-translate %s -capability cooperative_vector_training -o %t.spv && %current-spirv-val %t.spv
// RUN: %if current-driver %{ spirv-dis %t.spv | FileCheck %s %}
// DEFINE: %{job} = shader-run -validate %s report=zeros:4 weights=zeros:1024 trained=zeros:4096 halves=zeros:1024 \
// DEFINE:   address=pointer:float:zeros:1024 -dispatch fill -dispatch train -dispatch multiply -expect report=0,1
// RUN: %{job} -target spirv
// RUN: %if cooperative-vectors %{ %{job} -target spirv -capability cooperative_vector %}

// CHECK-DAG: OpCapability CooperativeVectorNV
// CHECK-DAG: OpCapability CooperativeVectorTrainingNV

#include "Inputs/expect.slangh"

RWByteAddressBuffer weights, trained;
RWStructuredBuffer<half> halves;
uniform uint *address;

typealias Format = CoopVecComponentType;
typealias Layout = CoopVecMatrixLayout;

static const int rows = 8, columns = 16, bytesAt = 512, sumsAt = 8192;

int weight(int row, int column) { return (row * 5 + column * column) % 7 - 3; }

CoopVec<T, N> count<T : __BuiltinArithmeticType, let N : int>(int first) {
  CoopVec<T, N> x;
  for (int i = 0; i < N; ++i)
    x[i] = T((first + i) % 5 - 2);
  return x;
}

CoopVec<T, M> multiplyByHand<T : __BuiltinArithmeticType, let M : int, let K : int>(CoopVec<T, K> x) {
  var y = CoopVec<T, M>(0);
  for (int i = 0; i < M; ++i)
    for (int k = 0; k < K; ++k)
      y[i] += T(M == rows ? weight(i, k) : weight(k, i)) * x[k];
  return y;
}

[shader("compute")] [numthreads(1, 1, 1)] void fill() {
  for (int i = 0; i < rows * columns; ++i) {
    halves[i] = half(weight(i / columns, i % columns));
    weights.Store(2 * i, halves[i]);
    weights.Store(bytesAt + i, int8_t(halves[i]));
  }
  for (int i = 0; i < rows * columns / 2; ++i)
    address[i] = weights.Load(4 * i);
}

// The same weights in the device's own layout, a row from each thread.
// CHECK: OpCooperativeVectorOuterProductAccumulateNV
// CHECK: OpCooperativeVectorReduceSumAccumulateNV
[shader("compute")] [numthreads(rows, 1, 1)] void train(int thread : SV_GroupIndex) {
  var unit = CoopVec<half, rows>(0);
  unit[thread] = 1;
  coopVecOuterProductAccumulate(unit, coopVecLoad<columns>(halves, 2 * columns * thread), trained, 0, 0,
                                Layout.TrainingOptimal, Format.Float16);
  coopVecReduceSumAccumulate(unit * thread, trained, sumsAt);
}

#define LAYER(NAME, MATRIX, LAYOUT)                                            \
  [Differentiable] CoopVec<half, rows> NAME(CoopVec<half, columns> x) {        \
    return coopVecMatMul<half, rows>(x, Format.Float16, MATRIX, 0, Format.Float16, Layout.LAYOUT, false, \
                                     2 * columns);                             \
  }
LAYER(ofBytes, weights, RowMajor)
LAYER(ofElements, halves, RowMajor)
LAYER(ofPointer, address, RowMajor)
LAYER(ofTrained, trained, TrainingOptimal)

#define EXPECT_LAYER(NAME)                                                     \
  {                                                                            \
    var pair = diffPair(x);                                                    \
    EXPECT(NAME(x) == y && fwd_diff(NAME)(diffPair(x * x, x)).d == y);         \
    bwd_diff(NAME)(pair, seed);                                                \
    EXPECT(pair.d == back);                                                    \
  }

// CHECK-COUNT-15: OpCooperativeVectorMatrixMulNV
// CHECK-NOT: OpCooperativeVectorMatrixMulNV
[shader("compute")] [numthreads(32, 1, 1)] void multiply(int thread : SV_GroupIndex) {
  let x = count<half, columns>(thread), seed = count<half, rows>(3 * thread);
  let y = multiplyByHand<half, rows>(x), back = multiplyByHand<half, columns>(seed);
  EXPECT_LAYER(ofBytes)
  EXPECT_LAYER(ofElements)
  EXPECT_LAYER(ofPointer)
  EXPECT_LAYER(ofTrained)

  let bias = coopVecLoad<rows, half>(trained, sumsAt);
  EXPECT(bias == CoopVec<half, rows>(0, 1, 2, 3, 4, 5, 6, 7));
  EXPECT(coopVecMatMulAdd<half, rows>(x, Format.Float16, weights, 0, Format.Float16, trained, sumsAt,
                                      Format.Float16, Layout.ColumnMajor, true, 2 * columns) == y + bias);

  let whole = CoopVec<int, rows>(y);
  EXPECT(coopVecMatMul<int, rows>(CoopVec<int8_t, columns>(x), Format.SignedInt8, weights, bytesAt,
                                  Format.SignedInt8, Layout.RowMajor, false, columns) == whole);
  let packed = reinterpret<CoopVec<uint, columns / 4>>(CoopVec<int8_t, columns>(x));
  EXPECT(coopVecMatMulPacked<int, rows>(packed, Format.SignedInt8Packed, columns, weights, bytesAt,
                                        Format.SignedInt8, Layout.RowMajor, false, columns) == whole);

  // Not every device has this one, so it stays plain code.
  EXPECT(coopVecMatMul<float, rows>(x, Format.Float16, weights, 0, Format.Float16, Layout.RowMajor, false,
                                    2 * columns) == CoopVec<float, rows>(y));
}
