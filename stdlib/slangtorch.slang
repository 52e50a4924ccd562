// What programs for slangtorch use: CUDA's thread indices, and views of PyTorch
// tensors. `shaderdialect.slangtorch` fills the views and launches the kernels.

in uint3 __groupThreadID : SV_GroupThreadID;
in uint3 __groupID : SV_GroupID;

[ForceInline] uint3 cudaThreadIdx() { return __groupThreadID; }
[ForceInline] uint3 cudaBlockIdx() { return __groupID; }
[ForceInline] uint3 cudaBlockDim() { return uint3(WorkgroupSize()); }
[ForceInline] uint3 cudaGridDim() { return WorkgroupCount(); }

[RemovedSince(0, "allocate in Python, and pass a 'TensorView' to an [AutoPyBindCUDA] kernel")]
struct TorchTensor<T> {}

#define AXES 5

// Declares a member for each way to write an index. MEMBER takes the generic
// parameters, the index's parameters, and its five axes, then any other arguments.
#define LIST(...) __VA_ARGS__
#define FOR_WHOLE_INDICES(MEMBER, ...)                                         \
  MEMBER(, LIST(uint i), __listAxes(vector<uint, 1>(i)), __VA_ARGS__)          \
  MEMBER(<let N : int>, LIST(vector<uint, N> i), __listAxes(i), __VA_ARGS__)   \
  MEMBER(<let N : int>, LIST(vector<int, N> i), __listAxes(vector<uint, N>(i)), __VA_ARGS__)
#define FOR_ALL_INDICES(MEMBER)                                                \
  FOR_WHOLE_INDICES(MEMBER, )                                                  \
  MEMBER(, LIST(uint i, uint j), __listAxes(uint2(i, j)), )                    \
  MEMBER(, LIST(uint i, uint j, uint k), __listAxes(uint3(i, j, k)), )         \
  MEMBER(, LIST(uint i, uint j, uint k, uint l), __listAxes(uint4(i, j, k, l)), ) \
  MEMBER(, LIST(uint i, uint j, uint k, uint l, uint m), __ViewIndex({i, j, k, l, m}, AXES), )

// An index with fewer axes than its tensor is zero along the others.
struct __ViewIndex {
  uint axes[AXES];
  int count;
}

[ForceInline] __ViewIndex __listAxes<let N : int>(vector<uint, N> index) {
  __ViewIndex listed = {{}, N};
  [ForceUnroll] for (int axis = 0; axis < N; ++axis)
    listed.axes[axis] = index[axis];
  return listed;
}

#define VIEW_ACCESSORS(...)                                                    \
  [ForceInline] get { return __locate(__VA_ARGS__).read(values); }             \
  [ForceInline] [nonmutating] set { __locate(__VA_ARGS__).write(values, newValue); }

#define VIEW_SUBSCRIPT(GENERICS, PARAMETERS, INDEX, ...)                       \
  __subscript GENERICS(PARAMETERS) -> T { VIEW_ACCESSORS(INDEX) }

#define VIEW_ACCESS(GENERICS, PARAMETERS, INDEX, ...)                          \
  [ForceInline] T load GENERICS(PARAMETERS) { return __locate(INDEX).read(values); } \
  [ForceInline] void store GENERICS(PARAMETERS, T value) { __locate(INDEX).write(values, value); } \
  [ForceInline] Ptr<T> data_ptr_at GENERICS(PARAMETERS) {                      \
    return Ptr<T>(address + uint64_t(__locate(INDEX).first - offset) * sizeof(T.__Scalar)); \
  }

#define VIEW_ATOMIC(GENERICS, PARAMETERS, INDEX, NAME, KIND)                   \
  [ForceInline] void NAME GENERICS(PARAMETERS, T value) { __locate(INDEX).KIND(values, value); } \
  [ForceInline] void NAME GENERICS(PARAMETERS, T value, out T original) {      \
    original = __locate(INDEX).KIND(values, value);                            \
  }

#define VIEW_COMPARE_EXCHANGE(GENERICS, PARAMETERS, INDEX, ...)                \
  [ForceInline] void InterlockedCompareExchange GENERICS(PARAMETERS, T expected, T value) { \
    let place = __locate(INDEX);                                               \
    if (place.isInside)                                                        \
      __atomic_compare_exchange(values[place.first], expected.__getScalar(0, 0), \
                                value.__getScalar(0, 0));                      \
  }

// Strides count scalars. An axis that the tensor lacks has the size 1.
struct TensorView<T : ITensorElement> {
  RWStructuredBuffer<T.__Scalar> values;
  uint64_t address;
  uint sizes[AXES];
  int strides[AXES];
  int2 elementStrides;
  int offset;
  uint dimensionCount;

  [ForceInline] uint dims() { return dimensionCount; }
  [ForceInline] uint size(uint axis) { return sizes[axis]; }
  // In bytes.
  [ForceInline] uint stride(uint axis) { return strides[axis] * sizeof(T.__Scalar); }
  Ptr<T> data_ptr() { return Ptr<T>(address); }

  [ForceInline] __ElementPlace<T> __locate(__ViewIndex index) {
    __ElementPlace<T> place = {offset, elementStrides, true};
    [ForceUnroll] for (int axis = 0; axis < AXES; ++axis) {
      if (axis < index.count) {
        place.first += index.axes[axis] * strides[axis];
        place.isInside &= __checkIndex(index.axes[axis], sizes[axis]);
      }
    }
    return place;
  }

