// `linalg.CoopMat`. Every thread of the scope holds the whole matrix, row by row,
// so nothing depends on the size of a wave and only a store involves other threads.

#define COUNT (M * N)
#define EACH for (int i = 0; i < M * N; ++i)
#define SELF linalg.CoopMat<T, S, M, N, R>
#define SHAPE let S : MemoryScope, let M : int, let N : int, let R : linalg.CoopMatMatrixUse
#define OVERLOAD [Differentiable] [__loadedWith("linalg")]
#define LIST(...) __VA_ARGS__
#define ACCUMULATOR(T, M, N) CoopMat<T, S, M, N, CoopMatMatrixUse.MatrixAccumulator>

#include "cooperative/arithmetic.slangh"
#include "cooperative/memories.slangh"

[sealed] interface ICoopElement {
  // The type that it is computed in.
  associatedtype __Number : __BuiltinArithmeticType;
}

extension<T : __BuiltinArithmeticType> T : ICoopElement { typealias __Number = T; }
extension<T : __ISmallFloat> T : ICoopElement { typealias __Number = float; }

[Differentiable] __intrinsic_op(cast) To __coopCast<To, From>(From value);
[Differentiable] To __coopConvert<To : ICoopElement, From : ICoopElement>(From value) {
  return __coopCast<To>(To.__Number(__coopCast<From.__Number>(value)));
}

// Waits for the threads that share a matrix.
void __coopSynchronize<let S : MemoryScope>() {
  static_assert(S == MemoryScope.Subgroup || S == MemoryScope.Workgroup,
                "the scope of a 'CoopMat' must be 'Subgroup' or 'Workgroup'");
  if (S == MemoryScope.Workgroup)
    AllMemoryBarrierWithGroupSync();
  else
    AllMemoryBarrierWithWaveSync();
}

bool __coopIsFirstThread<let S : MemoryScope>() {
  return S == MemoryScope.Workgroup ? all(__groupThreadID == 0) : WaveIsFirstLane();
}

// One thread stores, after the others have read what was there.
#define STORE_EACH(STATEMENT)                                                  \
  __coopSynchronize<S>();                                                      \
  if (__coopIsFirstThread<S>())                                                \
    EACH STATEMENT                                                             \
  __coopSynchronize<S>();

// An offset or a stride counts the memory's elements, or components if it has none.
#define COMPONENTS(KIND, COUNT) KIND##_COMPONENTS(COUNT)
#define BYTES_COMPONENTS(COUNT) COUNT
#define RW_BYTES_COMPONENTS(COUNT) COUNT
#define ELEMENTS_COMPONENTS(COUNT) (SIZE(E) == SIZE(T) ? COUNT : COUNT * SIZE(E) / SIZE(T))
#define RW_ELEMENTS_COMPONENTS ELEMENTS_COMPONENTS
#define POINTER_COMPONENTS ELEMENTS_COMPONENTS
#define RW_POINTER_COMPONENTS ELEMENTS_COMPONENTS
#define ARRAY_COMPONENTS ELEMENTS_COMPONENTS

#define ORDER let order : CoopMatMatrixLayout
#define PLACE(KIND) __locate<order>(i, COMPONENTS(KIND, element), COMPONENTS(KIND, stride))

#define LOAD(KIND)                                                             \
  static This Load<ORDER GENERICS(KIND, E)>(MEMORY(KIND, E, memory), uint element, uint stride) \
      EACH_RESULT(This, __coopLoad<T>(memory, PLACE(KIND)))
#define STORE(KIND)                                                            \
  void Store<ORDER GENERICS(KIND, E)>(MEMORY(KIND, E, memory), uint element, uint stride) { \
    STORE_EACH(__coopStore<T>(memory, PLACE(KIND), __values[i]);)              \
  }
#define FREE_LOAD(KIND)                                                        \
  SELF coopMatLoad<T : ICoopElement, SHAPE, ORDER GENERICS(KIND, E)>(          \
      MEMORY(KIND, E, memory), uint element, uint stride) {                    \
    return SELF.Load<order>(memory, element, stride);                          \
  }

