// Portable bodies for intrinsics. A target's row in Targets.def lists the ones
// that it lacks, and `slangir-replace-intrinsics` calls them by name once
// derivatives are built. They need not serve doubles, which have routines of
// their own.

namespace __fallbacks {
T asinh<T : __BuiltinFloatingPointType>(T x) {
  T magnitude = log(abs(x) + sqrt(x * x + T(1)));
  return x < T(0) ? -magnitude : magnitude;
}
T acosh<T : __BuiltinFloatingPointType>(T x) { return log(x + sqrt(x * x - T(1))); }
T atanh<T : __BuiltinFloatingPointType>(T x) { return log((T(1) + x) / (T(1) - x)) / T(2); }
}
