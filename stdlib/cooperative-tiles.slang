// `a * b + c` for the shares of cooperative matrices.

#include "cooperative/capabilities.slangh"
#include "cooperative/forms.slangh"

#define DIMENSIONS let M : int, let K : int, let N : int
#define A_OF(FORM, T) __CoopShare<FORM, T, M, K, LEFT>
#define B_OF(FORM, T) __CoopShare<FORM, T, K, N, RIGHT>
#define C_OF(FORM, T) __CoopShare<FORM, T, M, N, SUM>
#define TYPES T : ICoopElement, A : ICoopElement, B : ICoopElement, C : ICoopElement
#define FORMS let FormA : int, let FormB : int, let FormC : int
#define OPERANDS A_OF(FormA, A) a, B_OF(FormB, B) b, C_OF(FormC, C) c
#define PAIR(...) DifferentialPair<__VA_ARGS__>

// Stops at the ends of an integer's range.
[Differentiable] T __addSaturating<T : __BuiltinArithmeticType>(T a, T b) {
  if (__isFloat<T>())
    return a + b;
  if (b < T(0))
    return max(a, no_diff T.__getLeast() - b) + b;
  return min(a, no_diff T.__getGreatest() - b) + b;
}

// Adds the third operand. All three are spread alike.
[Differentiable] [ForceInline]
SHARE(Form, T) __coopFinishSums<T : ICoopElement, let saturates : bool, let Form : int, S : ICoopElement,
                                C : ICoopElement, SIZES>(SHARE(Form, S) sums, SHARE(Form, C) c) {
  SHARE(Form, T) result = {};
  EACH_OF(SHARE(Form, T)) {
    let sum = __coopConvert<T.__Number>(sums[i]), start = __coopConvert<T.__Number>(c[i]);
    result[i] = __coopConvert<T>(saturates ? __addSaturating(sum, start) : sum + start);
  }
  return result;
}

// Each thread computes all of it, in whatever forms the matrices are.
[Differentiable]
C_OF(Form, T) __coopMultiplyWhole<let Form : int, let saturates : bool, TYPES, FORMS, DIMENSIONS>(OPERANDS) {
  typealias Number = T.__Number;
  let left = __coopRearrange<WHOLE, A, M, K, LEFT, false>(a);
  let right = __coopRearrange<WHOLE, B, K, N, RIGHT, false>(b);
  let start = __coopRearrange<WHOLE, C, M, N, SUM, false>(c);
  C_OF(WHOLE, Number) sums = {};
  for (int i = 0; i < M * N; ++i) {
    Number sum = Number(0);
    for (int k = 0; k < K; ++k)
      sum += __coopConvert<Number>(left[i / N * K + k]) * __coopConvert<Number>(right[k * N + i % N]);
    sums[i] = sum;
  }
  return __coopRearrange<Form, T, M, N, SUM, false>(__coopFinishSums<T, saturates>(sums, start));
}

//===----------------------------------------------------------------------===//
// Vulkan
//===----------------------------------------------------------------------===//

__intrinsic_op(coopMatMulAdd) D __coopMultiplyOpaque<D, A, B, C>(A a, B b, C c);

[ForwardDerivative(__coopMultiplyInDriverForward<T, A, B, C, M, K, N>)]
[BackwardDerivative(__coopMultiplyInDriverBackward<T, A, B, C, M, K, N>)] [ForceInline]
C_OF(DRIVER, T) __coopMultiplyInDriver<TYPES, DIMENSIONS>(A_OF(DRIVER, A) a, B_OF(DRIVER, B) b,
                                                          C_OF(DRIVER, C) c) {
  return C_OF(DRIVER, T)(__coopMultiplyOpaque<C_OF(DRIVER, T).Opaque>(a.opaque, b.opaque, c.opaque));
}

[Differentiable] [ForceInline]
PAIR(C_OF(DRIVER, T)) __coopMultiplyInDriverForward<TYPES, DIMENSIONS>(
    PAIR(A_OF(DRIVER, A)) a, PAIR(B_OF(DRIVER, B)) b, PAIR(C_OF(DRIVER, C)) c) {
  let partial = __coopMultiplyInDriver<T>(a.p, b.d, c.d);
  return diffPair(__coopMultiplyInDriver<T>(a.p, b.p, c.p), __coopMultiplyInDriver<T>(a.d, b.p, partial));
}

