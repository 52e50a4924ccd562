// Matrices that are spread over a subgroup give what whole ones do.
// DEFINE: %{job} = shader-run -validate %s -capability cooperative_matrix report=zeros:4 numbers=zeros:2048 \
// DEFINE:   bytes=zeros:2048 words=zeros:2048 address=pointer:float:zeros:2048 -expect report=0,1
// RUN: %{job} -target %{native} -DLANES=32 -DTILE=16 -dispatch products -dispatch others -dispatch memory
// RUN: %{job} -target %{native} -DLANES=32 -DTILE=8 -DSIZES=24,40,16 -DANY_TYPE -dispatch products
// RUN: %if current-driver %{ %{job} -target spirv -DLANES=8 -DTILE=8 \
// RUN:   -dispatch products -dispatch others -dispatch memory %}

#define TOLERANCE 0
#include "Inputs/spread.slangh"

RWStructuredBuffer<uint> words;
uniform float *address;
groupshared half2 pairs[TILE * TILE];
struct Boxed { float value; }
groupshared Boxed boxes[TILE * TILE];

SUM(T) product<SCOPE, T : ICoopElement, A : ICoopElement, B : ICoopElement>() {
  return coopMatMulAdd<T, false>(MAKE_LEFT(A), MAKE_RIGHT(B), MAKE_SUM(T));
}
SUM(int) saturated<SCOPE>() {
  return coopMatMulAdd<int, true>(LEFT(int8_t)(2), RIGHT(int8_t)(3), MAKE_SUM(int) + SUM(int)(0x7ffffff0));
}

ENTRY void products(uint thread : SV_GroupIndex) {
  fillNumbers(thread);
  SAME(product, , float, half, half);
  SAME(product, , half, half, half);
  SAME(product, , int, int8_t, int8_t);
  SAME(product, , uint, uint8_t, uint8_t);
  SAME(saturated);
#ifdef ANY_TYPE
  SAME(product, , int, uint8_t, int8_t);
  SAME(product, , int, int8_t, uint8_t);
  SAME(product, , float, BFloat16, BFloat16);
  SAME(product, , float, float, FloatE4M3);
#endif
}

#define MAKE(T, USE, FIRST) make<T, S, TILE, TILE, Use.USE>(FIRST)
#define FLOATS MAKE(float, MatrixAccumulator, 0)
#define CASE(NAME, T, USE, ...) SQUARE(T, USE) NAME<SCOPE>() { return __VA_ARGS__; }

float add(float a, float b) { return a + b; }
float mix(uint row, uint column, float a, half b) { return row * a - column * float(b); }

CASE(arithmetic, float, MatrixAccumulator, -(FLOATS * FLOATS + 2 * FLOATS - SQUARE(float, MatrixAccumulator)(5)))
CASE(narrowed, half, MatrixAccumulator, SQUARE(half, MatrixAccumulator)(FLOATS))
CASE(truncated, int, MatrixAccumulator, SQUARE(int, MatrixAccumulator)(FLOATS * 0.75))
CASE(toLeft, half, MatrixA, SQUARE(half, MatrixA)(FLOATS))
CASE(toRight, half, MatrixB, MAKE(half, MatrixA, 7).convertUse<Use.MatrixB>())
CASE(transposedLeft, half, MatrixB, MAKE(half, MatrixA, 7).Transpose())
CASE(transposedRight, half, MatrixB, MAKE(half, MatrixB, 7).Transpose())
CASE(rowSums, float, MatrixAccumulator, FLOATS.ReduceRow<TILE>(add))
CASE(mixed, float, MatrixAccumulator, makeTuple(FLOATS, MAKE(half, MatrixAccumulator, 9)).MapElement(mix))

SQUARE(float, MatrixAccumulator) rectified<SCOPE>() {
  var x = FLOATS;
  for (int i = 0; i < x.GetLength(); ++i)
    x[i] = max(x[i], 0);
  return x;
}

ENTRY void others(uint thread : SV_GroupIndex) {
  fillNumbers(thread);
  SAME(arithmetic);
  SAME(narrowed);
  SAME(truncated);
  SAME(toLeft);
  SAME(toRight);
  SAME(transposedLeft);
  SAME(transposedRight);
  SAME(rowSums);
  SAME(mixed);
  SAME(rectified);

  static const MemoryScope S = MemoryScope.Subgroup;
  let x = FLOATS;
  EXPECT(x.GetLength() == TILE * TILE / LANES);
  EXPECT(x == x && x < x + rectified<S>() && x != rectified<S>());
}

#define SUMS SQUARE(float, MatrixAccumulator)
#define THROUGH(NAME, T, USE, MEMORY, STRIDE)                                  \
  SQUARE(T, USE) NAME<SCOPE>() {                                               \
    MAKE(T, USE, 3).Store<Order.ColumnMajor>(MEMORY, 0, STRIDE);               \
    return SQUARE(T, USE).Load<Order.RowMajor>(MEMORY, 0, STRIDE);             \
  }

CASE(padded, float, MatrixAccumulator, SUMS.Load<Order.ColumnMajor>(numbers, 16, 32))
CASE(sliced, float, MatrixAccumulator,
     SUMS.Load(numbers, 0, TensorLayout<2, CoopMatClampMode.Constant>().Dimension(9, 7).Slice(1, TILE, 2, TILE)))
THROUGH(throughBytes, half, MatrixB, bytes, TILE)
THROUGH(throughWords, half, MatrixA, words, TILE / 2)
THROUGH(throughPairs, half, MatrixA, pairs, TILE)
THROUGH(throughBoxes, float, MatrixAccumulator, boxes, TILE)
THROUGH(throughPointer, float, MatrixAccumulator, address, TILE)

ENTRY void memory(uint thread : SV_GroupIndex) {
  fillNumbers(thread);
  SAME(padded);
  SAME(sliced);
  SAME(throughBytes);
  SAME(throughWords);
  SAME(throughPairs);
  SAME(throughBoxes);
  SAME(throughPointer);
}