// A lambda that captures is no `functype`, and a function is no `IFunc`.
#define MAP(RESULT, TYPES, COMPONENTS)                                         \
  [Differentiable] RESULT MapElement(functype(uint, uint, TYPES) -> T map)     \
      EACH_RESULT(LIST(RESULT), map(uint(i / N), uint(i % N), COMPONENTS))     \
  RESULT MapElement<F : IFunc<T, uint, uint, TYPES>>(F map)                    \
      EACH_RESULT(LIST(RESULT), map(uint(i / N), uint(i % N), COMPONENTS))

namespace linalg {

enum CoopMatMatrixUse { MatrixA, MatrixB, MatrixAccumulator }
enum CoopMatMatrixLayout { RowMajor, ColumnMajor }

struct CoopMat<T : ICoopElement, SHAPE> : IRWArray<T> {
  ARRAY_MEMBERS

  [Differentiable] __init<U : ICoopElement>(U value) {
    __values = makeArrayFromElement<T, COUNT>(__coopConvert<T>(value));
  }
  [Differentiable]
  __init<U : ICoopElement, let Use : CoopMatMatrixUse>(CoopMat<U, S, M, N, Use> other) {
    __values = {};
    EACH __values[i] = __coopConvert<T>(other.__values[i]);
  }

  [Differentiable] [mutating] void clear() { this = This(); }
  [Differentiable] [mutating] void copyFrom<U : ICoopElement>(CoopMat<U, S, M, N, R> other) {
    this = This(other);
  }
  [Differentiable] CoopMat<T, S, M, N, Use> convertUse<let Use : CoopMatMatrixUse>() {
    return CoopMat<T, S, M, N, Use>(this);
  }

  static uint GetLength() { return M * N; }
  static int GetRowCount() { return M; }
  static int GetColumnCount() { return N; }

  typealias __Transposed = CoopMat<T, S, N, M, CoopMatMatrixUse.MatrixB>;
  [Differentiable] __Transposed Transpose() EACH_RESULT(__Transposed, __values[i % M * N + i / M])

  MAP(This, T, __values[i])

  // Combines each block of `Height` by `Width` components into one.
  [Differentiable]
  ACCUMULATOR(T, M / Height, N / Width) __reduce<let Height : int, let Width : int>(
      functype(T, T) -> T combine) {
    ACCUMULATOR(T, M / Height, N / Width) result = {};
    EACH {
      int row = i / N, column = i % N;
      int block = row / Height * (N / Width) + column / Width;
      bool isFirst = row % Height == 0 && column % Width == 0;
      result[block] = isFirst ? __values[i] : combine(result[block], __values[i]);
    }
    return result;
  }

  // Repeats a matrix of one row or one column.
  [Differentiable]
  ACCUMULATOR(T, Rows, Columns) __repeat<let Rows : int, let Columns : int>() {
    ACCUMULATOR(T, Rows, Columns) result = {};
    for (int i = 0; i < Rows * Columns; ++i)
      result[i] = __values[i / Columns % M * N + i % Columns % N];
    return result;
  }

  [Differentiable]
  ACCUMULATOR(T, M, Columns) ReduceRow<let Columns : int>(functype(T, T) -> T combine) {
    return __reduce<1, N>(combine).__repeat<M, Columns>();
  }
  [Differentiable]
  ACCUMULATOR(T, Rows, N) ReduceColumn<let Rows : int>(functype(T, T) -> T combine) {
    return __reduce<M, 1>(combine).__repeat<Rows, N>();
  }
  [Differentiable]
  ACCUMULATOR(T, Rows, Columns) ReduceRowAndColumn<let Rows : int, let Columns : int>(
      functype(T, T) -> T combine) {
    return __reduce<M, N>(combine).__repeat<Rows, Columns>();
  }
  [Differentiable]
  ACCUMULATOR(T, M / 2, N / 2) Reduce2x2(functype(T, T) -> T combine) {
    static_assert(M % 2 == 0 && N % 2 == 0, "'Reduce2x2' needs even numbers of rows and columns");
    return __reduce<2, 2>(combine);
  }

