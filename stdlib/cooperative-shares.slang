// What one thread holds of a `CoopMat`, and the exchanges that change that.

#include "cooperative/capabilities.slangh"
#include "cooperative/forms.slangh"

int __coopChooseForm<T, let S : MemoryScope, let M : int, let N : int>() {
  if (S != MemoryScope.Subgroup || M % 8 != 0 || N % 8 != 0)
    return WHOLE;
  bool isByte = T is int8_t || T is uint8_t;
  bool isCommon = isByte || T is half || T is float || T is int || T is uint;
  __target_switch {
  case spirv:
    // `__CoopPlaces` counts rows and columns in `T`.
    return __namesCoopMatrices() && isCommon && (M < N ? N : M) <= (isByte ? 128 : 2048) ? DRIVER : WHOLE;
  case cuda:
  case cpp:
    return (isCommon || T is BFloat16) && __spreadsOverWarps() ? WARP : WHOLE;
  default:
    return WHOLE;
  }
}

// The CPU has nothing to gain, but on request it shows a shader what CUDA would.
bool __spreadsOverWarps() { return __hasFullWarps() && (__isPTX() || __namesCoopMatrices()); }

HOLDS(__hasFullWarps, subgroup_full_32)
HOLDS(__isPTX, cuda_sm_7_5)
HOLDS(__namesCoopMatrices, cooperative_matrix)

// For types that are known to be equal only once a form is chosen.
[Differentiable] __intrinsic_op(identity) To __coopRetype<To, From>(From value);

__intrinsic_type(cooperative_matrix) struct __CoopOpaque<T, SIZES, let exists : bool> {}

__intrinsic_op(coopMatLength) uint __coopGetLength<Matrix>(Matrix matrix);
__intrinsic_op(coopMatExtract) T __coopExtract<T, Matrix>(Matrix matrix, uint index);
__intrinsic_op(coopMatInsert) Matrix __coopInsert<T, Matrix>(Matrix matrix, uint index, T value);
__intrinsic_op(coopMatConvert) To __coopConvertOpaque<To, From>(From matrix);
__intrinsic_op(coopMatLoad)
Matrix __coopLoadOpaque<Matrix, E>(__ref E first, uint byColumns, uint stride);
__intrinsic_op(coopMatStore)
void __coopStoreOpaque<Matrix, E>(__ref E first, uint byColumns, uint stride, Matrix matrix);

// It conforms for every `T`, so that generic code can have custom derivatives.
// Integers still carry none.
struct __CoopShare<let Form : int, T : ICoopElement, SIZES> : IDifferentiable {
  typealias Opaque = __CoopOpaque<T, M, N, R, (Form == DRIVER)>;
  static const int count = Form == WHOLE ? M * N : Form == WARP ? M * N / 32 : 0;
  static const int runLength = Form == WARP ? count : 1;

  T __values[count];
  Opaque opaque;

  [Differentiable] __init() {
    __values = {};
    opaque = __default<Opaque>();
  }
  __init(Opaque matrix) {
    __values = {};
    opaque = matrix;
  }

  [ForceInline] static int getLength() {
    if (Form == DRIVER)
      return int(__coopGetLength(__default<Opaque>()));
    return count;
  }
  [ForceInline] static int getRunCount() { return Form == WARP ? 1 : getLength(); }

  __subscript(int index) -> T {
    [Differentiable] [ForceInline] get {
      if (Form == DRIVER)
        return __coopPick(this, index).__values[0];
      return __values[index];
    }
    [Differentiable] [ForceInline] set {
      if (Form == DRIVER) {
        __CoopList<T, 1> one = {};
        one.__values[0] = newValue;
        this = __coopReplace(this, index, one);
      } else {
        __values[index] = newValue;
      }
    }
  }

  typealias Differential = This;
  [Differentiable] static This dzero() { return This(); }
  [Differentiable] static This dadd(This a, This b) {
    if (Form == DRIVER && (T is half || T is float))
      return __coopAddInDriver(a, b);
    EACH_OF(This)
      a[i] = __coopConvert<T>(__coopConvert<T.__Number>(a[i]) + __coopConvert<T.__Number>(b[i]));
    return a;
  }
}

