// Products of a `CoopVec` with a matrix in memory, and the sums that train one.
// Formats and layouts are constants, so only one case of each choice remains.

#include "cooperative/capabilities.slangh"
#include "cooperative/memories.slangh"

enum CoopVecComponentType {
  FloatE4M3, FloatE5M2, Float16, Float32, Float64,
  SignedInt8, SignedInt16, SignedInt32, SignedInt64, SignedInt8Packed,
  UnsignedInt8, UnsignedInt16, UnsignedInt32, UnsignedInt64, UnsignedInt8Packed
}

enum CoopVecMatrixLayout { RowMajor, ColumnMajor, InferencingOptimal, TrainingOptimal }

#define NUMBER __BuiltinArithmeticType
#define FORMAT constexpr CoopVecComponentType
#define IS(NAME) (format == CoopVecComponentType.NAME)
#define IS_INTEGER(BITS) (IS(SignedInt##BITS) | IS(UnsignedInt##BITS))

//===----------------------------------------------------------------------===//
// Formats
//===----------------------------------------------------------------------===//

bool __coopIsPacked(CoopVecComponentType format) { return IS_INTEGER(8Packed); }
bool __coopIsSigned(CoopVecComponentType format) {
  return int(format) < int(CoopVecComponentType.UnsignedInt8);
}

uint __coopGetSize(CoopVecComponentType format) {
  return select(IS(Float64) | IS_INTEGER(64), 8u,
                select(IS(Float32) | IS_INTEGER(32), 4u,
                       select(IS(Float16) | IS_INTEGER(16), 2u, 1u)));
}

// The component at `index`, of those that fill `word`. Not every target has narrow types.
T __coopUnpack<T : NUMBER>(uint word, uint index, CoopVecComponentType format) {
  uint width = 8 * __coopGetSize(format);
  uint bits = word >> (index * width % 32);
  if (IS(FloatE4M3))
    return T(__SmallFloatFormat<4, 3>.decode(bits & 0xff));
  if (IS(FloatE5M2))
    return T(__SmallFloatFormat<5, 2>.decode(bits & 0xff));
  if (IS(Float16))
    return T(f16tof32(bits));
  if (__coopIsSigned(format))
    return T(int(bits << (32 - width)) >> (32 - width));
  return T(bits << (32 - width) >> (32 - width));
}

#define READ(KIND)                                                             \
  T __coopRead<T : NUMBER GENERICS(KIND, E)>(MEMORY(KIND, E, memory), uint index, \
                                             CoopVecComponentType format) {    \
    if (IS(Float32))                                                           \
      return T(__coopLoad<float>(memory, index));                              \
    if (T is half && IS(Float16))                                              \
      return __coopLoad<T>(memory, index);                                     \
    if (__coopGetSize(format) <= 4)                                            \
      return __coopUnpack<T>(__coopLoad<uint>(memory, index / (4 / __coopGetSize(format))), \
                             index, format);                                   \
    uint2 bits = uint2(__coopLoad<uint>(memory, 2 * index), __coopLoad<uint>(memory, 2 * index + 1)); \
    if (IS(Float64))                                                           \
      return T(__bitcast<double>(bits));                                       \
    return IS(SignedInt64) ? T(__bitcast<int64_t>(bits)) : T(__bitcast<uint64_t>(bits)); \
  }

FOR_READABLE(READ)

// The nearest value that `format` has.
[Differentiable] T __coopRound<T : NUMBER, U : NUMBER>(U value, CoopVecComponentType format) {
  if (IS(FloatE4M3))
    return T(float(FloatE4M3(clamp(float(value), -448.0, 448.0))));
  if (IS(FloatE5M2))
    return T(float(FloatE5M2(clamp(float(value), -57344.0, 57344.0))));
  if (IS(Float16))
    return T(half(value));
  if (IS(Float32))
    return T(float(value));
  if (IS(Float64) | (__isInt<U>() & __coopGetSize(format) >= 4))
    return T(value);
  float count = exp2(float(8 * __coopGetSize(format)));
  float least = __coopIsSigned(format) ? -count / 2 : 0.0;
  return T(clamp(round(float(value)), least, least + count - 1));
}

