// Code that is generic over a matrix's layout takes every matrix.
// RUN: %expect %s

#include "../Language/Inputs/expect.slangh"

interface ISummable { float sum(); }

extension<let R : int, let C : int, let L : int> matrix<float, R, C, L> : ISummable {
  float sum() { return dot(mul(this, vector<float, C>(1)), vector<float, R>(1)); }
}

matrix<T, C, R, L> flip<T : __BuiltinFloatingPointType, let R : int, let C : int, let L : int>(
    matrix<T, R, C, L> m) {
  matrix<T, C, R, L> flipped = transpose(m);
  return flipped;
}

float total<S : ISummable>(S value) { return value.sum(); }

struct Pair {
  row_major float2x3 byRows;
  column_major float2x3 byColumns;
}

void test() {
  float2x3 m = float2x3(1, 2, 3, 4, 5, opaque(6));
  Pair pair = {m, 2 * m};
  EXPECT(total(m), 21);
  EXPECT(pair.byColumns.sum(), 42);
  EXPECT(flip(pair.byRows)[2][1], 6);
  EXPECT((flip<float, 2, 3, 2>(pair.byColumns)[0][1]), 8);
}