typealias __CoopList<T : ICoopElement, let Count : int> = __CoopShare<WHOLE, T, 1, Count, SUM>;

#define GENERICS let Form : int, T : ICoopElement, SIZES
#define ARGUMENTS Form, T, M, N, R
#define OWN SHARE(Form, T)
#define ALL SHARE(WHOLE, T)
#define ONE __CoopList<T, 1>
#define IS_NARROW(T) (T is half || T is BFloat16)

//===----------------------------------------------------------------------===//
// Components
//===----------------------------------------------------------------------===//

LINEAR(__coopPick, LIST(GENERICS), LIST(ARGUMENTS), OWN, ONE, LIST(, int index), LIST(, index),
       __coopReplace(OWN(), index, d)) {
  ONE one = {};
  one.__values[0] = __coopExtract<T>(x.opaque, uint(index));
  return one;
}

[ForwardDerivative(__coopReplaceForward)] [BackwardDerivative(__coopReplaceBackward)] [ForceInline]
OWN __coopReplace<GENERICS>(OWN x, int index, ONE one) {
  return OWN(__coopInsert(x.opaque, uint(index), one.__values[0]));
}

[Differentiable] [ForceInline] DifferentialPair<OWN>
__coopReplaceForward<GENERICS>(DifferentialPair<OWN> x, int index, DifferentialPair<ONE> one) {
  return diffPair(__coopReplace(x.p, index, one.p), __coopReplace(x.d, index, one.d));
}

[Differentiable] [ForceInline]
void __coopReplaceBackward<GENERICS>(inout DifferentialPair<OWN> x, int index,
                                     inout DifferentialPair<ONE> one, OWN d) {
  x = diffPair(x.p, __coopReplace(d, index, ONE()));
  one = diffPair(one.p, __coopPick(d, index));
}

[ForwardDerivative(__coopAddInDriverForward)] [BackwardDerivative(__coopAddInDriverBackward)]
[ForceInline] OWN __coopAddInDriver<GENERICS>(OWN a, OWN b) {
  typealias Opaque = OWN.Opaque;
  return OWN(spirv_asm { result : $$Opaque = OpFAdd $(a.opaque) $(b.opaque) });
}

[Differentiable] [ForceInline] DifferentialPair<OWN>
__coopAddInDriverForward<GENERICS>(DifferentialPair<OWN> a, DifferentialPair<OWN> b) {
  return diffPair(__coopAddInDriver(a.p, b.p), __coopAddInDriver(a.d, b.d));
}

[Differentiable] [ForceInline]
void __coopAddInDriverBackward<GENERICS>(inout DifferentialPair<OWN> a, inout DifferentialPair<OWN> b, OWN d) {
  a = diffPair(a.p, d);
  b = diffPair(b.p, d);
}

// Where each component of a share is in the matrix, counting row by row.
struct __CoopPlaces<GENERICS> {
  typealias Opaque = OWN.Opaque;
  static groupshared T ramp[M < N ? N : M];
  // The lane that holds each component, and its index there.
  static groupshared Atomic<uint> owners[M * N];
  Opaque rows, columns;

  [ForceInline] __init() {
    rows = columns = __default<Opaque>();
    if (Form == DRIVER) {
      // With a stride of 0, every row or every column is the ramp. Subgroups need not
      // wait for each other, since all that any writes is the same.
      for (uint i = WaveGetLaneIndex(); i < max(M, N); i += WaveGetLaneCount())
        ramp[i] = __coopConvert<T>(i);
      GroupMemoryBarrierWithWaveSync();
      rows = __coopLoadOpaque<Opaque>(ramp[0], 1, 0);
      columns = __coopLoadOpaque<Opaque>(ramp[0], 0, 0);
    }
  }

