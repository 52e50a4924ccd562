// `linalg.CoopMat`. cooperative-shares.slang has what each thread holds of one, and
// cooperative-tiles.slang its product.

#define EACH EACH_OF(SELF.__Share)
#define EACH_PAIR                                                              \
  let ours = __gather(), theirs = other.__gather();                            \
  for (int i = 0; i < M * N; ++i)
#define SELF linalg.CoopMat<T, S, M, N, R>
#define SHAPE let S : MemoryScope, let M : int, let N : int, let R : linalg.CoopMatMatrixUse
#define OVERLOAD [Differentiable] [__loadedWith("linalg")]
#define ACCUMULATOR(T, M, N) CoopMat<T, S, M, N, CoopMatMatrixUse.MatrixAccumulator>

#include "cooperative/arithmetic.slangh"
#include "cooperative/forms.slangh"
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

// A loop over a thread's components, each with its row and its column in `at`.
#define EACH_AT(FORM, STATEMENT)                                               \
  let places = __CoopPlaces<FORM, T, M, N, R>();                               \
  EACH_OF(SHARE(FORM, T)) {                                                    \
    uint2 at = places.find(i);                                                 \
    STATEMENT                                                                  \
  }

// Threads store after all have read what was there. Where two components share an
// element, one thread stores all of them.
#define STORE_EACH(KIND, STATEMENT)                                            \
  __coopSynchronize<S>();                                                      \
  if (__form == WHOLE || KIND##_PACKS) {                                       \
    let values = __gather();                                                   \
    if (__coopIsFirstThread<S>()) { EACH_AT(WHOLE, STATEMENT) }                \
  } else {                                                                     \
    let values = __values;                                                     \
    EACH_AT(__form, STATEMENT)                                                 \
  }                                                                            \
  __coopSynchronize<S>();
#define RW_BYTES_PACKS false
#define RW_ELEMENTS_PACKS (SIZE(E) > SIZE(T))
#define RW_POINTER_PACKS RW_ELEMENTS_PACKS
#define ARRAY_PACKS RW_ELEMENTS_PACKS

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
#define PLACE(KIND) __locate<order>(at, COMPONENTS(KIND, element), COMPONENTS(KIND, stride))
#define IN_DRIVER(KIND) (__form == DRIVER && KIND##_IS_DENSE(E))