// The device is known to have these two products only if they are of the same kind.
[Differentiable] [ForceInline]
void __coopMultiplyInDriverBackward<TYPES, DIMENSIONS>(
    inout PAIR(A_OF(DRIVER, A)) a, inout PAIR(B_OF(DRIVER, B)) b, inout PAIR(C_OF(DRIVER, C)) c,
    C_OF(DRIVER, T) d) {
  static const int Form = M == K && K == N ? DRIVER : WHOLE;
  let forA = __coopMultiplyAdd<Form, false, T>(__coopRearrange<Form, A, M, N, LEFT, false>(d),
                                               __coopRearrange<Form, B, N, K, RIGHT, true>(b.p),
                                               __CoopShare<Form, T, M, K, SUM>());
  let forB = __coopMultiplyAdd<Form, false, T>(__coopRearrange<Form, A, K, M, LEFT, true>(a.p),
                                               __coopRearrange<Form, B, M, N, RIGHT, false>(d),
                                               __CoopShare<Form, T, K, N, SUM>());
  a = diffPair(a.p, __coopRearrange<DRIVER, A, M, K, LEFT, false>(forA));
  b = diffPair(b.p, __coopRearrange<DRIVER, B, K, N, RIGHT, false>(forB));
  c = diffPair(c.p, __coopConvertShare<C>(d));
}

//===----------------------------------------------------------------------===//
// CUDA
//===----------------------------------------------------------------------===//

__intrinsic_op(waveMatrixMultiplyAdd) float4 __multiplyHalves(uint4 a, uint2 b, float4 c);
__intrinsic_op(waveMatrixMultiplyAddBFloat16) float4 __multiplyBFloat16(uint4 a, uint2 b, float4 c);
__intrinsic_op(waveMatrixMultiplyAddBytes)
int2 __multiplyBytes(uint a, uint b, int2 c, bool isSignedA, bool isSignedB);

HOLDS(__isAmpere, cuda_sm_8_0)

// What they add to a lane's two sums of one block, for the CPU. `TERMS` makes a
// vector of a word of either factor.
#define EMULATE(SUMS, WORD_A, WORD_B, TERMS)                                   \
  for (uint lane = WaveGetLaneIndex(), t = 0; t < 4; ++t)                      \
    [ForceUnroll] for (uint i = 0; i < 2; ++i)                                 \
      SUMS += dot(TERMS(A, WaveReadLaneAt(WORD_A, lane / 4 * 4 + t)),          \
                  TERMS(B, WaveReadLaneAt(WORD_B, lane % 4 * 8 + 4 * i + t)));

[ForceInline] int2 __multiplyByteBlocks<A, B>(uint a, uint b, int2 c) {
  __target_switch {
  case cpp:
#define AS_BYTES(T, WORD) (T is int8_t ? int4(bit_cast<int8_t4>(WORD)) : int4(bit_cast<uint8_t4>(WORD)))
    EMULATE(c[i], a, b, AS_BYTES)
    return c;
  default:
    return __multiplyBytes(a, b, c, A is int8_t, B is int8_t);
  }
}

[ForceInline] float4 __multiplyTile<Narrow : ICoopElement>(uint4 a, uint2 b, float4 c) {
  __target_switch {
  case cpp:
#define AS_FLOATS(T, WORD) __coopCast<float2>(bit_cast<vector<Narrow, 2>>(WORD))
    [ForceUnroll] for (int block = 0; block < 4; ++block)
      EMULATE(c[block % 2 * 2 + i], a[block], b[block / 2], AS_FLOATS)
    return c;
  default:
    if (Narrow is half)
      return __multiplyHalves(a, b, c);
    return __multiplyBFloat16(a, b, c);
  }
}

// A lane's two components of a block. Zeros pad the matrix to whole tiles.
[ForceInline]
vector<T, 2> __coopGetBlock<T : __BuiltinArithmeticType, SIZES>(SHARE(WARP, T) x, int row, int column) {
  int rows = (R == RIGHT ? N : M) / 8, columns = (R == RIGHT ? M : N) / 8;
  if (row >= rows || column >= columns)
    return vector<T, 2>(T(0));
  int first = 2 * (row * columns + column);
  return vector<T, 2>(x[first], x[first + 1]);
}

#define EACH_BLOCK(NAME, SIZE, STEP) [ForceUnroll] for (int NAME = 0; NAME < SIZE / 8; NAME += STEP)

[ForceInline]
C_OF(WARP, int) __coopMultiplyBytes<A : ICoopElement, B : ICoopElement, DIMENSIONS>(
    A_OF(WARP, A) a, B_OF(WARP, B) b) {
  let left = __coopConvertShare<uint>(a);
  let right = __coopConvertShare<uint>(b);
  C_OF(WARP, int) result = {};
  EACH_BLOCK(row, M, 1) EACH_BLOCK(column, N, 1) {
    int2 sums = 0;
    // The instruction takes the terms in another order, but alike from both factors.
#define BYTES(X, ROW)                                                          \
  bit_cast<uint>(uint8_t4(uint4(__coopGetBlock(X, ROW, k), __coopGetBlock(X, ROW, k + 1))))
    EACH_BLOCK(k, K, 2)
      sums = __multiplyByteBlocks<A, B>(BYTES(left, row), BYTES(right, column), sums);
    result[2 * (row * (N / 8) + column)] = sums.x;
    result[2 * (row * (N / 8) + column) + 1] = sums.y;
  }
  return result;
}