  // The row and the column.
  [ForceInline] uint2 find(int i) {
    if (Form == WHOLE)
      return uint2(i / N, i % N);
    if (Form == DRIVER)
      return uint2(__coopConvert<uint>(__coopExtract<T>(rows, uint(i))),
                   __coopConvert<uint>(__coopExtract<T>(columns, uint(i))));
    uint lane = WaveGetLaneIndex(), blocks = (R == RIGHT ? M : N) / 8;
    uint2 held = uint2(i / 2 / blocks * 8 + lane / 4, i / 2 % blocks * 8 + i % 2 + lane % 4 * 2);
    return R == RIGHT ? held.yx : held;
  }
  [ForceInline] uint findIndex(int i) { return find(i).x * N + find(i).y; }
}

//===----------------------------------------------------------------------===//
// Exchanges
//===----------------------------------------------------------------------===//

// Each lane gets the whole matrix.
LINEAR(__coopGather, LIST(GENERICS), LIST(ARGUMENTS), OWN, ALL, , , LIST(__coopScatter<ARGUMENTS>(d))) {
  ALL whole = {};
  let places = __CoopPlaces<ARGUMENTS>();
  [loop] for (uint lane = 0; lane < WaveGetLaneCount(); ++lane)
    EACH_OF(OWN)
      whole[WaveReadLaneAt(places.findIndex(i), lane)] =
          __coopConvert<T>(WaveReadLaneAt(__coopConvert<T.__Number>(x[i]), lane));
  return whole;
}

LINEAR(__coopScatter, LIST(GENERICS), LIST(ARGUMENTS), ALL, OWN, , , __coopGather(d)) {
  OWN own = {};
  let places = __CoopPlaces<ARGUMENTS>();
  EACH_OF(OWN) own[i] = x[places.findIndex(i)];
  return own;
}

// From one of a driver's types of matrix to another, perhaps transposed.
#define OTHER __CoopShare<DRIVER, U, Rows, Columns, Use>
#define OTHER_GENERICS U : ICoopElement, let Rows : int, let Columns : int, let Use : USE, let transposes : bool

LINEAR(__coopPermute, LIST(OTHER_GENERICS, GENERICS), LIST(U, Rows, Columns, Use, transposes, ARGUMENTS),
       OWN, OTHER, , , LIST(__coopRetype<OWN>(__coopPermute<T, M, N, R, transposes>(d)))) {
  typealias From = __CoopPlaces<ARGUMENTS>;
  let from = From();
  EACH_OF(OWN) From.owners[from.findIndex(i)].store(WaveGetLaneIndex() << 16 | i);
  GroupMemoryBarrierWithWaveSync();
  let to = __CoopPlaces<DRIVER, U, Rows, Columns, Use>();
  OTHER result = {};
  [loop] for (int j = 0; j < OTHER.getLength(); ++j) {
    uint2 at = transposes ? to.find(j).yx : to.find(j);
    uint owner = From.owners[at.x * N + at.y].load();
    T.__Number wanted = T.__Number(0);
    EACH_OF(OWN) {
      let offered = WaveReadLaneAt(__coopConvert<T.__Number>(x[i]), owner >> 16);
      wanted = select(i == (owner & 0xffff), offered, wanted);
    }
    result[j] = __coopConvert<U>(wanted);
  }
  return result;
}

// A warp's share of the transpose of the matrix of `M` by `N` that it has in `x`.
#define HELD __CoopList<T, M * N / 32>
LINEAR(__coopFlip, LIST(T : ICoopElement, let M : int, let N : int), LIST(T, M, N), HELD, HELD, , ,
       LIST(__coopFlip<T, N, M>(d))) {
  uint lane = WaveGetLaneIndex();
  bool isOdd = (lane & 4) != 0;
  uint source = lane % 4 * 8 + lane / 8 + (lane & 4);
  HELD flipped = {};
  [ForceUnroll] for (int block = 0; block < M * N / 64; ++block) {
    // Two lanes want the two components of each other, so each asks in its turn.
    let even = __coopConvert<T.__Number>(x[2 * block]);
    let odd = __coopConvert<T.__Number>(x[2 * block + 1]);
    let first = WaveReadLaneAt(select(isOdd, odd, even), source);
    let second = WaveReadLaneAt(select(isOdd, even, odd), source ^ 4);
    int to = 2 * (block % (N / 8) * (M / 8) + block / (N / 8));
    flipped[to] = __coopConvert<T>(select(isOdd, second, first));
    flipped[to + 1] = __coopConvert<T>(select(isOdd, first, second));
  }
  return flipped;
}

