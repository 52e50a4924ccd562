// Arrays of N axes with any strides, which derivatives flow through.
//
// Tangents and gradients have buffers of their own, packed in the order of the
// axes. Reverse mode can therefore run over forward mode, which is how the host
// takes a second derivative: the forward rules are differentiable themselves.

module tensor;

// Strides and the offset count scalars. The host sets `hasTangents` and
// `hasGradients` where it binds those buffers. `no_diff` sets `__isDetached`;
// see Autodiff/Detach.cpp.
#define LAYOUT                                                                 \
  public int shape[N];                                                         \
  public int strides[N];                                                       \
  public int2 elementStrides;                                                  \
  public int offset;                                                           \
  public uint hasTangents;                                                     \
  public uint hasGradients;                                                    \
  public uint __isDetached;                                                    \
                                                                               \
  /* Repeats what the host has set, as constants that the compiler can fold. */ \
  [ForceInline] public This __specialize(bool withTangents, bool withGradients, \
                                         bool isPacked) {                      \
    This known = this;                                                         \
    known.hasTangents = uint(withTangents);                                    \
    known.hasGradients = uint(withGradients);                                  \
    known.__isDetached = 0;                                                    \
    if (isPacked) {                                                            \
      known.offset = 0;                                                        \
      known.strides[N - 1] = T.__rows * T.__columns;                           \
      known.elementStrides = int2(T.__columns, 1);                             \
    }                                                                          \
    return known;                                                              \
  }                                                                            \
                                                                               \
  [ForceInline] __ElementPlace<T> locate(int index[N]) {                       \
    __ElementPlace<T> place = {offset, elementStrides, true};                  \
    [ForceUnroll] for (int axis = 0; axis < N; ++axis) {                       \
      place.first += index[axis] * strides[axis];                              \
      place.isInside &= __checkIndex(uint(index[axis]), uint(shape[axis]));    \
    }                                                                          \
    return place;                                                              \
  }                                                                            \
                                                                               \
  [ForceInline] __ElementPlace<T> locateDerivative(int index[N], bool exists) { \
    __ElementPlace<T> place = {0, int2(T.__columns, 1), exists};               \
    [ForceUnroll] for (int axis = 0; axis < N; ++axis) {                       \
      place.first = place.first * shape[axis] + index[axis];                   \
      place.isInside &= uint(index[axis]) < uint(shape[axis]);                 \
    }                                                                          \
    place.first *= T.__rows * T.__columns;                                     \
    return place;                                                              \
  }

public struct Tensor<T : ITensorElement, let N : int> {
  LAYOUT
  public StructuredBuffer<T.__Scalar> values;
  // Writable, because nested derivatives are told apart by the writable memory
  // that their rules use.
  public RWStructuredBuffer<T.__Scalar> tangents;
  public RWStructuredBuffer<T.__Scalar> gradients;
}

public struct RWTensor<T : ITensorElement, let N : int> {
  LAYOUT
  public RWStructuredBuffer<T.__Scalar> values;
  public RWStructuredBuffer<T.__Scalar> tangents;
  public RWStructuredBuffer<T.__Scalar> gradients;
  // For reverse mode over forward mode, and so with both flags set.
  public RWStructuredBuffer<T.__Scalar> tangentGradients;
}

//===----------------------------------------------------------------------===//
// Loads and stores
//===----------------------------------------------------------------------===//

#define ANY_ELEMENT T : ITensorElement
#define FLOAT_ELEMENT T : IFloatTensorElement
#define INDEX int index[N]

// A detached tensor gives no derivatives, but its stores still erase them.
#define DERIVATIVE(FLAG) locateDerivative(index, (FLAG) != 0)
#define ATTACHED(FLAG) locateDerivative(index, ((FLAG) != 0) & (__isDetached == 0))

#define LOADS                                                                  \
  [ForwardDerivative(loadForward)] [BackwardDerivative(loadBackward)]          \
  [PreferRecompute] [ForceInline]                                              \
  T loadValue(INDEX) { return locate(index).read(values); }                    \
                                                                               \
  [Differentiable] [ForceInline] DifferentialPair<T> loadForward(INDEX) {      \
    return diffPair(loadValue(index), loadTangent(index));                     \
  }                                                                            \
  [ForceInline] void loadBackward(INDEX, T gradient) {                         \
    if (hasGradients != 0 && __isDetached == 0)                                \
      locateDerivative(index, true).accumulate(gradients, gradient);           \
  }

extension<FLOAT_ELEMENT, let N : int> Tensor<T, N> {
  LOADS

