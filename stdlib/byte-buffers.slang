// Buffers that are addressed in bytes. Values have scalar layout in them, so a
// stated alignment changes nothing.

interface IPhysicalBuffer {
  T LoadByteOffset<T>(int offset);
}

interface IRWPhysicalBuffer : IPhysicalBuffer {
  void StoreByteOffset<T>(int offset, T value);
}

#define ALIGNMENT [__powerOfTwo] constexpr uint alignment

#define WORD_LOADS(NAME, TYPE)                                                 \
  __intrinsic_op(buffer_ref) TYPE NAME(uint offset);                           \
  TYPE NAME##Aligned(uint offset, ALIGNMENT = 4) { return NAME(offset); }

#define LOADS                                                                  \
  WORD_LOADS(Load, uint)                                                       \
  WORD_LOADS(Load2, uint2)                                                     \
  WORD_LOADS(Load3, uint3)                                                     \
  WORD_LOADS(Load4, uint4)                                                     \
  __intrinsic_op(buffer_ref) T Load<T>(uint offset);                           \
  T LoadAligned<T>(uint offset, ALIGNMENT = 4) {                               \
    return Load<T>(offset);                                                    \
  }                                                                            \
  T LoadByteOffset<T>(int offset) { return Load<T>(uint(offset)); }            \
  __intrinsic_op(buffer_count) uint __getWordCount();                          \
  void GetDimensions(out uint bytes) { bytes = 4 * __getWordCount(); }

__intrinsic_type(buffer, byte_address, read)
struct ByteAddressBuffer : IPhysicalBuffer, __ReadBuffer {
  LOADS
}

#define WORD_STORES(NAME, TYPE)                                                \
  __intrinsic_op(buffer_store) void NAME(uint offset, TYPE value);             \
  void NAME(uint offset, TYPE value, ALIGNMENT) { NAME(offset, value); }       \
  void NAME##Aligned(uint offset, TYPE value) { NAME(offset, value); }

#define UPDATE(NAME, KIND, TYPE)                                               \
  void NAME(uint offset, TYPE value, out TYPE original) {                      \
    original = __atomic_##KIND(offset, value);                                 \
  }                                                                            \
  void NAME(uint offset, TYPE value) { __atomic_##KIND(offset, value); }

// The older names, which return the original value.
#define FETCH(NAME, KIND)                                                      \
  uint64_t NAME(uint offset, uint64_t value) { return __atomic_##KIND(offset, value); }

#define ATOMIC(NAME, KIND)                                                     \
  __intrinsic_op(atomic_##KIND) T __atomic_##KIND<T>(uint offset, T value);    \
  UPDATE(Interlocked##NAME, KIND, uint)                                        \
  UPDATE(Interlocked##NAME##64, KIND, int64_t)                                 \
  UPDATE(Interlocked##NAME##64, KIND, uint64_t)

// `BITS` is the integer that holds a `TYPE`.
#define COMPARE_EXCHANGE(SUFFIX, TYPE, BITS)                                              \
  void InterlockedCompareExchange##SUFFIX(uint offset, TYPE expected,                     \
                                          TYPE value, out TYPE original) {                \
    original = __bitcast<TYPE>(__atomic_compare_exchange(                                 \
        offset, __bitcast<BITS>(expected), __bitcast<BITS>(value)));                      \
  }                                                                                       \
  void InterlockedCompareStore##SUFFIX(uint offset, TYPE expected, TYPE value) {          \
    __atomic_compare_exchange(offset, __bitcast<BITS>(expected), __bitcast<BITS>(value)); \
  }

__intrinsic_type(buffer, byte_address, read_write)
struct RWByteAddressBuffer : IRWPhysicalBuffer, __ReadWriteBuffer {
  LOADS

  WORD_STORES(Store2, uint2)
  WORD_STORES(Store3, uint3)
  WORD_STORES(Store4, uint4)
  __intrinsic_op(buffer_store) void Store<T>(uint offset, T value);
  void Store<T>(uint offset, T value, ALIGNMENT) { Store<T>(offset, value); }
  void StoreAligned<T>(uint offset, T value) { Store<T>(offset, value); }
  void StoreByteOffset<T>(int offset, T value) { Store<T>(uint(offset), value); }

  ATOMIC(Add, add)
  ATOMIC(Min, min)
  ATOMIC(Max, max)
  ATOMIC(And, and)
  ATOMIC(Or, or)
  ATOMIC(Xor, xor)
  ATOMIC(Exchange, exchange)
  FETCH(InterlockedMinU64, min)
  FETCH(InterlockedMaxU64, max)
  FETCH(InterlockedAndU64, and)
  FETCH(InterlockedOrU64, or)
  FETCH(InterlockedXorU64, xor)
  FETCH(InterlockedExchangeU64, exchange)
  FETCH(InterlockedAddU64, add)
  void InterlockedAddU64(uint offset, uint64_t value, out uint64_t original) {
    original = __atomic_add(offset, value);
  }
  UPDATE(InterlockedAddI64, add, int64_t)
  UPDATE(InterlockedAddF16, add, half)
  UPDATE(InterlockedAddF32, add, float)
  UPDATE(InterlockedAddF64, add, double)

  // For devices without atomics on halves: retries on the word around it.
  void InterlockedAddF16Emulated(uint offset, half value, out half original) {
    uint shift = 8 * (offset & 2);
    uint expected;
    uint seen = Load(offset & ~3u);
    do {
      expected = seen;
      original = half(f16tof32(expected >> shift));
      uint sum = bitfieldInsert(expected, f32tof16(float(original + value)), shift, 16);
      seen = __atomic_compare_exchange(offset & ~3u, expected, sum);
    } while (seen != expected);
  }

  void InterlockedExchangeFloat(uint offset, float value, out float original) {
    original = asfloat(__atomic_exchange(offset, asuint(value)));
  }

  __intrinsic_op(atomic_compare_exchange)
  T __atomic_compare_exchange<T>(uint offset, T expected, T value);
  COMPARE_EXCHANGE(, uint, uint)
  COMPARE_EXCHANGE(FloatBitwise, float, uint)
  COMPARE_EXCHANGE(64, int64_t, uint64_t)
  COMPARE_EXCHANGE(64, uint64_t, uint64_t)
  COMPARE_EXCHANGE(U64, uint64_t, uint64_t)
}
