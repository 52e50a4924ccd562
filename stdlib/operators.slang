// Operators, `min` and `max` on types that conform to the numeric interfaces.
// A low rank lets any other overload that fits as well win.

#define ARITHMETIC(OPERATOR, METHOD)                                           \
  [Differentiable] [OverloadRank(-1)]                                          \
  T operator OPERATOR<T : IFloat>(T a, T b) { return a.METHOD(b); }            \
  [OverloadRank(-3)]                                                           \
  T operator OPERATOR<T : IArithmetic>(T a, T b) { return a.METHOD(b); }

#define FIELD(OPERATOR, METHOD)                                                \
  ARITHMETIC(OPERATOR, METHOD)                                                 \
  [Differentiable] [OverloadRank(-2)]                                          \
  T operator OPERATOR<T : IDifferentiableArithmetic>(T a, T b) { return a.METHOD(b); }

FIELD(+, add)
FIELD(-, sub)
FIELD(*, mul)
FIELD(/, div)
ARITHMETIC(%, mod)

[Differentiable] [OverloadRank(-1)] __prefix T operator-<T : IFloat>(T a) { return a.neg(); }
[Differentiable] [OverloadRank(-2)]
__prefix T operator-<T : IDifferentiableArithmetic>(T a) { return a.neg(); }
[OverloadRank(-3)] __prefix T operator-<T : IArithmetic>(T a) { return a.neg(); }
[Differentiable] [OverloadRank(-1)] __prefix T operator+<T : IFloat>(T a) { return a; }
[OverloadRank(-2)] __prefix T operator+<T : IArithmetic>(T a) { return a; }

#define STEP(OPERATOR, METHOD)                                                   \
  [OverloadRank(-2)] __prefix T operator OPERATOR<T : IArithmetic>(inout T a) {  \
    a = a.METHOD(T(1));                                                          \
    return a;                                                                    \
  }                                                                              \
  [OverloadRank(-2)] __postfix T operator OPERATOR<T : IArithmetic>(inout T a) { \
    T before = a;                                                                \
    a = a.METHOD(T(1));                                                          \
    return before;                                                               \
  }

STEP(++, add)
STEP(--, sub)

#define COMPARISON(OPERATOR, TEST)                                             \
  [OverloadRank(-2)]                                                           \
  bool operator OPERATOR<T : IComparable>(T a, T b) { return TEST; }

COMPARISON(==, a.equals(b))
COMPARISON(!=, !a.equals(b))
COMPARISON(<, a.lessThan(b))
COMPARISON(<=, a.lessThanOrEquals(b))
COMPARISON(>, b.lessThan(a))
COMPARISON(>=, b.lessThanOrEquals(a))

#define LOGICAL(OPERATOR, METHOD, RIGHT)                                       \
  [OverloadRank(-2)]                                                           \
  T operator OPERATOR<T : ILogical>(T a, RIGHT b) { return a.METHOD(b); }

LOGICAL(&, bitAnd, T)
LOGICAL(|, bitOr, T)
LOGICAL(^, bitXor, T)
LOGICAL(&&, and, T)
LOGICAL(||, or, T)
LOGICAL(<<, shl, int)
LOGICAL(>>, shr, int)

[OverloadRank(-2)] __prefix T operator~<T : ILogical>(T a) { return a.bitNot(); }
[OverloadRank(-2)] __prefix T operator!<T : ILogical>(T a) { return a.not(); }

[Differentiable] [OverloadRank(-2)] T min<T : IFloat>(T a, T b) { return a.__floatMin(b); }
[Differentiable] [OverloadRank(-2)] T max<T : IFloat>(T a, T b) { return a.__floatMax(b); }
[OverloadRank(-3)] T min<T : IComparable>(T a, T b) { return a.__min(b); }
[OverloadRank(-3)] T max<T : IComparable>(T a, T b) { return a.__max(b); }