  // Nothing writes these tangents, so a reverse loop may read them again.
  [TreatAsDifferentiable] [PreferRecompute(SideEffectBehavior.Allow)]
  T loadTangent(INDEX) { return ATTACHED(hasTangents).read(tangents); }
}

// For a caller that has tested the bounds of many loads at once. With no test
// around each addend, a subgroup can sum the gradients as a matrix product.
public extension<FLOAT_ELEMENT, let N : int> Tensor<T, N> {
  [ForwardDerivative(loadForward)] [BackwardDerivative(loadInsideBackward)]
  [PreferRecompute] [ForceInline]
  public T __loadInside(INDEX) { return assumeInside(locate(index)).read(values); }

  [ForceInline] internal void loadInsideBackward(INDEX, T gradient) {
    if (hasGradients != 0 && __isDetached == 0)
      assumeInside(locateDerivative(index, true)).accumulate(gradients, gradient);
  }

  [ForceInline] internal static __ElementPlace<T> assumeInside(__ElementPlace<T> place) {
    return {place.first, place.steps, true};
  }
}

// What an element held before a store no longer matters, so the store takes its
// gradient away. Of several threads that store to one element, only one gets it.
#define STORES(PART, PLACE, BUFFER, GRADIENT_PLACE, GRADIENTS)                 \
  [BackwardDerivative(store##PART##Backward)] [ForceInline]                    \
  void store##PART(INDEX, T value) { PLACE.write(BUFFER, value); }             \
  void store##PART##Backward(INDEX, inout DifferentialPair<T> value) {         \
    value = diffPair(value.p, ifAttached(GRADIENT_PLACE.exchange(GRADIENTS, T.dzero()))); \
  }                                                                            \
                                                                               \
  [BackwardDerivative(add##PART##Backward)] [ForceInline]                      \
  void add##PART(INDEX, T value) { PLACE.add(BUFFER, value); }                 \
  void add##PART##Backward(INDEX, inout DifferentialPair<T> value) {           \
    value = diffPair(value.p, ifAttached(GRADIENT_PLACE.read(GRADIENTS)));     \
  }

extension<FLOAT_ELEMENT, let N : int> RWTensor<T, N> {
  LOADS
  STORES(Value, locate(index), values, DERIVATIVE(hasGradients), gradients)
  STORES(Tangent, DERIVATIVE(hasTangents), tangents, DERIVATIVE(hasTangents & hasGradients),
         tangentGradients)

  [BackwardDerivative(loadTangentBackward)] [ForceInline]
  T loadTangent(INDEX) { return ATTACHED(hasTangents).read(tangents); }
  void loadTangentBackward(INDEX, T gradient) {
    ATTACHED(hasTangents & hasGradients).add(tangentGradients, gradient);
  }

  [Differentiable] [ForwardDerivativeOf(storeValue)] [ForceInline]
  void storeForward(INDEX, DifferentialPair<T> value) {
    storeValue(index, value.p);
    storeTangent(index, ifAttached(value.d));
  }

  [Differentiable] [ForwardDerivativeOf(addValue)] [ForceInline]
  void addForward(INDEX, DifferentialPair<T> value) {
    addValue(index, value.p);
    addTangent(index, ifAttached(value.d));
  }

  [Differentiable] T ifAttached(T derivative) { return __isDetached == 0 ? derivative : T.dzero(); }
}

// Integers and Booleans have no derivatives. Generic code that does not know its
// elements to be floats takes this path for floats too, and would lose theirs in
// silence. A factor of one that has a derivative makes that loss an error.

static float gradientOfOne;
[ForwardDerivative(getOneForward)] [BackwardDerivative(getOneBackward)] float getOne() { return 1; }
DifferentialPair<float> getOneForward() { return diffPair(1.0); }
void getOneBackward(float gradient) { gradientOfOne = gradient; }

[ForceInline] T revealLoss<ANY_ELEMENT>(T element) {
  if (T.__Scalar(0.5) != T.__Scalar(0))
    element.__setScalar(0, 0, element.__getScalar(0, 0) * T.__Scalar(getOne()));
  return element;
}

extension<ANY_ELEMENT, let N : int> Tensor<T, N> {
  [OverloadRank(-1)] [ForceInline] T loadValue(INDEX) {
    return revealLoss(locate(index).read(values));
  }
}

extension<ANY_ELEMENT, let N : int> RWTensor<T, N> {
  [OverloadRank(-1)] [ForceInline] T loadValue(INDEX) {
    return revealLoss(locate(index).read(values));
  }
  [OverloadRank(-1)] [ForceInline] void storeValue(INDEX, T value) {
    locate(index).write(values, value);
  }
  [OverloadRank(-1)] [ForceInline] void addValue(INDEX, T value) { locate(index).add(values, value); }
}

//===----------------------------------------------------------------------===//
// Indexing
//===----------------------------------------------------------------------===//

[ForceInline] int[N] listAxes<I : __BuiltinIntegerType, let N : int>(vector<I, N> index) {
  int axes[N];
  [ForceUnroll] for (int axis = 0; axis < N; ++axis)
    axes[axis] = index[axis].toInt();
  return axes;
}

[ForceInline] int[N] listAxes<let N : int, each I : __BuiltinIntegerType>(expand each I index) {
  static_assert(countof(I) == N, "a tensor takes one index for each of its axes");
  int axes[N];
  int axis = 0;
  expand axes[axis++] = (each index).toInt();
  return axes;
}

#define GET(FLOW, AXES) FLOW [ForceInline] get { return loadValue(AXES); }
#define GET_AND_SET(FLOW, AXES)                                                \
  GET(FLOW, AXES) FLOW [ForceInline] [nonmutating] set { storeValue(AXES, newValue); }

#define SUBSCRIPTS(RANK, FLOW, ACCESSORS)                                      \
  RANK public __subscript(INDEX) -> T { ACCESSORS(FLOW, index) }               \
  RANK public __subscript<I : __BuiltinIntegerType>(vector<I, N> index) -> T { \
    ACCESSORS(FLOW, listAxes(index))                                           \
  }                                                                            \
  RANK public __subscript<each I : __BuiltinIntegerType>(expand each I index) -> T { \
    ACCESSORS(FLOW, listAxes<N>(expand each index))                            \
  }

#define ACCESS(ELEMENT, RANK, FLOW)                                            \
  public extension<ELEMENT, let N : int> Tensor<T, N> { SUBSCRIPTS(RANK, FLOW, GET) } \
  public extension<ELEMENT, let N : int> RWTensor<T, N> {                      \
    SUBSCRIPTS(RANK, FLOW, GET_AND_SET)                                        \
    RANK FLOW [ForceInline] public void add(INDEX, T value) { addValue(index, value); } \
    RANK FLOW [ForceInline]                                                    \
    public void add<I : __BuiltinIntegerType>(vector<I, N> index, T value) {   \
      addValue(listAxes(index), value);                                        \
    }                                                                          \
    RANK FLOW [ForceInline] public void add<I : __BuiltinIntegerType>(I index, T value) { \
      addValue(listAxes<N>(index), value);                                     \
    }                                                                          \
  }

ACCESS(FLOAT_ELEMENT, , [Differentiable])
ACCESS(ANY_ELEMENT, [OverloadRank(-1)], )

//===----------------------------------------------------------------------===//
// Sampling
//===----------------------------------------------------------------------===//

// Element `i` lies at position `i`, and the edges go on for ever.
#define SAMPLE(TENSOR)                                                         \
  public extension<FLOAT_ELEMENT, let N : int> TENSOR<T, N> {                  \
    [Differentiable] [ForceInline]                                             \
    public T sample<P : __BuiltinFloatingPointType>(vector<P, N> position) {   \
      vector<P, N> low = floor(position);                                      \
      vector<P, N> weight = position - low;                                    \
      T corners[1 << N];                                                       \
      [ForceUnroll] for (int corner = 0; corner < 1 << N; ++corner) {          \
        int index[N];                                                          \
        [ForceUnroll] for (int axis = 0; axis < N; ++axis) {                   \
          int first = int(clamp(low[axis].toFloat(), -1.0, 2e9));              \
          index[axis] = max(min(first + (corner >> axis & 1), shape[axis] - 1), 0); \
        }                                                                      \
        corners[corner] = loadValue(index);                                    \
      }                                                                        \
      [ForceUnroll] for (int axis = N - 1; axis >= 0; --axis)                  \
        [ForceUnroll] for (int i = 0; i < 1 << axis; ++i)                      \
          corners[i] = corners[i] + (corners[i + (1 << axis)] - corners[i]).scale(weight[axis]); \
      return corners[0];                                                       \
    }                                                                          \
    [Differentiable] [ForceInline] public T sample(vector<float, N> position) { \
      return sample<float>(position);                                          \
    }                                                                          \
  }                                                                            \
  public extension<FLOAT_ELEMENT> TENSOR<T, 1> {                               \
    [Differentiable] [ForceInline] public T sample<P : __BuiltinFloatingPointType>(P position) { \
      return sample(vector<P, 1>(position));                                   \
    }                                                                          \
  }

SAMPLE(Tensor)
SAMPLE(RWTensor)
