// Atomic operations and barriers.

__intrinsic_op(GroupMemoryBarrier) void GroupMemoryBarrier();
__intrinsic_op(GroupMemoryBarrierWithGroupSync) void GroupMemoryBarrierWithGroupSync();
__intrinsic_op(DeviceMemoryBarrier) void DeviceMemoryBarrier();
__intrinsic_op(DeviceMemoryBarrierWithGroupSync) void DeviceMemoryBarrierWithGroupSync();
__intrinsic_op(AllMemoryBarrier) void AllMemoryBarrier();
__intrinsic_op(AllMemoryBarrierWithGroupSync) void AllMemoryBarrierWithGroupSync();

// HLSL has no interlock, since its rasterizer-ordered resources need none.
#define INTERLOCK(NAME)                                                        \
  __intrinsic_op(NAME) void __##NAME();                                        \
  void NAME() { __target_switch { case hlsl: break; default: __##NAME(); } }

INTERLOCK(beginInvocationInterlock)
INTERLOCK(endInvocationInterlock)

T workgroupUniformLoad<T>(__ref T place) {
  GroupMemoryBarrierWithGroupSync();
  T value = place;
  GroupMemoryBarrierWithGroupSync();
  return value;
}

[sealed] interface IAtomicable {}
[sealed] interface IArithmeticAtomicable : IAtomicable, IArithmetic {}
[sealed] interface IBitAtomicable : IArithmeticAtomicable, IInteger {}

extension int : IBitAtomicable {}
extension uint : IBitAtomicable {}
extension int64_t : IBitAtomicable {}
extension uint64_t : IBitAtomicable {}
extension half : IArithmeticAtomicable {}
extension float : IArithmeticAtomicable {}
extension double : IArithmeticAtomicable {}

enum MemoryScope { CrossDevice, Device, Workgroup, Subgroup, Invocation, QueueFamily, ShaderCall }
enum MemoryOrder { Relaxed, Acquire, Release, AcquireRelease, SeqCst }

// The operations themselves are relaxed; barriers give them a stronger order.
void __releaseFence(MemoryOrder order) {
  if (order != MemoryOrder.Relaxed && order != MemoryOrder.Acquire)
    AllMemoryBarrier();
}

T __acquireFence<T>(T result, MemoryOrder order) {
  if (order != MemoryOrder.Relaxed && order != MemoryOrder.Release)
    AllMemoryBarrier();
  return result;
}

//===----------------------------------------------------------------------===//
// On any place in a buffer or in shared memory
//===----------------------------------------------------------------------===//

#define ORDERED(KIND)                                                                \
  [__loadedWith("MemoryOrder")]                                                      \
  T __atomic_##KIND<T>(__ref T place, T value, MemoryOrder order) {                  \
    __releaseFence(order);                                                           \
    return __acquireFence(__atomic_##KIND<T>(place, value), order);                  \
  }

#define INTERLOCKED(NAME, KIND, BOUND)                                               \
  __intrinsic_op(atomic_##KIND) T __atomic_##KIND<T>(__ref T place, T value);        \
  ORDERED(KIND)                                                                      \
  void __atomic_reduce_##KIND<T : BOUND>(__ref T place, T value,                     \
                                         MemoryOrder order = MemoryOrder.Relaxed) {  \
    __atomic_##KIND<T>(place, value, order);                                         \
  }                                                                                  \
  void NAME<T : BOUND>(__ref T place, T value) { __atomic_##KIND<T>(place, value); } \
  void NAME<T : BOUND>(__ref T place, T value, out T original) {                     \
    original = __atomic_##KIND<T>(place, value);                                     \
  }                                                                                  \
  MIXED_SIGNS(NAME, int)                                                             \
  MIXED_SIGNS(NAME, uint)

// HLSL converts the other arguments to the type of the place.
#define MIXED_SIGNS(NAME, T)                                                      \
  [OverloadRank(-1)] void NAME(__ref T place, T value) { NAME<T>(place, value); } \
  [OverloadRank(-1)] void NAME(__ref T place, T value, out T original) {          \
    NAME<T>(place, value, original);                                              \
  }

INTERLOCKED(InterlockedAdd, add, IArithmeticAtomicable)
INTERLOCKED(InterlockedMin, min, IArithmeticAtomicable)
INTERLOCKED(InterlockedMax, max, IArithmeticAtomicable)
INTERLOCKED(InterlockedAnd, and, IBitAtomicable)
INTERLOCKED(InterlockedOr, or, IBitAtomicable)
INTERLOCKED(InterlockedXor, xor, IBitAtomicable)
INTERLOCKED(InterlockedExchange, exchange, IAtomicable)

__intrinsic_op(atomic_sub) T __atomic_sub<T>(__ref T place, T value);
ORDERED(sub)

T __atomic_increment<T : IBitAtomicable>(__ref T place, MemoryOrder order = MemoryOrder.Relaxed) {
  return __atomic_add<T>(place, T(1), order);
}

T __atomic_decrement<T : IBitAtomicable>(__ref T place, MemoryOrder order = MemoryOrder.Relaxed) {
  return __atomic_sub<T>(place, T(1), order);
}

void __atomic_reduce_sub<T : IArithmeticAtomicable>(__ref T place, T value,
                                                    MemoryOrder order = MemoryOrder.Relaxed) {
  __atomic_reduce_add<T>(place, value.neg(), order);
}

void __atomic_reduce_inc<T : IBitAtomicable>(__ref T place,
                                             MemoryOrder order = MemoryOrder.Relaxed) {
  __atomic_reduce_add<T>(place, T(1), order);
}

void __atomic_reduce_dec<T : IBitAtomicable>(__ref T place,
                                             MemoryOrder order = MemoryOrder.Relaxed) {
  __atomic_reduce_sub<T>(place, T(1), order);
}

__intrinsic_op(atomic_compare_exchange)
T __atomic_compare_exchange<T>(__ref T place, T expected, T value);

[__loadedWith("MemoryOrder")]
T __atomic_compare_exchange<T>(__ref T place, T expected, T value, MemoryOrder onSuccess,
                               MemoryOrder onFailure = MemoryOrder.Relaxed) {
  __releaseFence(onSuccess);
  T original = __atomic_compare_exchange<T>(place, expected, value);
  return __acquireFence(__acquireFence(original, onSuccess), onFailure);
}

#define COMPARE_EXCHANGE(SUFFIX, GENERICS, T)                                         \
  void InterlockedCompareExchange##SUFFIX GENERICS(__ref T place, T expected,         \
                                                   T value, out T original) {         \
    original = __atomic_compare_exchange<T>(place, expected, value);                  \
  }                                                                                   \
  void InterlockedCompareStore##SUFFIX GENERICS(__ref T place, T expected, T value) { \
    __atomic_compare_exchange<T>(place, expected, value);                             \
  }

COMPARE_EXCHANGE(, <T : IAtomicable>, T)
COMPARE_EXCHANGE(, , int)
COMPARE_EXCHANGE(, , uint)
COMPARE_EXCHANGE(FloatBitwise, , float)

uint __sumHalves(uint word, half2 value, uint mask) {
  return (packHalf2x16(unpackHalf2x16ToHalf(word) + value) & mask) | (word & ~mask);
}

// For devices without atomics on halves: adds to the halves that `mask` selects
// by retrying on their word, and returns what that held.
uint __addToHalves(__ref uint word, half2 value, uint mask) {
  uint expected, seen = word;
  do {
    expected = seen;
    seen = __atomic_compare_exchange(word, expected, __sumHalves(expected, value, mask));
  } while (seen != expected);
  return seen;
}

void InterlockedAddF16x2(Ptr<half2> place, half2 value, out half2 original) {
  original = unpackHalf2x16ToHalf(__addToHalves(*Ptr<uint>(place), value, ~0u));
}

void InterlockedAddF16Emulated(Ptr<half> place, half value, out half original) {
  uint shift = 8 * (uint(uint64_t(place)) & 2);
  Ptr<uint> word = Ptr<uint>(uint64_t(place) & ~3ull);
  original = half(f16tof32(__addToHalves(*word, half2(value), 0xffffu << shift) >> shift));
}

//===----------------------------------------------------------------------===//
// Atomic<T>
//===----------------------------------------------------------------------===//

#define METHOD(NAME, KIND)                                                     \
  [__ref] __intrinsic_op(atomic_##KIND) T NAME(T value);                       \
  [__ref] T NAME(T value, MemoryOrder order) {                                 \
    __releaseFence(order);                                                     \
    return __acquireFence(this.NAME(value), order);                            \
  }

#define UPDATE(KIND, REDUCTION)                                                \
  METHOD(KIND, KIND)                                                           \
  [__ref] void REDUCTION(T value, MemoryOrder order = MemoryOrder.Relaxed) {   \
    this.KIND(value, order);                                                   \
  }

__intrinsic_type(underlying)
struct Atomic<T : IAtomicable> {
  [__ref] __intrinsic_op(atomic_load) T load();
  [__ref] T load(MemoryOrder order) { return __acquireFence(load(), order); }

  [__ref] __intrinsic_op(atomic_store) void store(T value);
  [__ref] void store(T value, MemoryOrder order) {
    __releaseFence(order);
    store(value);
  }

  METHOD(exchange, exchange)

  [__ref] __intrinsic_op(atomic_compare_exchange) T compareExchange(T expected, T value);
  [__ref] T compareExchange(T expected, T value, MemoryOrder onSuccess,
                            MemoryOrder onFailure = MemoryOrder.Relaxed) {
    __releaseFence(onSuccess);
    return __acquireFence(__acquireFence(compareExchange(expected, value), onSuccess), onFailure);
  }
}

extension<T : IArithmeticAtomicable> Atomic<T> {
  UPDATE(add, reduceAdd)
  UPDATE(sub, reduceSub)
  UPDATE(min, reduceMin)
  UPDATE(max, reduceMax)
}

extension<T : IBitAtomicable> Atomic<T> {
  UPDATE(and, reduceAnd)
  UPDATE(or, reduceOr)
  UPDATE(xor, reduceXor)

  [__ref] T increment(MemoryOrder order = MemoryOrder.Relaxed) { return add(T(1), order); }
  [__ref] T decrement(MemoryOrder order = MemoryOrder.Relaxed) { return sub(T(1), order); }
  [__ref] void reduceInc(MemoryOrder order = MemoryOrder.Relaxed) { increment(order); }
  [__ref] void reduceDec(MemoryOrder order = MemoryOrder.Relaxed) { decrement(order); }
}

// Each of these gives the new value, as an assignment does.
#define ASSIGNMENT(OPERATOR, ATOMIC, PLAIN, BOUND)                             \
  T operator OPERATOR<T : BOUND>(__ref Atomic<T> place, T value) {             \
    return place.ATOMIC(value).PLAIN(value);                                   \
  }

ASSIGNMENT(+=, add, add, IArithmeticAtomicable)
ASSIGNMENT(-=, sub, sub, IArithmeticAtomicable)
ASSIGNMENT(&=, and, bitAnd, IBitAtomicable)
ASSIGNMENT(|=, or, bitOr, IBitAtomicable)
ASSIGNMENT(^=, xor, bitXor, IBitAtomicable)

#define STEP(OPERATOR, METHOD)                                                 \
  __prefix T operator OPERATOR<T : IBitAtomicable>(__ref Atomic<T> place) {    \
    return place.METHOD(T(1)).METHOD(T(1));                                    \
  }                                                                            \
  __postfix T operator OPERATOR<T : IBitAtomicable>(__ref Atomic<T> place) {   \
    return place.METHOD(T(1));                                                 \
  }

STEP(++, add)
STEP(--, sub)