#define LOAD(KIND)                                                             \
  static This Load<ORDER GENERICS(KIND, E)>(MEMORY(KIND, E, memory), uint element, uint stride) { \
    if (IN_DRIVER(KIND))                                                       \
      return __of(__Share(__coopLoadOpaque<__Share.Opaque>(                    \
          KIND##_AT(E, T, memory, element), uint(order), stride)));            \
    This result = {};                                                          \
    EACH_AT(__form, result[i] = __coopLoad<T>(memory, PLACE(KIND));)           \
    return result;                                                             \
  }
#define STORE(KIND)                                                            \
  void Store<ORDER GENERICS(KIND, E)>(MEMORY(KIND, E, memory), uint element, uint stride) { \
    if (IN_DRIVER(KIND)) {                                                     \
      __coopSynchronize<S>();                                                  \
      __coopStoreOpaque(KIND##_AT(E, T, memory, element), uint(order), stride, __values.opaque); \
      __coopSynchronize<S>();                                                  \
      return;                                                                  \
    }                                                                          \
    STORE_EACH(KIND, __coopStore<T>(memory, PLACE(KIND), values[i]);)          \
  }
#define FREE_LOAD(KIND)                                                        \
  SELF coopMatLoad<T : ICoopElement, SHAPE, ORDER GENERICS(KIND, E)>(          \
      MEMORY(KIND, E, memory), uint element, uint stride) {                    \
    return SELF.Load<order>(memory, element, stride);                          \
  }

// A lambda that captures is no `functype`, and a function is no `IFunc`. `WHOLES`
// stands in if the matrices are not `ALIKE` in which thread holds what.
#define MAP_BODY(ALIKE, WHOLES, ...)                                           \
  {                                                                            \
    if (!(ALIKE))                                                              \
      return SELF.__scatter(WHOLES.MapElement(map).__gather());                \
    typealias Self = SELF;                                                     \
    Self result = {};                                                          \
    EACH_AT(Self.__form, result[i] = map(at.x, at.y, __VA_ARGS__);)            \
    return result;                                                             \
  }
#define MAP(TYPES, ALIKE, WHOLES, COMPONENTS)                                  \
  [Differentiable] SELF MapElement(functype(uint, uint, TYPES) -> T map)       \
      MAP_BODY(LIST(ALIKE), LIST(WHOLES), COMPONENTS)                          \
  SELF MapElement<F : IFunc<T, uint, uint, TYPES>>(F map) MAP_BODY(LIST(ALIKE), LIST(WHOLES), COMPONENTS)

namespace linalg {

enum CoopMatMatrixUse { MatrixA, MatrixB, MatrixAccumulator }
enum CoopMatMatrixLayout { RowMajor, ColumnMajor }

struct CoopMat<T : ICoopElement, SHAPE> : IRWArray<T> {
  extern static const int __form = __coopChooseForm<T, S, M, N>();
  typealias __Share = SHARE(__form, T);
  typealias __Whole = SHARE(WHOLE, T);

  __Share __values;
  int getCount() { return __Share.getLength(); }
  ARRAY_MEMBERS

  [Differentiable] __init<U : ICoopElement>(U value) {
    __values = __coopFill<__form, T, M, N, R>(__coopConvert<T>(value));
  }
  [Differentiable]
  __init<U : ICoopElement, let Use : CoopMatMatrixUse>(CoopMat<U, S, M, N, Use> other) {
    __values = __coopRearrange<__form, T, M, N, R, false>(other.__values);
  }

  [Differentiable] static This __of(__Share share) {
    This result = {};
    result.__values = share;
    return result;
  }
  [Differentiable] __Whole __gather() { return __coopRearrange<WHOLE, T, M, N, R, false>(__values); }
  [Differentiable] static This __scatter(__Whole whole) {
    return __of(__coopRearrange<__form, T, M, N, R, false>(whole));
  }
  [Differentiable] CoopMat<T, MemoryScope.Invocation, M, N, R> __unspread() {
    return CoopMat<T, MemoryScope.Invocation, M, N, R>.__scatter(__gather());
  }

  [Differentiable] [mutating] void clear() { this = This(); }
  [Differentiable] [mutating] void copyFrom<U : ICoopElement>(CoopMat<U, S, M, N, R> other) {
    this = This(other);
  }
  [Differentiable] CoopMat<T, S, M, N, Use> convertUse<let Use : CoopMatMatrixUse>() {
    return CoopMat<T, S, M, N, Use>(this);
  }

  static uint GetLength() { return uint(__Share.getLength()); }
  static int GetRowCount() { return M; }
  static int GetColumnCount() { return N; }

  typealias __Transposed = CoopMat<T, S, N, M, CoopMatMatrixUse.MatrixB>;
  [Differentiable] __Transposed Transpose() {
    return __Transposed.__of(__coopRearrange<__Transposed.__form, T, N, M, RIGHT, true>(__values));
  }

  MAP(T, true, this, __values[i])

  // Combines each block of `Height` by `Width` components into one, and repeats
  // what that leaves to fill the result.
  [Differentiable]
  ACCUMULATOR(T, Rows, Columns) __reduce<let Height : int, let Width : int, let Rows : int,
                                         let Columns : int>(functype(T, T) -> T combine) {
    static const int rows = M / Height, columns = N / Width;
    let whole = __gather();
    __CoopList<T, rows * columns> blocks = {};
    for (int i = 0; i < M * N; ++i) {
      int row = i / N, column = i % N;
      int block = row / Height * columns + column / Width;
      bool isFirst = row % Height == 0 && column % Width == 0;
      blocks[block] = isFirst ? whole[i] : combine(blocks[block], whole[i]);
    }
    __CoopShare<WHOLE, T, Rows, Columns, SUM> result = {};
    for (int i = 0; i < Rows * Columns; ++i)
      result[i] = blocks[i / Columns % rows * columns + i % Columns % columns];
    return ACCUMULATOR(T, Rows, Columns).__scatter(result);
  }

  [Differentiable]
  ACCUMULATOR(T, M, Columns) ReduceRow<let Columns : int>(functype(T, T) -> T combine) {
    return __reduce<1, N, M, Columns>(combine);
  }
  [Differentiable]
  ACCUMULATOR(T, Rows, N) ReduceColumn<let Rows : int>(functype(T, T) -> T combine) {
    return __reduce<M, 1, Rows, N>(combine);
  }
  [Differentiable]
  ACCUMULATOR(T, Rows, Columns) ReduceRowAndColumn<let Rows : int, let Columns : int>(
      functype(T, T) -> T combine) {
    return __reduce<M, N, Rows, Columns>(combine);
  }
  [Differentiable]
  ACCUMULATOR(T, M / 2, N / 2) Reduce2x2(functype(T, T) -> T combine) {
    static_assert(M % 2 == 0 && N % 2 == 0, "'Reduce2x2' needs even numbers of rows and columns");
    return __reduce<2, 2, M / 2, N / 2>(combine);
  }

  static uint __locate<ORDER>(uint2 at, uint first, uint stride) {
    return order == CoopMatMatrixLayout.RowMajor ? first + at.x * stride + at.y
                                                 : first + at.y * stride + at.x;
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

// Maps several matrices at once, with the components of the others as `OTHERS`. A
// driver may spread each type in its own way.
#define LIKE(U) CoopMat<U, S, M, N, R>
#define MATCHES(U) (LIKE(U).__form == SELF.__form && (U is T || SELF.__form != DRIVER))
#define ALL_OF(INDEX) this._##INDEX.__unspread()
#define TUPLE(PARAMETERS, MATRICES, TYPES, ALIKE, WHOLES, OTHERS)              \
  extension<T : ICoopElement, SHAPE, PARAMETERS> Tuple<SELF, MATRICES> {       \
    MAP(LIST(T, TYPES), LIST(ALIKE), makeTuple(ALL_OF(0), WHOLES), LIST(this._0[i], OTHERS)) \
  }

TUPLE(U : ICoopElement, LIKE(U), U, MATCHES(U), ALL_OF(1), this._1[i])
TUPLE(LIST(U : ICoopElement, V : ICoopElement), LIST(LIKE(U), LIKE(V)), LIST(U, V),
      MATCHES(U) && MATCHES(V), LIST(ALL_OF(1), ALL_OF(2)), LIST(this._1[i], this._2[i]))
TUPLE(LIST(U : ICoopElement, V : ICoopElement, W : ICoopElement), LIST(LIKE(U), LIKE(V), LIKE(W)),
      LIST(U, V, W), MATCHES(U) && MATCHES(V) && MATCHES(W), LIST(ALL_OF(1), ALL_OF(2), ALL_OF(3)),
      LIST(this._1[i], this._2[i], this._3[i]))

FOR_READABLE(FREE_LOAD)

[Differentiable]
ACCUMULATOR(T, M, N) coopMatMulAdd<T : ICoopElement, let saturates : bool, A : ICoopElement,
                                   B : ICoopElement, C : ICoopElement, let S : MemoryScope,
                                   let M : int, let K : int, let N : int>(
    CoopMat<A, S, M, K, CoopMatMatrixUse.MatrixA> a, CoopMat<B, S, K, N, CoopMatMatrixUse.MatrixB> b,
    ACCUMULATOR(C, M, N) c) {
  typealias Result = ACCUMULATOR(T, M, N);
  return Result.__of(__coopMultiplyAdd<Result.__form, saturates, T>(a.__values, b.__values, c.__values));
}

#include "cooperative/tensors.slangh"

} // namespace linalg

OPERATORS
