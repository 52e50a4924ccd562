// The library's functions agree with C's, at special values too.
// RUN: %python %S/Inputs/ulps.py %s %t double spirv glsl hlsl cpu
// RUN: %python %S/Inputs/ulps.py %s %t float cpu

StructuredBuffer<vector<REAL, 2>> arguments;
RWStructuredBuffer<REAL> results;

#define C_FUNCTION(NAME, ...)                                                  \
  REAL NAME##InC(__VA_ARGS__) { __intrinsic_asm #NAME; }
C_FUNCTION(expm1, REAL x)
C_FUNCTION(log1p, REAL x)
C_FUNCTION(erf, REAL x)
C_FUNCTION(erfc, REAL x)
C_FUNCTION(cbrt, REAL x)
C_FUNCTION(round, REAL x)
C_FUNCTION(hypot, REAL x, REAL y)
C_FUNCTION(remainder, REAL x, REAL y)
C_FUNCTION(tgamma, REAL x)
C_FUNCTION(lgamma, REAL x)

// In the order of the script's tables. A row of workgroups runs each.
REAL apply(uint function, REAL x, REAL y) {
  switch (function) {
  case 0: return sin(x);
  case 1: return cos(x);
  case 2: return tan(x);
  case 3: return asin(x);
  case 4: return acos(x);
  case 5: return atan(x);
  case 6: return atan2(x, y);
  case 7: return sinh(x);
  case 8: return cosh(x);
  case 9: return tanh(x);
  case 10: return asinh(x);
  case 11: return acosh(x);
  case 12: return atanh(x);
  case 13: return exp(x);
  case 14: return exp2(x);
  case 15: return exp10(x);
  case 16: return log(x);
  case 17: return log2(x);
  case 18: return log10(x);
  case 19: return pow(x, y);
#if HAS_C
  case 21: return x % y;
  case 22: return expm1InC(x);
  case 23: return log1pInC(x);
  case 24: return erfInC(x);
  case 25: return erfcInC(x);
  case 26: return cbrtInC(x);
  case 27: return roundInC(x);
  case 28: return hypotInC(x, y);
  case 29: return remainderInC(x, y);
  case 30: return tgammaInC(x);
  case 31: return lgammaInC(x);
#endif
  default: return sqrt(x);
  }
}

[numthreads(8, 1, 1)]
void main(uint2 thread : SV_DispatchThreadID) {
  uint index = thread.y * COUNT + thread.x;
  results[index] = apply(thread.y, arguments[index].x, arguments[index].y);
}