// The operand that `input` stands for. A packed one has `Width` of 4.
[Differentiable]
CoopVec<T, Width * K> __coopInterpret<T : NUMBER, let Width : int, U : NUMBER, let K : int>(
    CoopVec<U, K> input, CoopVecComponentType format, int count) {
  static_assert(!__coopIsPacked(format) | (Width == 4 & (U is uint || U is int)),
                "a packed interpretation needs a function whose name ends in 'Packed', and an "
                "input of 32-bit integers");
  static_assert(count <= select(__coopIsPacked(format), 4 * K, K),
                "'k' is more than the number of values in the input");
  CoopVec<T, Width * K> result = {};
  if (Width == 4 && __coopIsPacked(format)) {
    [ForceUnroll] for (int i = 0; i < Width * K; ++i)
      result[i] = no_diff __coopUnpack<T>(uint(input[i / Width]), i, format);
  } else {
    [ForceUnroll] for (int i = 0; i < K; ++i)
      result[i] = __coopRound<T>(input[i], format);
  }
  return result;
}

// The steps from row to row and from column to column, in components. The
// optimal layouts are rows with nothing between them.
uint2 __coopGetSteps(CoopVecMatrixLayout layout, uint columns, uint stride,
                     CoopVecComponentType format) {
  uint step = stride / __coopGetSize(format);
  return select(layout == CoopVecMatrixLayout.ColumnMajor, uint2(1, step),
                uint2(select(layout == CoopVecMatrixLayout.RowMajor, step, columns), 1));
}

//===----------------------------------------------------------------------===//
// SPV_NV_cooperative_vector
//===----------------------------------------------------------------------===//

HOLDS(__namesCoopVectors, spvCooperativeVectorNV)
extern static const bool __hasCoopVectors = __namesCoopVectors();

// SPIR-V's number for a format.
uint __coopGetCode(CoopVecComponentType format) {
  uint index = uint(format);
  if (__coopIsPacked(format))
    return 1000491000 + uint(!__coopIsSigned(format));
  return IS(FloatE4M3) | IS(FloatE5M2) ? 1000491002 + index : index - (__coopIsSigned(format) ? 2 : 3);
}

bool __coopIsOptimal(CoopVecMatrixLayout layout) {
  return int(layout) >= int(CoopVecMatrixLayout.InferencingOptimal);
}

// Whether every device with the extension has this product in an order by rows or
// by columns.
bool __coopIsUniversal<T, U>(CoopVecComponentType format, CoopVecComponentType matrixFormat) {
  if (T is half && U is half)
    return IS(Float16) & matrixFormat == format;
  return (T is int) & matrixFormat == CoopVecComponentType.SignedInt8 &
         select(U is uint, IS(SignedInt8Packed), (U is int8_t || U is float) & IS(SignedInt8));
}

__intrinsic_op(coopVecMatMul)
Result __coopMultiplyVector<Result, E, Input>(__ref E first, int offset, Input input, uint inputFormat,
                                              uint format, int columns, uint layout, bool transpose,
                                              uint stride);
__intrinsic_op(coopVecOuterProductAccumulate)
void __coopAddOuterProduct<E, A, B>(__ref E first, int offset, A a, B b, uint layout, uint format,
                                    uint stride);
__intrinsic_op(coopVecReduceSumAccumulate) void __coopAddVector<E, V>(__ref E first, int offset, V v);

// The driver cannot reach a `groupshared` array.
#define IN_DRIVER(KIND) (__hasCoopVectors && KIND##_IS_BUFFER && KIND##_IS_DENSE(E))
#define FIRST(KIND, NAME) KIND##_AT(E, uint, NAME, 0)
#define ASSERT_PLAIN_LAYOUT                                                    \
  static_assert(!__hasCoopVectors | !__coopIsOptimal(memoryLayout),            \
                "with cooperative vectors of the device, an optimal layout needs a buffer or a " \
                "pointer whose elements are numbers or vectors")

// Only an optimal layout can be transposed, so the two orders take each other's place.
#define DRIVER_GENERICS(KIND) T : NUMBER, let M : int, U : NUMBER, let K : int GENERICS(KIND, E)
#define DRIVER_PARAMETERS(KIND)                                                \
  FORMAT inputFormat, constexpr int count, MEMORY(KIND, E, matrix), int offset, FORMAT format, \
  constexpr CoopVecMatrixLayout layout, constexpr bool transpose, uint stride
#define DRIVER_PRODUCT(T, M, INPUT, COUNT, TRANSPOSE)                          \
  __coopMultiplyByDevice<T, M>(INPUT, inputFormat, COUNT, matrix, offset, format, layout, TRANSPOSE, stride)
