// RUN: %run %s -target %{all} report=zeros:4 input=0,1,2,3,4,5,6,7,8,9,10,11 output=zeros:16 -expect report=0,1
// RUN: %run %s -DSCOPE=Workgroup report=zeros:4 input=0,1,2,3,4,5,6,7,8,9,10,11 output=zeros:16 -expect report=0,1

#include "Inputs/expect.slangh"

#ifndef SCOPE
#define SCOPE Subgroup
#endif

using namespace linalg;

StructuredBuffer<float> input;
RWStructuredBuffer<float> output;
groupshared uint2 pairs[4];

typealias Use = CoopMatMatrixUse;
typealias Order = CoopMatMatrixLayout;
typealias Matrix<let M : int, let N : int, let R : Use> = CoopMat<float, MemoryScope.SCOPE, M, N, R>;
typealias Square = Matrix<2, 2, Use.MatrixAccumulator>;

float4 list<let R : Use>(Matrix<2, 2, R> m) { return float4(m[0], m[1], m[2], m[3]); }

[Differentiable] float add(float a, float b) { return a + b; }
[Differentiable] float weigh(uint row, uint column, float x) { return x * (10 * row + column); }
float subtract(uint row, uint column, float a, float b) { return a - b; }

[Differentiable] float total(Square x) {
  let product = coopMatMulAdd<float, false>(x.convertUse<Use.MatrixA>(), x.Transpose(), 2.0 * x);
  return product.MapElement(weigh).ReduceRowAndColumn<1, 1>(add)[0];
}

void testTensors() {
  let grid = TensorLayout<2, CoopMatClampMode.Constant>().Dimension(3, 4);
  EXPECT(list(Square.Load(input, 0, grid.Slice(1, 2, 1, 2))) == float4(5, 6, 9, 10));
  EXPECT(list(Square.Load(input, 0, grid.Slice(2, 2, -1, 2).ClampValue(asuint(-1.0)))) ==
         float4(-1, 8, -1, -1));
  EXPECT(list(Square.Load(input, 0, grid.Slice(1, 2, 1, 2), linalg.TensorView<2, false, 1, 0>())) ==
         float4(5, 9, 6, 10));
  let mirror = TensorLayout<1, CoopMatClampMode.RepeatMirrored>().Dimension(3).Slice(1, 4);
  EXPECT(list(Square.Load(input, 4, mirror)) == float4(5, 6, 5, 4));
  Square(7).Store(output, 8, grid.Dimension(2, 2).Slice(1, 2, 0, 2));
  EXPECT(output[9] == 0 && output[11] == 7 && output[12] == 0);
}

[numthreads(4, 1, 1)]
void main() {
  let a = Matrix<2, 3, Use.MatrixA>.Load<Order.RowMajor>(input, 1, 4);
  let b = coopMatLoad<float, MemoryScope.SCOPE, 3, 2, Use.MatrixB, Order.ColumnMajor>(input, 0, 3);
  let c = coopMatMulAdd<float, false>(a, b, Square(1));
  EXPECT(list(c) == float4(9, 27, 21, 75));
  EXPECT(list(c * c - c * 2) == float4(63, 675, 399, 5475) && -c < c && c % c == Square());
  EXPECT(list(c.ReduceRow<2>(add)) == float4(36, 36, 96, 96));
  EXPECT(list(c.ReduceColumn<2>(add)) == float4(30, 102, 30, 102) && c.Reduce2x2(add)[0] == 132);

  float shift = input[2];
  EXPECT(list(c.MapElement((uint row, uint column, float x) => x + shift)) == float4(11, 29, 23, 77));
  EXPECT(makeTuple(c, Square(9)).MapElement(subtract)[3] == 66);

  // A matrix may go back where it came from, and through memory of another type.
  c.Store<Order.ColumnMajor>(output, 0, 2);
  (Square.Load<Order.RowMajor>(output, 0, 2) + c).Store<Order.RowMajor>(output, 0, 2);
  EXPECT(output[0] == 18 && output[1] == 48 && output[2] == 48);
  c.Store<Order.RowMajor>(pairs, 1, 2);
  EXPECT(pairs[3].x == asuint(21.0) && Square.Load<Order.RowMajor>(pairs, 1, 2) == c);

  let x = Square.Load<Order.RowMajor>(input, 1, 2);
  var pair = diffPair(x);
  bwd_diff(total)(pair, 1);
  EXPECT(list(pair.d) == float4(33, 46, 97, 132));
  EXPECT(fwd_diff(total)(diffPair(x, Square(1))).d == 308);

  testTensors();
}