[ForceInline] uint __coopPack<Narrow>(float2 pair) {
  if (Narrow is half)
    return bit_cast<uint>(half2(pair));
  return asuint(pair.x) >> 16 | (asuint(pair.y) & 0xffff0000);
}

#define FLOAT_A A_OF(WARP, float)
#define FLOAT_B B_OF(WARP, float)
#define FLOAT_C C_OF(WARP, float)

[ForceInline] FLOAT_C __coopMultiplyTiles<Narrow : ICoopElement, DIMENSIONS>(FLOAT_A a, FLOAT_B b, FLOAT_C c) {
  EACH_BLOCK(row, M, 2) EACH_BLOCK(column, N, 1) {
    float4 sums = float4(__coopGetBlock(c, row, column), __coopGetBlock(c, row + 1, column));
#define WORD(X, ROW, COLUMN) __coopPack<Narrow>(__coopGetBlock(X, ROW, COLUMN))
    EACH_BLOCK(k, K, 2) {
      uint4 left = uint4(WORD(a, row, k), WORD(a, row + 1, k),
                         WORD(a, row, k + 1), WORD(a, row + 1, k + 1));
      uint2 right = uint2(WORD(b, column, k), WORD(b, column, k + 1));
      sums = __multiplyTile<Narrow>(left, right, sums);
    }
    [ForceUnroll] for (int i = 0; i < 4; ++i)
      if (row + i / 2 < M / 8)
        c[2 * ((row + i / 2) * (N / 8) + column) + i % 2] = sums[i];
  }
  return c;
}

// A matrix as `scale * (high + low)`, where tensor cores can take both terms. A
// derivative has the range and the precision of `float`, even that of a `half`.
struct __CoopTerms<Narrow : ICoopElement, let isNarrow : bool, SIZES> {
  SHARE(WARP, float) high, low;
  float scale;

  [ForceInline] __init(SHARE(WARP, float) x) {
    high = x;
    low = SHARE(WARP, float)();
    scale = 1;
    if (isNarrow)
      return;
    float largest = 0;
    EACH_OF(SHARE(WARP, float)) largest = max(largest, select(isfinite(x[i]), abs(x[i]), 0.0));
    // The power of two that brings it just below 2^15.
    uint exponent = max(WaveActiveMax(asuint(largest)) >> 23, 15) - 14;
    scale = asfloat(exponent << 23);
    EACH_OF(SHARE(WARP, float)) {
      float scaled = x[i] * asfloat((254 - exponent) << 23);
      high[i] = __coopConvert<float>(__coopConvert<Narrow>(scaled));
      low[i] = select(isfinite(scaled), scaled - high[i], 0.0);
    }
  }
}

// The flags say which factors hold only values of the type `Narrow`.
#define FACTORS Narrow : ICoopElement, let isNarrowA : bool, let isNarrowB : bool, DIMENSIONS

[ForwardDerivative(__coopMultiplyInWarpForward<Narrow, isNarrowA, isNarrowB, M, K, N>)]
[BackwardDerivative(__coopMultiplyInWarpBackward<Narrow, isNarrowA, isNarrowB, M, K, N>)] [ForceInline]
FLOAT_C __coopMultiplyInWarp<FACTORS>(FLOAT_A a, FLOAT_B b) {
  let left = __CoopTerms<Narrow, isNarrowA, M, K, LEFT>(a);
  let right = __CoopTerms<Narrow, isNarrowB, K, N, RIGHT>(b);
  FLOAT_C sum = {};
  if (!isNarrowA)
    sum = __coopMultiplyTiles<Narrow>(left.low, right.high, sum);
  if (!isNarrowB)
    sum = __coopMultiplyTiles<Narrow>(left.high, right.low, sum);
  sum = __coopMultiplyTiles<Narrow>(left.high, right.high, sum);
  EACH_OF(FLOAT_C) sum[i] = sum[i] * left.scale * right.scale;
  return sum;
}

[Differentiable] [ForceInline]
PAIR(FLOAT_C) __coopMultiplyInWarpForward<FACTORS>(PAIR(FLOAT_A) a, PAIR(FLOAT_B) b) {
  return diffPair(__coopMultiplyInWarp<Narrow, isNarrowA, isNarrowB>(a.p, b.p),
                  FLOAT_C.dadd(__coopMultiplyInWarp<Narrow, false, isNarrowB>(a.d, b.p),
                               __coopMultiplyInWarp<Narrow, isNarrowA, false>(a.p, b.d)));
}