  static uint __locate<ORDER>(uint i, uint first, uint stride) {
    return order == CoopMatMatrixLayout.RowMajor ? first + i / N * stride + i % N
                                                 : first + i % N * stride + i / N;
  }

  FOR_READABLE(LOAD)
  FOR_WRITABLE(STORE)

  static This Load<ORDER GENERICS(POINTER, E)>(MEMORY(POINTER, E, memory), uint stride) {
    return Load<order>(memory, 0, stride);
  }
  void Store<ORDER GENERICS(RW_POINTER, E)>(MEMORY(RW_POINTER, E, memory), uint stride) {
    Store<order>(memory, 0, stride);
  }

  static This LoadCoherent<ORDER>(Ptr<T> memory, uint element, uint stride, MemoryScope scope) {
    static_assert(M < 0, "'LoadCoherent' is not supported: use 'Load' after a barrier");
    return This();
  }
  void StoreCoherent<ORDER>(Ptr<T> memory, uint element, uint stride, MemoryScope scope) {
    static_assert(M < 0, "'StoreCoherent' is not supported: use 'Store' before a barrier");
  }
}

extension<T : __BuiltinArithmeticType, SHAPE> CoopMat<T, S, M, N, R> : IArithmetic {
  ARITHMETIC_MEMBERS
}

extension<T : __BuiltinFloatingPointType, SHAPE> CoopMat<T, S, M, N, R> : IDifferentiableArithmetic {
  DIFFERENTIAL_MEMBERS
}

// Maps several matrices at once, with the components of the others as `OTHERS`.
#define LIKE(U) CoopMat<U, S, M, N, R>
#define TUPLE(PARAMETERS, MATRICES, TYPES, OTHERS)                             \
  extension<T : ICoopElement, SHAPE, PARAMETERS> Tuple<SELF, MATRICES> {       \
    MAP(LIST(SELF), LIST(T, TYPES), LIST(this._0[i], OTHERS))                        \
  }

TUPLE(U : ICoopElement, LIKE(U), U, this._1[i])
TUPLE(LIST(U : ICoopElement, V : ICoopElement), LIST(LIKE(U), LIKE(V)), LIST(U, V),
      LIST(this._1[i], this._2[i]))
TUPLE(LIST(U : ICoopElement, V : ICoopElement, W : ICoopElement), LIST(LIKE(U), LIKE(V), LIKE(W)),
      LIST(U, V, W), LIST(this._1[i], this._2[i], this._3[i]))

FOR_READABLE(FREE_LOAD)

// Stops at the ends of an integer's range.
[Differentiable] T __addSaturating<T : __BuiltinArithmeticType>(T a, T b) {
  if (__isFloat<T>())
    return a + b;
  if (b < T(0))
    return max(a, no_diff T.__getLeast() - b) + b;
  return min(a, no_diff T.__getGreatest() - b) + b;
}

[Differentiable]
ACCUMULATOR(T, M, N) coopMatMulAdd<T : ICoopElement, let saturates : bool, A : ICoopElement,
                                   B : ICoopElement, C : ICoopElement, let S : MemoryScope,
                                   let M : int, let K : int, let N : int>(
    CoopMat<A, S, M, K, CoopMatMatrixUse.MatrixA> a, CoopMat<B, S, K, N, CoopMatMatrixUse.MatrixB> b,
    ACCUMULATOR(C, M, N) c) {
  typealias Number = T.__Number;
  ACCUMULATOR(T, M, N) result = {};
  EACH {
    Number sum = Number(0), start = __coopConvert<Number>(c[i]);
    for (int k = 0; k < K; ++k)
      sum += __coopConvert<Number>(a[i / N * K + k]) * __coopConvert<Number>(b[k * N + i % N]);
    result[i] = __coopConvert<T>(saturates ? __addSaturating(sum, start) : sum + start);
  }
  return result;
}

#include "cooperative/tensors.slangh"

} // namespace linalg

OPERATORS
