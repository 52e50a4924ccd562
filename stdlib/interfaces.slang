// The built-in interfaces.

interface IDefaultInitializable {
  __init();
}

interface IRangedValue {
  static const This maxValue;
  static const This minValue;
}

interface IComparable {
  bool equals(This other);
  bool lessThan(This other);
  bool lessThanOrEquals(This other);

  // `min` and `max`, which vectors and matrices take for each component.
  This __min(This other) { return other.lessThan(this) ? other : this; }
  This __max(This other) { return lessThan(other) ? other : this; }
}

interface IArithmetic : IComparable {
  __init(int value);
  __init(This value);
  This add(This other);
  This sub(This other);
  This mul(This other);
  This div(This other);
  This mod(This other);
  This neg();
}

interface ILogical : IComparable {
  __init(int value);
  This shl(int count);
  This shr(int count);
  This bitAnd(This other);
  This bitOr(This other);
  This bitXor(This other);
  This bitNot();
  This and(This other);
  This or(This other);
  This not();
}

interface IInteger : IArithmetic, ILogical {
  __init(int value);
  __init(int64_t value);
  int toInt();
  int64_t toInt64();
  uint toUInt();
  uint64_t toUInt64();
}

interface IDifferentiableArithmetic : IArithmetic, IDifferentiable {
  [Differentiable] This add(This other);
  [Differentiable] This sub(This other);
  [Differentiable] This mul(This other);
  [Differentiable] This div(This other);
  [Differentiable] This neg();
}

interface IFloat : IArithmetic, IDifferentiable {
  [Differentiable] __init(float value);
  [Differentiable] __init(This value);
  [Differentiable] float toFloat();
  [Differentiable] This add(This other);
  [Differentiable] This sub(This other);
  [Differentiable] This mul(This other);
  [Differentiable] This div(This other);
  [Differentiable] This mod(This other);
  [Differentiable] This neg();
  [Differentiable] This scale<S : __BuiltinFloatingPointType>(S factor);

  [Differentiable] This __floatMin(This other) {
    return other.lessThan(this) ? other : this;
  }
  [Differentiable] This __floatMax(This other) {
    return lessThan(other) ? other : this;
  }
}

interface IArray<T> {
  int getCount();
  __subscript(int index) -> T { [MaybeDifferentiable] get; }
}

interface IRWArray<T> : IArray<T> {
  __subscript(int index) -> T { [MaybeDifferentiable] get; [MaybeDifferentiable] set; }
}

// Functors and lambdas.

interface IMutatingFunc<R, each P> {
  [mutating] R operator()(expand each P arguments);
}

interface IFunc<R, each P> : IMutatingFunc<R, expand each P> {
  R operator()(expand each P arguments);
}

interface IDifferentiableMutatingFunc<R : IDifferentiable, each P : IDifferentiable>
    : IMutatingFunc<R, expand each P> {
  [Differentiable] [mutating] R operator()(expand each P arguments);
}

interface IDifferentiableFunc<R : IDifferentiable, each P : IDifferentiable>
    : IFunc<R, expand each P>, IDifferentiableMutatingFunc<R, expand each P> {
  [Differentiable] R operator()(expand each P arguments);
}

// The classes of scalars. The checker applies the built-in operators and
// conversions to a type parameter that is bound to one.

[sealed] interface __BuiltinType {}
[sealed] interface __BuiltinArithmeticType : __BuiltinType, IArithmetic {
  // The ends of the order, which are infinite for floating-point types.
  static This __getLeast();
  static This __getGreatest();
}
[sealed] interface __BuiltinSignedArithmeticType : __BuiltinArithmeticType {}
[sealed] interface __BuiltinLogicalType : __BuiltinType, ILogical {}
[sealed] interface __BuiltinIntegerType
    : __BuiltinArithmeticType, __BuiltinLogicalType, IInteger {}
[sealed] interface __BuiltinRealType : __BuiltinSignedArithmeticType {}

[sealed] interface __BuiltinFloatingPointType : __BuiltinRealType, IFloat
    where This.Differential == This {
  static This getPi();

  // What the library needs to know of the IEEE 754 encoding.
  bool __hasSignBit();
  int __getUnbiasedExponent();
  This __addToEncoding(int units);
}

// What `where To(From)` passes to a generic. The checker makes
// `Tuple<From, To>` conform to it.
[sealed] interface __IConversion<From, To> {
  [Differentiable] static To __convert(From value);
}