[Differentiable] [ForceInline]
void __coopMultiplyInWarpBackward<FACTORS>(inout PAIR(FLOAT_A) a, inout PAIR(FLOAT_B) b, FLOAT_C d) {
  let forA = __coopMultiplyInWarp<Narrow, false, isNarrowB>(
      __coopRearrange<WARP, float, M, N, LEFT, false>(d),
      __coopRearrange<WARP, float, N, K, RIGHT, true>(b.p));
  // The transpose of that for `b`, which is how a warp holds a right factor.
  let forB = __coopMultiplyInWarp<Narrow, false, isNarrowA>(
      __coopRearrange<WARP, float, N, M, LEFT, true>(d),
      __coopRearrange<WARP, float, M, K, RIGHT, false>(a.p));
  a = diffPair(a.p, __coopRearrange<WARP, float, M, K, LEFT, false>(forA));
  b = diffPair(b.p, __coopRearrange<WARP, float, K, N, RIGHT, true>(forB));
}

// A rule would keep `c` for reverse mode, and no loop that does so can be replayed.
[Differentiable] [ForceInline]
FLOAT_C __coopMultiplyThenAdd<Narrow : ICoopElement, DIMENSIONS>(FLOAT_A a, FLOAT_B b, FLOAT_C c) {
  return FLOAT_C.dadd(__coopMultiplyInWarp<Narrow, true, true>(a, b), c);
}

[PrimalSubstitute(__coopMultiplyThenAdd<Narrow, M, K, N>)] [Differentiable] [ForceInline]
FLOAT_C __coopMultiplyAddInWarp<Narrow : ICoopElement, DIMENSIONS>(FLOAT_A a, FLOAT_B b, FLOAT_C c) {
  return __coopMultiplyTiles<Narrow>(a, b, c);
}

//===----------------------------------------------------------------------===//
// The choice among them
//===----------------------------------------------------------------------===//

struct __CoopProduct<T : ICoopElement, A : ICoopElement, B : ICoopElement, C : ICoopElement> {
  extern static const bool isOfFloats = __isFloat<T.__Number>() && __isFloat<A.__Number>() &&
                                        __isFloat<B.__Number>() && __isFloat<C.__Number>();
  extern static const bool isOfIntegers = __isInt<T>() && __isInt<A>() && __isInt<B>() && __isInt<C>();
  extern static const bool isOfNarrowFloats =
      isOfFloats && A is B && (A is half || (A is BFloat16 && (__isAmpere() || !__isPTX())));
  extern static const bool isOfBytes = isOfIntegers && sizeof(A) == 1 && sizeof(B) == 1 && sizeof(T) == 4;
}

[Differentiable] [ForceInline]
C_OF(Form, T) __coopMultiplyAdd<let Form : int, let saturates : bool, TYPES, FORMS, DIMENSIONS>(OPERANDS) {
  typealias Product = __CoopProduct<T, A, B, C>;
#define ALL_ARE(FORM) (Form == FORM && FormA == FORM && FormB == FORM && FormC == FORM)
#define AS(FORM)                                                               \
  let left = __coopRetype<A_OF(FORM, A)>(a);                                   \
  let right = __coopRetype<B_OF(FORM, B)>(b);                                  \
  let start = __coopRetype<C_OF(FORM, C)>(c);

  if (ALL_ARE(DRIVER) && (Product.isOfFloats || Product.isOfIntegers)) {
    AS(DRIVER)
    // Devices differ in whether they saturate, and in when.
    if (saturates && Product.isOfIntegers)
      return __coopRetype<C_OF(Form, T)>(__coopFinishSums<T, true>(
          __coopMultiplyInDriver<T>(left, right, C_OF(DRIVER, T)()), __coopConvertShare<T>(start)));
    return __coopRetype<C_OF(Form, T)>(__coopMultiplyInDriver<T>(left, right, start));
  }
  if (ALL_ARE(WARP) && Product.isOfNarrowFloats) {
    AS(WARP)
    return __coopRetype<C_OF(Form, T)>(__coopConvertShare<T>(__coopMultiplyAddInWarp<A>(
        __coopConvertShare<float>(left), __coopConvertShare<float>(right),
        __coopConvertShare<float>(start))));
  }
  if (ALL_ARE(WARP) && Product.isOfBytes) {
    AS(WARP)
    return __coopRetype<C_OF(Form, T)>(
        __coopFinishSums<T, saturates>(no_diff __coopMultiplyBytes(left, right), start));
  }
  return __coopMultiplyWhole<Form, saturates, T>(a, b, c);
}
