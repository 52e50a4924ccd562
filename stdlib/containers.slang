// Arrays, tuples and values that may be absent. The checker supplies their
// constructors, and indexing.

struct Array<T, let N : int> : IRWArray<T> {
  int getCount() { return N; }
}

[Differentiable] __intrinsic_op(splat)
Array<T, N> makeArrayFromElement<T, let N : int>(T element);

struct Tuple<each T> {}

[Differentiable] __intrinsic_op(construct)
Tuple<expand each T> makeTuple<each T>(expand each T elements);

[Differentiable]
Tuple<expand each T, expand each U> concat<each T, each U>(Tuple<expand each T> a,
                                                           Tuple<expand each U> b) {
  return makeTuple(expand each a, expand each b);
}

// One step of a lexicographic comparison; `order` is zero until a pair differs.
void __compareNext<T : IComparable>(inout int order, T a, T b) {
  if (order == 0 && !a.equals(b))
    order = a.lessThan(b) ? -1 : 1;
}

extension<each T : IComparable> Tuple<expand each T> : IComparable {
  int __compare(This other) {
    int order = 0;
    expand __compareNext(order, each this, each other);
    return order;
  }
  bool equals(This other) { return __compare(other) == 0; }
  bool lessThan(This other) { return __compare(other) < 0; }
  bool lessThanOrEquals(This other) { return __compare(other) <= 0; }
}

struct __none_t {}

struct Optional<T> : IDefaultInitializable {
  const T value;
  const bool hasValue;

  [Differentiable]
  __implicit_conversion(200) __init<let present : bool>(Conditional<T, present> source) {
    this = source.get();
  }
}

[Differentiable] __intrinsic_op(construct) Optional<T> __makeOptional<T>(T value, bool hasValue);

// A value that takes no storage unless `hasValue`.
struct Conditional<T, let hasValue : bool> {
  T storage[int(hasValue)];

  __init() { storage = {}; }
  [Differentiable] __implicit_conversion(200) __init(T value) {
    storage = makeArrayFromElement<T, int(hasValue)>(value);
  }
  [Differentiable] __implicit_conversion(200) __init(Optional<T> value) {
    this = This(value.value);
  }
  __implicit_conversion(100) __init(__none_t nothing) { storage = {}; }

  [Differentiable] Optional<T> get() {
    Optional<T> result = none;
    [ForceUnroll] for (int i = 0; i < int(hasValue); ++i)
      result = storage[i];
    return result;
  }
  [Differentiable] [mutating] void set(T value) { this = This(value); }
}
