// The types that carry derivatives.

interface IDifferentiable {
  associatedtype Differential : IDifferentiable where Differential.Differential == Differential;
  [Differentiable] static Differential dzero();
  [Differentiable] static Differential dadd(Differential a, Differential b);
}

// A handle to memory, whose differential is a handle to the derivatives.
interface IDifferentiablePtrType {
  associatedtype Differential : IDifferentiablePtrType;
}

// The differential of a type that has nothing to differentiate.
struct NullDifferential : IDifferentiable {
  typealias Differential = NullDifferential;
  no_diff float dummy;

  [Differentiable] __intrinsic_op(zero) static This dzero();
  [Differentiable] static This dadd(This a, This b) { return dzero(); }
}

struct DifferentialPair<T : IDifferentiable> : IDifferentiable {
  typealias Differential = DifferentialPair<T.Differential>;
  typealias DifferentialElementType = T.Differential;

  const T p;
  const T.Differential d;

  [Differentiable] __intrinsic_op(zero) __init();
  [Differentiable] __intrinsic_op(construct) __init(T primal, T.Differential differential);

  property T v { [Differentiable] get { return p; } }
  [Differentiable] T getPrimal() { return p; }
  [Differentiable] T.Differential getDifferential() { return d; }

  [Differentiable] static Differential dzero() {
    return Differential(T.dzero(), T.Differential.dzero());
  }
  [Differentiable] static Differential dadd(Differential a, Differential b) {
    return Differential(T.dadd(a.p, b.p), T.Differential.dadd(a.d, b.d));
  }
}

struct DifferentialPtrPair<T : IDifferentiablePtrType> : IDifferentiablePtrType {
  typealias Differential = DifferentialPtrPair<T.Differential>;
  typealias DifferentialElementType = T.Differential;

  const T p;
  const T.Differential d;

  __intrinsic_op(construct) __init(T primal, T.Differential differential);

  property T v { get { return p; } }
}

[Differentiable] __intrinsic_op(construct)
DifferentialPair<T> diffPair<T : IDifferentiable>(T primal, T.Differential differential);

[Differentiable] DifferentialPair<T> diffPair<T : IDifferentiable>(T primal) {
  return diffPair<T>(primal, T.dzero());
}

[Differentiable]
void updatePrimal<T : IDifferentiable>(inout DifferentialPair<T> pair, T primal) {
  pair = diffPair<T>(primal, pair.d);
}

[Differentiable]
void updateDiff<T : IDifferentiable>(inout DifferentialPair<T> pair, T.Differential differential) {
  pair = diffPair<T>(pair.p, differential);
}

[Differentiable]
void updatePair<T : IDifferentiable>(inout DifferentialPair<T> pair, T primal,
                                     T.Differential differential) {
  pair = diffPair<T>(primal, differential);
}

// The argument of `[PreferRecompute]`: whether a side effect may be repeated.
enum SideEffectBehavior { Warn, Allow }

[Differentiable] __intrinsic_op(detach) T detach<T>(T value);

extension<T : IDifferentiable, let N : int> Array<T, N> : IDifferentiable {
  typealias Differential = Array<T.Differential, N>;

  [Differentiable] static Differential dzero() {
    return makeArrayFromElement<T.Differential, N>(T.dzero());
  }
  [Differentiable] static Differential dadd(Differential a, Differential b) {
    Differential sum = a;
    for (int i = 0; i < N; ++i)
      sum[i] = T.dadd(a[i], b[i]);
    return sum;
  }
}

extension<T : IDifferentiablePtrType, let N : int> Array<T, N> : IDifferentiablePtrType {
  typealias Differential = Array<T.Differential, N>;
}

extension<each T : IDifferentiable> Tuple<expand each T> : IDifferentiable {
  typealias Differential = Tuple<expand (each T).Differential>;

  [Differentiable] static Differential dzero() {
    return makeTuple(expand (each T).dzero());
  }
  [Differentiable] static Differential dadd(Differential a, Differential b) {
    return makeTuple(expand (each T).dadd(each a, each b));
  }
}

extension<T : IDifferentiable> Optional<T> : IDifferentiable {
  typealias Differential = Optional<T.Differential>;

  [Differentiable] static Differential dzero() { return __makeOptional(T.dzero(), false); }
  [Differentiable] static Differential dadd(Differential a, Differential b) {
    return __makeOptional(T.dadd(a.value, b.value), a.hasValue | b.hasValue);
  }
}

extension<T : IDifferentiablePtrType> Optional<T> : IDifferentiablePtrType {
  typealias Differential = Optional<T.Differential>;
}

// A primal times a differential, which for these types are the same.
[Differentiable] T __mul_p_d<T : __BuiltinFloatingPointType>(T primal, T.Differential differential) {
  return primal * differential;
}

// `x`, whose adjoint reverse mode rounds to `half`.
[Differentiable] __intrinsic_op(narrowGradient) T __narrowGradient<T : __BuiltinFloatingPointType>(T x);
