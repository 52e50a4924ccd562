// Reads and writes any memory as an array of `T`, for cooperative vectors and
// matrices. The padding of its own elements does not count.

#include "cooperative/memories.slangh"

T __coopLoad<T>(ByteAddressBuffer memory, uint index) { return memory.Load<T>(index * SIZE(T)); }
T __coopLoad<T>(RWByteAddressBuffer memory, uint index) { return memory.Load<T>(index * SIZE(T)); }
void __coopStore<T>(RWByteAddressBuffer memory, uint index, T value) {
  memory.Store<T>(index * SIZE(T), value);
}

__intrinsic_op(identity) __Places<B, T> __getPlaces<T, B>(B buffer);

#define IS_OF(T) (E is T || E is vector<T, 2> || E is vector<T, 4>)
struct __CoopElement<E> {
  extern static const bool isDense = IS_OF(half) || IS_OF(float) || IS_OF(int) || IS_OF(uint) ||
                                     __isInt<E>() || E is double;
}

// The fewest elements that hold a whole number of values. One count is 1.
struct __CoopSpan<T, E> {
  static const int valueCount = (SIZE(E) + SIZE(T) - 1) / SIZE(T);
  static const int elementCount = (SIZE(T) + SIZE(E) - 1) / SIZE(E);

  E elements[elementCount];

  static uint getFirst(uint index) {
    static_assert(valueCount * SIZE(T) == elementCount * SIZE(E),
                  "the size of a cooperative component must divide that of the memory's "
                  "elements, or be a multiple of it");
    return index / valueCount * elementCount;
  }
  T get(uint index) { return reinterpret<T[valueCount]>(elements)[index % valueCount]; }
  [mutating] void set(uint index, T value) {
    var values = reinterpret<T[valueCount]>(elements);
    values[index % valueCount] = value;
    elements = reinterpret<E[elementCount]>(values);
  }
}

// Buffers have their own bounds.
#define EACH_ELEMENT(IS_INSIDE)                                                \
  [ForceUnroll] for (uint i = 0; i < __CoopSpan<T, E>.elementCount; ++i)       \
    if (IS_INSIDE)

#define LOAD(KIND, IS_INSIDE)                                                  \
  T __coopLoad<T GENERICS(KIND, E)>(MEMORY(KIND, E, memory), uint index) {     \
    __CoopSpan<T, E> span = {};                                                \
    uint first = __CoopSpan<T, E>.getFirst(index);                             \
    EACH_ELEMENT(IS_INSIDE) span.elements[i] = memory[first + i];              \
    return span.get(index);                                                    \
  }

#define STORE(KIND, IS_INSIDE)                                                 \
  void __coopStore<T GENERICS(KIND, E)>(MEMORY(KIND, E, memory), uint index, T value) { \
    __CoopSpan<T, E> span = {};                                                \
    uint first = __CoopSpan<T, E>.getFirst(index);                             \
    EACH_ELEMENT(SIZE(T) < SIZE(E) && IS_INSIDE) span.elements[i] = memory[first + i]; \
    span.set(index, value);                                                    \
    EACH_ELEMENT(IS_INSIDE) memory[first + i] = span.elements[i];              \
  }

LOAD(ELEMENTS, true)
LOAD(RW_ELEMENTS, true)
LOAD(POINTER, true)
LOAD(ARRAY, first + i < ECount)
STORE(RW_ELEMENTS, true)
STORE(RW_POINTER, true)
STORE(ARRAY, first + i < ECount)

//===----------------------------------------------------------------------===//
// Atomic addition of a `half` or a `float`
//===----------------------------------------------------------------------===//

bool __coopCanAdd<T>(RWByteAddressBuffer memory) { return true; }

void __coopAdd<T : __BuiltinFloatingPointType>(RWByteAddressBuffer memory, uint index, T value) {
  if (T is half) {
    __target_switch {
    case cuda:
    case cpp:
      break;
    default:
      // Few Vulkan devices can add a lone `half`.
      half original;
      memory.InterlockedAddF16Emulated(2 * index, half(value), original);
      return;
    }
  }
  memory.__atomic_add(index * SIZE(T), value);
}

// Words that hold floats are updated by comparing and exchanging.
#define ADD(KIND)                                                              \
  bool __coopCanAdd<T GENERICS(KIND, E)>(MEMORY(KIND, E, memory)) {            \
    return E is T || E is uint || E is int;                                    \
  }                                                                            \
  void __coopAdd<T : __BuiltinFloatingPointType GENERICS(KIND, E)>(            \
      MEMORY(KIND, E, memory), uint index, T value) {                          \
    if (E is T) {                                                              \
      __atomic_add(memory[index], reinterpret<E>(value));                      \
    } else if (E is uint || E is int) {                                        \
      uint first = __CoopSpan<T, uint>.getFirst(index);                        \
      uint expected, seen = reinterpret<uint>(memory[first]);                  \
      do {                                                                     \
        expected = seen;                                                       \
        __CoopSpan<T, uint> span = {};                                         \
        span.elements[0] = expected;                                           \
        span.set(index, span.get(index) + value);                              \
        seen = reinterpret<uint>(__atomic_compare_exchange(                    \
            memory[first], reinterpret<E>(expected), reinterpret<E>(span.elements[0]))); \
      } while (seen != expected);                                              \
    }                                                                          \
  }

ADD(RW_ELEMENTS)
ADD(RW_POINTER)
ADD(ARRAY)