// Marks a number that all lanes have in common, as it enters a matrix of `Count`
// components of which each holds `length`. A driver may hold a component twice.
#define COMMON(NAME, BACK)                                                     \
  LINEAR(NAME, let Count : int, Count, float, float, LIST(, int length), LIST(, length), \
         BACK<Count>(d, length))
COMMON(__coopBroadcast, __coopSum) { return x; }
COMMON(__coopSum, __coopBroadcast) { return WaveActiveSum(x) / (length * WaveGetLaneCount() / Count); }

[Differentiable] [ForceInline] OWN __coopFill<GENERICS>(T value) {
  OWN own = {};
  if (Form != WHOLE && (T is float || IS_NARROW(T)))
    value = __coopConvert<T>(__coopBroadcast<M * N>(__coopConvert<float>(value), OWN.getLength()));
  EACH_OF(OWN) own[i] = value;
  return own;
}

//===----------------------------------------------------------------------===//
// Conversions
//===----------------------------------------------------------------------===//

LINEAR(__coopConvertInDriver, LIST(U : ICoopElement, GENERICS), LIST(U, ARGUMENTS), OWN,
       SHARE(Form, U), , , LIST(__coopConvertInDriver<T>(d))) {
  return SHARE(Form, U)(__coopConvertOpaque<SHARE(Form, U).Opaque>(x.opaque));
}

// Another type of component.
[Differentiable] [ForceInline] SHARE(Form, U) __coopConvertShare<U : ICoopElement, GENERICS>(OWN x) {
  if (T is U)
    return __coopRetype<SHARE(Form, U)>(x);
  if (Form == DRIVER)
    return __coopConvertInDriver<U>(x);
  SHARE(Form, U) result = {};
  EACH_OF(OWN) result[i] = __coopConvert<U>(x[i]);
  return result;
}

// Any form, use and type, of the matrix or of its transpose. A custom derivative
// would round to the type that it exchanges, so a warp's narrow floats go as `float`.
[Differentiable] [ForceInline]
__CoopShare<To, U, Rows, Columns, Use>
__coopRearrange<let To : int, U : ICoopElement, let Rows : int, let Columns : int, let Use : USE,
                let transposes : bool, GENERICS>(OWN x) {
  typealias Result = __CoopShare<To, U, Rows, Columns, Use>;
  if (Form == To && R == Use && !transposes)
    return __coopRetype<Result>(__coopConvertShare<U>(x));
  if (Form == WARP && IS_NARROW(T))
    return __coopRearrange<To, U, Rows, Columns, Use, transposes>(__coopConvertShare<float>(x));
  if (To == WARP && IS_NARROW(U))
    return __coopConvertShare<U>(__coopRearrange<To, float, Rows, Columns, Use, transposes>(x));

  Result result = {};
  if (Form == WARP && To == WARP) {
    HELD held = {};
    EACH_OF(OWN) held[i] = x[i];
    if (((R == RIGHT) != (Use == RIGHT)) != transposes)
      held = __coopRetype<HELD>(__coopFlip<T, R == RIGHT ? N : M, R == RIGHT ? M : N>(
          __coopRetype<__CoopList<T, (R == RIGHT ? N : M) * (R == RIGHT ? M : N) / 32>>(held)));
    EACH_OF(OWN) result[i] = __coopConvert<U>(held[i]);
  } else if (Form == DRIVER && To == DRIVER) {
    result = __coopRetype<Result>(__coopPermute<U, Rows, Columns, Use, transposes>(x));
  } else if (Form != WHOLE) {
    result = __coopRearrange<To, U, Rows, Columns, Use, transposes>(__coopGather(x));
  } else if (To != WHOLE) {
    result = __coopScatter<To>(__coopRearrange<WHOLE, U, Rows, Columns, Use, transposes>(x));
  } else {
    EACH_OF(OWN) result[i] = __coopConvert<U>(x[transposes ? i % M * N + i / M : i]);
  }
  return result;
}
