// Vectors and matrices. The checker supplies their operators, constructors,
// swizzles and indexing, and short names such as `float3x4`.

#include "members.slangh"

struct vector<T = float, let N : int = 4> : IRWArray<T> {
  typealias Element = T;
  static const int elementCount = N;

  int getCount() { return N; }
}

struct matrix<T = float, let R : int = 4, let C : int = 4> : IRWArray<vector<T, C>> {
  int getCount() { return R; }
}

extension<T : __BuiltinFloatingPointType, let N : int> vector<T, N> : IFloat {
  FLOAT_MEMBERS([0])
}

extension<T : __BuiltinIntegerType, let N : int> vector<T, N> : IInteger {
  INTEGER_MEMBERS([0])
}

extension<T : __BuiltinFloatingPointType, let R : int, let C : int> matrix<T, R, C> : IFloat {
  FLOAT_MEMBERS([0][0])
}

// In generic code, an element may be known only to be differentiable.

extension<T : IDifferentiable, let N : int> vector<T, N> : IDifferentiable {
  typealias Differential = vector<T.Differential, N>;

  [Differentiable] __intrinsic_op(zero) static Differential dzero();
  [Differentiable] __intrinsic_op(add) static Differential dadd(Differential a, Differential b);
}

extension<T : IDifferentiable, let R : int, let C : int> matrix<T, R, C> : IDifferentiable {
  typealias Differential = matrix<T.Differential, R, C>;

  [Differentiable] __intrinsic_op(zero) static Differential dzero();
  [Differentiable] __intrinsic_op(add) static Differential dadd(Differential a, Differential b);
}