  FOR_ALL_INDICES(VIEW_ACCESS)
  FOR_WHOLE_INDICES(VIEW_ATOMIC, InterlockedAdd, add)
  FOR_WHOLE_INDICES(VIEW_ATOMIC, InterlockedMin, min)
  FOR_WHOLE_INDICES(VIEW_ATOMIC, InterlockedMax, max)
  FOR_WHOLE_INDICES(VIEW_ATOMIC, InterlockedAnd, and)
  FOR_WHOLE_INDICES(VIEW_ATOMIC, InterlockedOr, or)
  FOR_WHOLE_INDICES(VIEW_ATOMIC, InterlockedXor, xor)
  FOR_WHOLE_INDICES(VIEW_ATOMIC, InterlockedExchange, exchange)
  FOR_WHOLE_INDICES(VIEW_COMPARE_EXCHANGE, )

  // The calling thread writes every element.
  void fillValue(T value) {
    uint rank = dimensionCount - uint(T.__rows > 1) - uint(T.__columns > 1);
    uint count = 1;
    for (uint axis = 0; axis < rank; ++axis)
      count *= sizes[axis];
    for (uint element = 0; element < count; ++element) {
      __ViewIndex index = {{}, AXES};
      for (uint axis = 0, rest = element; axis < rank; rest /= sizes[axis++])
        index.axes[axis] = rest % sizes[axis];
      __locate(index).write(values, value);
    }
  }
  void fillZero() { fillValue({}); }
}

extension<T : ITensorElement> TensorView<T> { FOR_ALL_INDICES(VIEW_SUBSCRIPT) }

// A scalar is a place, as `InterlockedAdd(view[i], 1)` needs. One outside the
// view is outside the buffer too.
#define SCALAR_SUBSCRIPT(GENERICS, PARAMETERS, INDEX, ...)                     \
  [OverloadRank(1)] __subscript GENERICS(PARAMETERS) -> T {                    \
    VIEW_ACCESSORS(INDEX)                                                      \
    [ForceInline] [nonmutating] ref {                                          \
      let place = __locate(INDEX);                                             \
      return values[place.isInside ? place.first : -1];                        \
    }                                                                          \
  }

extension<T : __BuiltinArithmeticType> TensorView<T> { FOR_ALL_INDICES(SCALAR_SUBSCRIPT) }

// How a `DiffTensorView` gathers its gradients.
struct AtomicAdd<T : ITensorElement = float> {
  TensorView<T> diff;
}

#define DIFF_SUBSCRIPT(GENERICS, PARAMETERS, INDEX, ...)                       \
  __subscript GENERICS(PARAMETERS) -> T {                                      \
    [Differentiable] [ForceInline] get { return __load(INDEX); }               \
    [Differentiable] [ForceInline] [nonmutating] set { __store(INDEX, newValue); } \
  }

#define DIFF_ACCESS(GENERICS, PARAMETERS, INDEX, SUFFIX, RULE)                 \
  [Differentiable] [ForceInline] T load##SUFFIX GENERICS(PARAMETERS) { return __load##RULE(INDEX); } \
  [Differentiable] [ForceInline] void store##SUFFIX GENERICS(PARAMETERS, T value) { \
    __store##RULE(INDEX, value);                                               \
  }

#define DIFF_RULES(RULE)                                                       \
  [ForwardDerivative(__loadForward)] [BackwardDerivative(__load##RULE##Backward)] [ForceInline] \
  T __load##RULE(__ViewIndex index) { return primal.__locate(index).read(primal.values); } \
  [ForwardDerivative(__storeForward)] [BackwardDerivative(__store##RULE##Backward)] [ForceInline] \
  void __store##RULE(__ViewIndex index, T value) { primal.__locate(index).write(primal.values, value); }

// A view with a second one for its tangents or gradients. The forms with `Once`
// need no atomics, and are right only if each element is reached once.
struct DiffTensorView<T : IFloatTensorElement = float> {
  TensorView<T> primal;
  AtomicAdd<T> diff;

  [ForceInline] uint dims() { return primal.dims(); }
  [ForceInline] uint size(uint axis) { return primal.size(axis); }
  [ForceInline] uint stride(uint axis) { return primal.stride(axis); }

  FOR_ALL_INDICES(DIFF_SUBSCRIPT)
  FOR_WHOLE_INDICES(DIFF_ACCESS, , )
  FOR_WHOLE_INDICES(DIFF_ACCESS, Once, Once)

  DIFF_RULES()
  DIFF_RULES(Once)

  DifferentialPair<T> __loadForward(__ViewIndex index) {
    return diffPair(__load(index), diff.diff.__locate(index).read(diff.diff.values));
  }
  void __storeForward(__ViewIndex index, DifferentialPair<T> value) {
    __store(index, value.p);
    diff.diff.__locate(index).write(diff.diff.values, value.d);
  }

  void __loadBackward(__ViewIndex index, T gradient) {
    diff.diff.__locate(index).accumulate(diff.diff.values, gradient);
  }
  void __storeBackward(__ViewIndex index, inout DifferentialPair<T> value) {
    value = diffPair(value.p, diff.diff.__locate(index).exchange(diff.diff.values, T.dzero()));
  }

  void __loadOnceBackward(__ViewIndex index, T gradient) {
    diff.diff.__locate(index).write(diff.diff.values, gradient);
  }
  void __storeOnceBackward(__ViewIndex index, inout DifferentialPair<T> value) {
    value = diffPair(value.p, diff.diff.__locate(index).read(diff.diff.values));
  }
}
