// The scalar types. The checker supplies their operators and conversions.

#include "members.slangh"

struct void {}

struct bool : __BuiltinLogicalType, IRangedValue {
  static const bool minValue = false;
  static const bool maxValue = true;

  __intrinsic_op(eq) bool equals(bool other);
  bool lessThan(bool other) { return !this & other; }
  bool lessThanOrEquals(bool other) { return !this | other; }
  BITWISE_MEMBERS
  bool shl(int count) { return this; }
  bool shr(int count) { return this & (count == 0); }
  __intrinsic_op(and) bool and(bool other);
  __intrinsic_op(or) bool or(bool other);
  __intrinsic_op(not) bool not();
}

#define INTEGER(NAME, SIGNEDNESS, MIN, MAX)                                    \
  struct NAME : __BuiltinIntegerType, SIGNEDNESS, IRangedValue {               \
    static const NAME minValue = NAME(MIN);                                    \
    static const NAME maxValue = NAME(MAX);                                    \
    static NAME __getLeast() { return minValue; }                              \
    static NAME __getGreatest() { return maxValue; }                           \
    INTEGER_MEMBERS()                                                          \
  }
#define SIGNED(NAME, MAX)                                                      \
  INTEGER(NAME, __BuiltinSignedArithmeticType, -MAX - 1, MAX)
#define UNSIGNED(NAME, MAX) INTEGER(NAME, __BuiltinArithmeticType, 0, MAX)

SIGNED(int8_t, 0x7f)
SIGNED(int16_t, 0x7fff)
SIGNED(int, 0x7fffffff)
SIGNED(int64_t, 0x7fffffffffffffffll)
UNSIGNED(uint8_t, 0xff)
UNSIGNED(uint16_t, 0xffff)
UNSIGNED(uint, 0xffffffffu)
UNSIGNED(uint64_t, 0xffffffffffffffffull)

// `BITS` is the signed integer of the same size, and `FRACTION` the number of
// bits below the exponent.
// `WIDE` has at least 32 bits, since WGSL has halves but no integers of their size.
#define FLOAT(NAME, SUFFIX, MAX, BITS, WIDE, FRACTION, BIAS)                   \
  struct NAME : __BuiltinFloatingPointType, IRangedValue {                     \
    static const NAME minValue = -MAX;                                         \
    static const NAME maxValue = MAX;                                          \
    static NAME getPi() { return 3.14159265358979323846##SUFFIX; }             \
    static NAME __getLeast() { return -__getGreatest(); }                      \
    static NAME __getGreatest() { return maxValue.__addToEncoding(1); }        \
    FLOAT_MEMBERS()                                                            \
    bool __hasSignBit() { return WIDE(__bitcast<BITS>(this)) < WIDE(0); }      \
    int __getUnbiasedExponent() {                                              \
      int field = int(WIDE(__bitcast<BITS>(this)) >> WIDE(FRACTION));          \
      return (field & (2 * BIAS + 1)) - BIAS;                                  \
    }                                                                          \
    NAME __addToEncoding(int units) {                                          \
      return __bitcast<NAME>(BITS(WIDE(__bitcast<BITS>(this)) + WIDE(units))); \
    }                                                                          \
  }

FLOAT(half, h, 65504.0h, int16_t, int, 10, 15)
FLOAT(float, f, 3.4028234663852886e38f, int, int, 23, 127)
FLOAT(double, l, 1.7976931348623157e308l, int64_t, int64_t, 52, 1023)

typealias int32_t = int;
typealias uint32_t = uint;
typealias intptr_t = int64_t;
typealias uintptr_t = uint64_t;
typealias size_t = uint64_t;
typealias usize_t = uint64_t;
typealias ssize_t = int64_t;
typealias float16_t = half;
typealias float32_t = float;
typealias float64_t = double;
