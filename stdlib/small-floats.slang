// Floating-point formats for storage alone. They carry derivatives as `half`
// does. `slangir-lower-small-floats` then makes integers of them.

#include "members.slangh"

[sealed] interface IFloatingPointCoopElement {}
[sealed] interface __ISmallFloat : IFloatingPointCoopElement, IDifferentiable
    where This.Differential == This {}

#define CONVERSION [Differentiable] __intrinsic_op(cast)

#define FORMAT(NAME, TYPE)                                                     \
  __intrinsic_type(scalar, TYPE) struct NAME : __ISmallFloat {                 \
    CONVERSION __init(float value);                                            \
    CONVERSION __init<T : IFloatingPointCoopElement>(T value);                 \
    DIFFERENTIAL_MEMBERS                                                       \
  }

FORMAT(BFloat16, bf16)
FORMAT(FloatE5M2, f8E5M2)
FORMAT(FloatE4M3, f8E4M3FN)

#define WIDEN(T)                                                               \
  extension T : IFloatingPointCoopElement {                                    \
    CONVERSION __init<S : __ISmallFloat>(S value);                             \
  }

WIDEN(half)
WIDEN(float)
WIDEN(double)

extension<T : __BuiltinFloatingPointType, let N : int> vector<T, N> {
  CONVERSION __init<S : __ISmallFloat>(vector<S, N> value);
}

extension<S : __ISmallFloat, let N : int> vector<S, N> {
  CONVERSION __init<T : IFloatingPointCoopElement>(vector<T, N> value);
}

CONVERSION
To floatCast<To : IFloatingPointCoopElement, From : IFloatingPointCoopElement>(From value);

[Differentiable] S dot<S : __ISmallFloat, let N : int>(vector<S, N> a, vector<S, N> b) {
  return floatCast<S>(dot(vector<float, N>(a), vector<float, N>(b)));
}

// The conversions that the pass calls, for `E` bits of exponent and `M` of
// mantissa. The format with four bits of exponent has no infinity: its last code
// is NaN, and the rest are numbers.
struct __SmallFloatFormat<let E : int, let M : int> {
  static const int bias = (1 << (E - 1)) - 1;
  static const uint nan = (1u << (E + M)) - 1;
  static const uint overflow = E == 4 ? nan : nan >> M << M;
  // The difference from `float`'s bias, in its place.
  static const uint rebias = uint(127 - bias) << 23;

  // Rounds to the nearest value, and to even in a tie.
  static uint encode(float value) {
    uint bits = asuint(abs(value));
    uint code;
    if (E != 8 && bits < rebias + (1u << 23)) {
      code = uint(round(ldexp(abs(value), bias - 1 + M)));
    } else {
      uint odd = (bits >> (23 - M)) & 1;
      code = min((bits - rebias + (1u << (22 - M)) - 1 + odd) >> (23 - M), overflow);
    }
    uint sign = asuint(value) >> 31 << (E + M);
    return sign | (isnan(value) ? nan : code);
  }

  // Ignores the bits above the sign.
  static float decode(uint bits) {
    uint code = bits & nan;
    uint magnitude = (code << (23 - M)) + rebias;
    if (E != 8 && code < (1u << M))
      magnitude = asuint(ldexp(float(code), 1 - bias - M));
    else if (code >= overflow)
      magnitude |= 0x7f800000u;
    return asfloat(magnitude | (bits >> (E + M) << 31));
  }
}
