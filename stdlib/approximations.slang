// The transcendental functions of `float`, for targets that approximate only
// `sin`, `cos`, `exp2` and `log2`. In this file, those names with `::` are the
// hardware's. Precise code takes stdlib/floats.slang instead.

namespace __approximations {
// The hardware's error grows with the angle, so whole turns come off first.
float reduce(float x) {
  float turns = __floats.nearest(x, 0.15915494).real;
  return fma(turns, 1.7484555e-7, fma(turns, -0x1.921fb6p2f, x));
}

float sin(float x) { return ::sin(reduce(x)); }
float cos(float x) { return ::cos(reduce(x)); }
float tan(float x) { return sin(x) / cos(x); }

float exp2(float x) { return ::exp2(x); }
float exp(float x) { return exp2(x * __floats.log2OfE); }
float log2(float x) { return ::log2(x); }
float log(float x) { return log2(x) * __floats.ln2; }
float log10(float x) { return log2(x) * __floats.log10Of2; }
float pow(float x, float y) { return __floats.withPowerCases(x, y, exp2(y * log2(abs(x)))); }

float halfOfExp(float x) { return exp2(fma(abs(x), __floats.log2OfE, -1.0)); }
float sinh(float x) { return __floats.sinh(x, halfOfExp(x)); }
float cosh(float x) { return __floats.coshFrom(halfOfExp(x)); }
float tanh(float x) { return __floats.tanh(x, exp2(abs(x) * (2 * __floats.log2OfE))); }

float asin(float x) { return __floats.asin(x); }
float acos(float x) { return __floats.acos(x); }
float atan(float x) { return __floats.atan(x); }
float atan2(float y, float x) { return __floats.atan2(y, x); }
float asinh(float x) { return __floats.asinh(x); }
float acosh(float x) { return __floats.acosh(x); }
float atanh(float x) { return __floats.atanh(x); }
}
