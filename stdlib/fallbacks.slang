// Portable bodies for intrinsics, in terms of simpler ones. A target's row in
// Targets.def says which it lacks, and `slangir-replace-intrinsics` calls them by
// name once derivatives are built.

#define FLOAT T : __BuiltinFloatingPointType
#define V vector<T, N>

namespace __fallbacks {
T asinh<FLOAT>(T x) {
  T magnitude = log(abs(x) + sqrt(x * x + T(1)));
  return x < T(0) ? -magnitude : magnitude;
}
T acosh<FLOAT>(T x) { return log(x + sqrt(x * x - T(1))); }
T atanh<FLOAT>(T x) { return log((T(1) + x) / (T(1) - x)) / T(2); }

T smoothstep<FLOAT>(T low, T high, T x) {
  T t = saturate((x - low) / (high - low));
  return t * t * (T(3) - T(2) * t);
}

// Exact at both ends.
T lerp<FLOAT>(T x, T y, T s) { return x * (T(1) - s) + y * s; }

T length<FLOAT, let N : int>(V x) { return sqrt(dot(x, x)); }
T distance<FLOAT, let N : int>(V a, V b) { return length(a - b); }
V normalize<FLOAT, let N : int>(V x) { return T is double ? x / length(x) : x * rsqrt(dot(x, x)); }
vector<T, 3> cross<FLOAT>(vector<T, 3> a, vector<T, 3> b) { return a.yzx * b.zxy - a.zxy * b.yzx; }

V reflect<FLOAT, let N : int>(V incident, V normal) {
  return incident - T(2) * dot(incident, normal) * normal;
}

V refract<FLOAT, let N : int>(V incident, V normal, T eta) {
  T cosine = dot(incident, normal), k = T(1) - eta * eta * (T(1) - cosine * cosine);
  return k < T(0) ? V(0) : eta * incident - (eta * cosine + sqrt(k)) * normal;
}

V faceforward<FLOAT, let N : int>(V normal, V incident, V reference) {
  return dot(reference, incident) < T(0) ? normal : -normal;
}

// The exact remainder, as C's `fmod` gives it: long division in base 2^20. The
// loops run only for a quotient of more than one digit.
T remainder<FLOAT>(T x, T y) {
  T base = T(0x100000), rest = abs(x), divisor = abs(y);
  while ((rest > divisor * base) & (divisor > T(0)))
    divisor *= base;
  for (; divisor > abs(y); divisor /= base)
    rest = takeMultiple(rest, divisor);
  rest = takeMultiple(rest, divisor);
  return select(abs(x) < abs(y), x, select(x.__hasSignBit(), -rest, rest));
}

// The rounded quotient may be too large by one.
T takeMultiple<FLOAT>(T x, T divisor) {
  T rest = fma(-trunc(x / divisor), divisor, x);
  return select(rest < T(0), rest + divisor, rest);
}
}