#define ASSERT_HALVES                                                          \
  static_assert(IS(Float16) & inputFormat == format,                           \
                "in an optimal layout of the device, only a product of 'Float16' has a derivative")

#define DRIVER_PRODUCTS(KIND)                                                  \
  [Differentiable] [ForceInline]                                               \
  DifferentialPair<__CoopList<T, M>> __coopMultiply##KIND##Forward<DRIVER_GENERICS(KIND)>( \
      DifferentialPair<__CoopList<U, K>> x, DRIVER_PARAMETERS(KIND)) {         \
    ASSERT_HALVES;                                                             \
    return diffPair(DRIVER_PRODUCT(T, M, x.p, count, transpose),               \
                    DRIVER_PRODUCT(T, M, x.d, count, transpose));              \
  }                                                                            \
  [Differentiable] [ForceInline]                                               \
  void __coopMultiply##KIND##Backward<DRIVER_GENERICS(KIND)>(                  \
      inout DifferentialPair<__CoopList<U, K>> x, DRIVER_PARAMETERS(KIND), __CoopList<T, M> d) { \
    ASSERT_HALVES;                                                             \
    x = diffPair(x.p, DRIVER_PRODUCT(U, K, d, M, !transpose));                 \
  }                                                                            \
  [ForwardDerivative(__coopMultiply##KIND##Forward)] [BackwardDerivative(__coopMultiply##KIND##Backward)] \
  [ForceInline]                                                                \
  __CoopList<T, M> __coopMultiplyByDevice<DRIVER_GENERICS(KIND)>(              \
      __CoopList<U, K> x, DRIVER_PARAMETERS(KIND)) {                           \
    bool swaps = transpose & !__coopIsOptimal(layout);                         \
    return __coopToList(__coopMultiplyVector<T[M]>(                            \
        FIRST(KIND, matrix), offset, __coopFromList(x), __coopGetCode(inputFormat), __coopGetCode(format), \
        count, uint(layout) ^ uint(swaps), transpose & !swaps, stride));       \
  }

[Differentiable] __CoopList<T, N> __coopToList<T : NUMBER, let N : int>(T values[N]) {
  __CoopList<T, N> list = {};
  list.__values = values;
  return list;
}
[Differentiable] T[N] __coopFromList<T : NUMBER, let N : int>(__CoopList<T, N> list) { return list.__values; }

FOR_READABLE(DRIVER_PRODUCTS)

//===----------------------------------------------------------------------===//
// Products
//===----------------------------------------------------------------------===//

#define PLACE(KIND, E, NAME) MEMORY(KIND, E, NAME), int NAME##Offset
#define PASS(NAME) NAME, NAME##Offset
#define MATRIX(KIND) PLACE(KIND, E, matrix), FORMAT matrixInterpretation
#define BIAS(KIND) PLACE(KIND, B, bias), FORMAT biasInterpretation
#define LAYOUT constexpr CoopVecMatrixLayout memoryLayout, constexpr bool transpose, uint matrixStride
#define INPUT CoopVec<U, K> input, FORMAT inputInterpretation

#define PRODUCT_PARTS(KIND)                                                    \
  [Differentiable]                                                             \
  CoopVec<T, M> __coopMultiply<T : NUMBER, let M : int, let K : int GENERICS(KIND, E)>( \
      CoopVec<T, K> input, int count, MATRIX(KIND), LAYOUT) {                  \
    uint2 steps = __coopGetSteps(memoryLayout, transpose ? M : count, matrixStride, \
                                 matrixInterpretation);                        \
    steps = transpose ? steps.yx : steps;                                      \
    uint first = uint(matrixOffset) / __coopGetSize(matrixInterpretation);     \
    CoopVec<T, M> result = {};                                                 \
    for (int row = 0; row < M; ++row) {                                        \
      T sum = T(0);                                                            \
      [ForceUnroll] for (int column = 0; column < K; ++column)                 \
        if (column < count)                                                    \
          sum += input[column] * no_diff __coopRead<T>(                        \
              matrix, first + row * steps.x + column * steps.y, matrixInterpretation); \
      result[row] = sum;                                                       \
    }                                                                          \
    return result;                                                             \
  }                                                                            \
  [Differentiable]                                                             \
  CoopVec<T, M> __coopProduct<T : NUMBER, let M : int, let Width : int, U : NUMBER, \
                              let K : int GENERICS(KIND, E)>(INPUT, constexpr int count, MATRIX(KIND), \
                                                             LAYOUT) {         \
    let operand = __coopInterpret<T, Width>(input, inputInterpretation, count); \
    if (IN_DRIVER(KIND)) {                                                     \
      if (__coopIsOptimal(memoryLayout) |                                      \
          (__coopIsUniversal<T, U>(inputInterpretation, matrixInterpretation) & \
           count == select(__coopIsPacked(inputInterpretation), 4 * K, K))) {  \
        CoopVec<T, M> result = {};                                             \
        result.__values = __coopFromList(__coopMultiplyByDevice<T, M>(         \
            __coopToList(input.__values), inputInterpretation, count, PASS(matrix), \
            matrixInterpretation, memoryLayout, transpose, matrixStride));     \
        return result;                                                         \
      }                                                                        \
    } else {                                                                   \
      ASSERT_PLAIN_LAYOUT;                                                     \
    }                                                                          \
    return __coopMultiply<T, M>(operand, count, PASS(matrix), matrixInterpretation, memoryLayout, \
                                transpose, matrixStride);                      \
  }                                                                            \
  CoopVec<T, M> __coopReadBias<T : NUMBER, let M : int GENERICS(KIND, B)>(BIAS(KIND)) { \
    uint first = uint(biasOffset) / __coopGetSize(biasInterpretation);         \
    CoopVec<T, M> result = {};                                                 \
    [ForceUnroll] for (int row = 0; row < M; ++row)                            \
      result[row] = __coopRead<T>(bias, first + row, biasInterpretation);      \
    return result;                                                             \
  }

FOR_READABLE(PRODUCT_PARTS)

#define PRODUCT(WIDTH, COUNT)                                                  \
  __coopProduct<T, M, WIDTH>(input, inputInterpretation, COUNT, PASS(matrix), matrixInterpretation, \
                             memoryLayout, transpose, matrixStride)
#define PLUS_BIAS add(no_diff __coopReadBias<T, M>(PASS(bias), biasInterpretation))

// `FORM` declares one, from its name, its memories' generic parameters, its
// parameters and its value.
#define LIST(...) __VA_ARGS__
#define PRODUCTS(FORM, KIND, PLAIN, BIASED)                                    \
  FORM(PLAIN, LIST(GENERICS(KIND, E)), (INPUT, MATRIX(KIND), LAYOUT), (PRODUCT(1, K))) \
  FORM(PLAIN##Packed, LIST(GENERICS(KIND, E)), (INPUT, constexpr int k, MATRIX(KIND), LAYOUT), \
       (PRODUCT(4, k)))                                                        \
  FORM(BIASED, LIST(GENERICS(KIND, E) GENERICS(KIND, B)),                      \
       (INPUT, MATRIX(KIND), BIAS(KIND), LAYOUT), (PRODUCT(1, K).PLUS_BIAS))   \
  FORM(BIASED##Packed, LIST(GENERICS(KIND, E) GENERICS(KIND, B)),              \
       (INPUT, constexpr int k, MATRIX(KIND), BIAS(KIND), LAYOUT), (PRODUCT(4, k).PLUS_BIAS))

#define FUNCTION(NAME, MORE, PARAMETERS, VALUE)                                \
  [Differentiable]                                                             \
  CoopVec<T, M> NAME<T : NUMBER, let M : int, let K : int, U : NUMBER MORE> PARAMETERS { \
    return VALUE;                                                              \
  }
#define METHOD(NAME, MORE, PARAMETERS, VALUE)                                  \
  [Differentiable] [mutating] void NAME<U : NUMBER, let K : int MORE> PARAMETERS { \
    this = add(VALUE);                                                         \
  }
#define FUNCTIONS(KIND) PRODUCTS(FUNCTION, KIND, coopVecMatMul, coopVecMatMulAdd)
#define METHODS(KIND) PRODUCTS(METHOD, KIND, matMulAccum, matMulAddAccum)

FOR_READABLE(FUNCTIONS)

extension<T : NUMBER, let M : int> CoopVec<T, M> {
  FOR_READABLE(METHODS)
}

//===----------------------------------------------------------------------===//
// Sums
//===----------------------------------------------------------------------===//

#define SUMS(KIND)                                                             \
  void __coopAddRow<T : NUMBER, let N : int GENERICS(KIND, E)>(                \
      CoopVec<T, N> row, MEMORY(KIND, E, memory), uint first, uint step,       \
      CoopVecComponentType format) {                                           \
    static_assert(IS(Float16) | IS(Float32),                                   \
                  "a 'CoopVec' can be accumulated only as 'Float16' or 'Float32'"); \
    static_assert(select(IS(Float16), __coopCanAdd<half>(memory), __coopCanAdd<float>(memory)), \
                  "a 'CoopVec' can be accumulated only into elements of the sum's own type, " \
                  "or into 32-bit integers that hold it");                     \
    [ForceUnroll] for (int i = 0; i < N; ++i) {                                \
      if (IS(Float16))                                                         \
        __coopAdd(memory, first + i * step, half(row[i]));                     \
      else                                                                     \
        __coopAdd(memory, first + i * step, float(row[i]));                    \
    }                                                                          \
  }                                                                            \
  void coopVecOuterProductAccumulate<T : NUMBER, let M : int, let N : int GENERICS(KIND, E)>( \
      CoopVec<T, M> a, CoopVec<T, N> b, MEMORY(KIND, E, matrix), int matrixOffset, \
      uint matrixStride, constexpr CoopVecMatrixLayout memoryLayout, FORMAT format) { \
    if (IN_DRIVER(KIND)) {                                                     \
      if (__coopIsOptimal(memoryLayout)) {                                     \
        static_assert(!__coopIsOptimal(memoryLayout) |                         \
                          ((T is half) & (IS(Float16) | IS(Float32)) &         \
                           memoryLayout == CoopVecMatrixLayout.TrainingOptimal), \
                      "the device adds only outer products of 'half', as 'Float16' or 'Float32', " \
                      "and to no optimal layout but 'TrainingOptimal'");       \
        __coopAddOuterProduct(FIRST(KIND, matrix), matrixOffset, a.__values, b.__values, \
                              uint(memoryLayout), __coopGetCode(format), matrixStride); \
        return;                                                                \
      }                                                                        \
    } else {                                                                   \
      ASSERT_PLAIN_LAYOUT;                                                     \
    }                                                                          \
    uint2 steps = __coopGetSteps(memoryLayout, N, matrixStride, format);       \
    uint first = uint(matrixOffset) / __coopGetSize(format);                   \
    for (int row = 0; row < M; ++row)                                          \
      __coopAddRow(a[row] * b, matrix, first + row * steps.x, steps.y, format); \
  }                                                                            \
  void coopVecReduceSumAccumulate<T : NUMBER, let N : int GENERICS(KIND, E)>(  \
      CoopVec<T, N> v, MEMORY(KIND, E, memory), int byteOffset) {              \
    static_assert(T is half || T is float,                                     \
                  "'coopVecReduceSumAccumulate' takes a 'CoopVec' of 'half' or 'float'"); \
    if (IN_DRIVER(KIND) && T is half)                                          \
      return __coopAddVector(FIRST(KIND, memory), byteOffset, v.__values);     \
    __coopAddRow(v, memory, uint(byteOffset) / SIZE(T), 1,                     \
                 T is half ? CoopVecComponentType.Float16 : CoopVecComponentType.Float32); \
  }

FOR_WRITABLE(SUMS)

//===----------------------------------------------------------------------===//
// The same at a `void*`, which takes no offset
//===----------------------------------------------------------------------===//

#undef PLACE
#undef PASS
#define PLACE(KIND, E, NAME) Ptr<void> NAME
#define PASS(NAME) Ptr<uint>(NAME), 0
#define ADDRESS_GENERICS(E)

FUNCTIONS(ADDRESS)

void coopVecOuterProductAccumulate<T : NUMBER, let M : int, let N : int>(
    CoopVec<T, M> a, CoopVec<T, N> b, Ptr<void> matrix, uint matrixStride,
    constexpr CoopVecMatrixLayout memoryLayout, FORMAT format) {
  if (IS(Float32))
    coopVecOuterProductAccumulate(a, b, Ptr<float>(matrix), 0, matrixStride, memoryLayout, format);
  else
    coopVecOuterProductAccumulate(a, b, PASS(matrix), matrixStride, memoryLayout, format);
}

void coopVecReduceSumAccumulate<T : NUMBER, let N : int>(CoopVec<T, N> v, Ptr<void> memory) {
  if (T is float)
    coopVecReduceSumAccumulate(v, Ptr<T>(memory), 0);
  else
    coopVecReduceSumAccumulate(v, PASS(memory));
}
