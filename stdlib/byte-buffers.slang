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
#include "byte-buffer-members.slangh"
}

__intrinsic_type(buffer, byte_address, raster_ordered)
struct RasterizerOrderedByteAddressBuffer : IRWPhysicalBuffer, __OrderedBuffer {
#include "byte-buffer-members.slangh"
}

// Both are the buffer `B` itself, which they index by bytes and by elements.
__intrinsic_type(underlying) struct __Places<B, T> {
  __subscript(uint offset) -> T { [nonmutating] __intrinsic_op(buffer_ref) ref; }
}

#define STRUCTURED_VIEW(BUFFER, ACCESSOR)                                           \
  __intrinsic_type(underlying) struct __Structured##BUFFER<B, T> {                  \
    __subscript(uint index) -> T {                                                  \
      ACCESSOR {                                                                    \
        return __slang_noop_cast<__Places<B, T>>(this)[index * __naturalStrideOf<T>()]; \
      }                                                                             \
    }                                                                               \
  }                                                                                 \
  __intrinsic_op(identity)                                                          \
  __Structured##BUFFER<BUFFER, T> __getEquivalentStructuredBuffer<T>(BUFFER buffer);

STRUCTURED_VIEW(ByteAddressBuffer, get)
STRUCTURED_VIEW(RWByteAddressBuffer, [nonmutating] ref)
STRUCTURED_VIEW(RasterizerOrderedByteAddressBuffer, [nonmutating] ref)
