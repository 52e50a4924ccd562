// `CoopVec`, as an array in each thread. cooperative-products.slang has its
// products with matrices in memory.

#define EACH [ForceUnroll] for (int i = 0; i < N; ++i)
#define EACH_PAIR let ours = __values, theirs = other.__values; EACH
#define SELF CoopVec<T, N>
#define SHAPE let N : int
#define OVERLOAD [Differentiable] [__loadedWith("CoopVec")]

#include "cooperative/arithmetic.slangh"
#include "cooperative/memories.slangh"

#define LOAD(NAME, PARAMETERS, MEMORY)                                         \
  static This NAME PARAMETERS(MEMORY, int byteOffset = 0)                      \
      EACH_RESULT(This, __coopLoad<T>(memory, uint(byteOffset) / SIZE(T) + i))
#define STORE(NAME, PARAMETERS, MEMORY)                                        \
  void NAME PARAMETERS(MEMORY, int byteOffset = 0) {                           \
    EACH __coopStore<T>(memory, uint(byteOffset) / SIZE(T) + i, __values[i]);  \
  }
#define LIST(...) <__VA_ARGS__>
#define LAYOUT <L : IBufferDataLayout>
#define STRUCTURED(BUFFER) BUFFER<T, L> memory

struct CoopVec<T : __BuiltinArithmeticType, let N : int> : IRWArray<T>, IArithmetic {
  T __values[N];
  int getCount() { return N; }
  ARRAY_MEMBERS
  ARITHMETIC_MEMBERS

  [Differentiable] __init<U : __BuiltinArithmeticType>(U value) {
    __values = makeArrayFromElement<T, N>(T(value));
  }
  [Differentiable] __init<U : __BuiltinArithmeticType>(CoopVec<U, N> other) {
    __values = {};
    EACH __values[i] = T(other.__values[i]);
  }
  [Differentiable] [OverloadRank(-1)]
  __init<each U : __BuiltinArithmeticType>(expand each U components) {
    static_assert(countof(U) == N, "a 'CoopVec' takes one value, or one for each component");
    __values = {};
    int i = 0;
    expand __values[i++] = T(each components);
  }

  [Differentiable] static This replicate(T value) { return This(value); }
  [Differentiable] [mutating] void copyFrom<U : __BuiltinArithmeticType>(CoopVec<U, N> other) {
    this = This(other);
  }

  [Differentiable] override This __min(This other)
      EACH_RESULT(This, min(__values[i], other.__values[i]))
  [Differentiable] override This __max(This other)
      EACH_RESULT(This, max(__values[i], other.__values[i]))

  LOAD(load, , ByteAddressBuffer memory)
  LOAD(load, , RWByteAddressBuffer memory)
  LOAD(load, LAYOUT, STRUCTURED(StructuredBuffer))
  LOAD(load, LAYOUT, STRUCTURED(RWStructuredBuffer))
  LOAD(load, , Ptr<T> memory)
  LOAD(load, <let M : int>, __ref T memory[M])
  LOAD(loadAny, LIST(U, let M : int), __ref U memory[M])
  STORE(store, , RWByteAddressBuffer memory)
  STORE(store, LAYOUT, STRUCTURED(RWStructuredBuffer))
  STORE(store, , Ptr<T> memory)
  STORE(store, <let M : int>, __ref T memory[M])
  STORE(storeAny, LIST(U, let M : int), __ref U memory[M])
}

extension<T : __BuiltinFloatingPointType, let N : int> CoopVec<T, N> : IDifferentiableArithmetic {
  DIFFERENTIAL_MEMBERS
}

OPERATORS

#define FREE_LOAD(NAME, MORE, MEMORY)                                          \
  SELF NAME<let N : int, T : __BuiltinArithmeticType MORE>(MEMORY, int byteOffset = 0) { \
    return SELF.load(memory, byteOffset);                                      \
  }
#define AND(...) , __VA_ARGS__

FREE_LOAD(coopVecLoad, , ByteAddressBuffer memory)
FREE_LOAD(coopVecLoad, , RWByteAddressBuffer memory)
FREE_LOAD(coopVecLoad, AND(L : IBufferDataLayout), STRUCTURED(StructuredBuffer))
FREE_LOAD(coopVecLoad, AND(L : IBufferDataLayout), STRUCTURED(RWStructuredBuffer))
FREE_LOAD(coopVecLoad, , Ptr<T> memory)
FREE_LOAD(coopVecLoadGroupshared, AND(let M : int), __ref T memory[M])

#define UNARY(NAME)                                                            \
  OVERLOAD SELF NAME<T : __BuiltinFloatingPointType, SHAPE>(SELF x)            \
      EACH_RESULT(SELF, NAME(x.__values[i]))
#define BINARY(NAME, BOUND)                                                    \
  OVERLOAD SELF NAME<T : BOUND, SHAPE>(SELF a, SELF b)                         \
      EACH_RESULT(SELF, NAME(a.__values[i], b.__values[i]))
#define TERNARY(NAME, BOUND)                                                   \
  OVERLOAD SELF NAME<T : BOUND, SHAPE>(SELF a, SELF b, SELF c)                 \
      EACH_RESULT(SELF, NAME(a.__values[i], b.__values[i], c.__values[i]))

UNARY(exp)
UNARY(exp2)
UNARY(log)
UNARY(log2)
UNARY(tanh)
UNARY(atan)
BINARY(min, __BuiltinArithmeticType)
BINARY(max, __BuiltinArithmeticType)
BINARY(step, __BuiltinFloatingPointType)
TERNARY(clamp, __BuiltinArithmeticType)
TERNARY(fma, __BuiltinFloatingPointType)
