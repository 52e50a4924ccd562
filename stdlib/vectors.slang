// Vectors and matrices. The checker supplies their operators, constructors,
// swizzles and indexing; the subscripts here only satisfy `IRWArray`.

#include "members.slangh"

struct vector<T = float, let N : int = 4> : IRWArray<T> {
  typealias Element = T;

  int getCount() { return N; }
  __subscript(int index) -> T {
    get { return this[index]; }
    set { this[index] = newValue; }
  }
}

struct matrix<T = float, let R : int = 4, let C : int = 4> : IRWArray<vector<T, C>> {
  int getCount() { return R; }
  __subscript(int row) -> vector<T, C> {
    get { return this[row]; }
    set { this[row] = newValue; }
  }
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

#define ALIASES_OF_SIZE(T, N)                                                  \
  typealias T##N = vector<T, N>;                                               \
  typealias T##N##x1 = matrix<T, N, 1>;                                        \
  typealias T##N##x2 = matrix<T, N, 2>;                                        \
  typealias T##N##x3 = matrix<T, N, 3>;                                        \
  typealias T##N##x4 = matrix<T, N, 4>;
#define ALIASES(T)                                                             \
  ALIASES_OF_SIZE(T, 1)                                                        \
  ALIASES_OF_SIZE(T, 2)                                                        \
  ALIASES_OF_SIZE(T, 3)                                                        \
  ALIASES_OF_SIZE(T, 4)

ALIASES(bool)
ALIASES(int8_t)
ALIASES(uint8_t)
ALIASES(int16_t)
ALIASES(uint16_t)
ALIASES(int)
ALIASES(uint)
ALIASES(int32_t)
ALIASES(uint32_t)
ALIASES(int64_t)
ALIASES(uint64_t)
ALIASES(intptr_t)
ALIASES(uintptr_t)
ALIASES(half)
ALIASES(float)
ALIASES(double)
ALIASES(float16_t)
ALIASES(float32_t)
ALIASES(float64_t)
