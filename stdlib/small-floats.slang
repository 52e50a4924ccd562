// Floating-point formats for storage alone. They are integers to every target,
// and convert to and from `float` in software.

// With `E` bits of exponent and `M` of mantissa. The format with four bits of
// exponent has no infinity: its last code is NaN, and the rest are numbers.
__intrinsic_type(underlying)
struct __SmallFloat<Bits : __BuiltinIntegerType, let E : int, let M : int> {
  static const int bias = (1 << (E - 1)) - 1;
  static const uint nan = (1u << (E + M)) - 1;
  static const uint overflow = E == 4 ? nan : nan >> M << M;
  // The difference from `float`'s bias, in its place.
  static const uint rebias = uint(127 - bias) << 23;

  // Rounds to the nearest value, and to even in a tie.
  __init(float value) {
    uint bits = asuint(abs(value));
    uint code;
    if (E != 8 && bits < rebias + (1u << 23)) {
      code = uint(round(ldexp(abs(value), bias - 1 + M)));
    } else {
      uint odd = (bits >> (23 - M)) & 1;
      code = min((bits - rebias + (1u << (22 - M)) - 1 + odd) >> (23 - M), overflow);
    }
    uint sign = asuint(value) >> 31 << (E + M);
    this = __slang_noop_cast<This>(Bits(sign | (isnan(value) ? nan : code)));
  }

  float __toFloat() {
    uint bits = uint(__slang_noop_cast<Bits>(this));
    uint code = bits & nan;
    uint magnitude = (code << (23 - M)) + rebias;
    if (E != 8 && code < (1u << M))
      magnitude = asuint(ldexp(float(code), 1 - bias - M));
    else if (code >= overflow)
      magnitude |= 0x7f800000u;
    return asfloat(magnitude | (bits >> (E + M) << 31));
  }
}

typealias BFloat16 = __SmallFloat<uint16_t, 8, 7>;
typealias FloatE5M2 = __SmallFloat<uint8_t, 5, 2>;
typealias FloatE4M3 = __SmallFloat<uint8_t, 4, 3>;

#define FORMAT Bits : __BuiltinIntegerType, let E : int, let M : int

#define WIDEN(T)                                                                    \
  extension T {                                                                     \
    __init<FORMAT>(__SmallFloat<Bits, E, M> value) { this = T(value.__toFloat()); } \
  }

WIDEN(half)
WIDEN(float)
WIDEN(double)

extension<let N : int> vector<float, N> {
  __init<FORMAT>(vector<__SmallFloat<Bits, E, M>, N> value) {
    this = {};
    [ForceUnroll] for (int i = 0; i < N; ++i)
      this[i] = value[i].__toFloat();
  }
}

extension<FORMAT, let N : int> vector<__SmallFloat<Bits, E, M>, N> {
  __init(vector<float, N> value) {
    this = {};
    [ForceUnroll] for (int i = 0; i < N; ++i)
      this[i] = __SmallFloat<Bits, E, M>(value[i]);
  }
}

__SmallFloat<Bits, E, M> dot<FORMAT, let N : int>(vector<__SmallFloat<Bits, E, M>, N> a,
                                                  vector<__SmallFloat<Bits, E, M>, N> b) {
  return __SmallFloat<Bits, E, M>(dot(vector<float, N>(a), vector<float, N>(b)));
}
