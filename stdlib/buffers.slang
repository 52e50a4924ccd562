// Constant and structured buffers, and their memory layouts.

[sealed] interface IBufferDataLayout {
  // The number of a LayoutRule in Dialect/Enums.td.
  static const int __rule;
}
struct DefaultDataLayout : IBufferDataLayout { static const int __rule = 0; }
struct Std140DataLayout : IBufferDataLayout { static const int __rule = 1; }
struct Std430DataLayout : IBufferDataLayout { static const int __rule = 2; }
struct ScalarDataLayout : IBufferDataLayout { static const int __rule = 3; }
struct CDataLayout : IBufferDataLayout { static const int __rule = 4; }

__intrinsic_type(buffer, constant, read)
struct ConstantBuffer<T, L : IBufferDataLayout = DefaultDataLayout> : __ConstantBuffer {}

__intrinsic_type(buffer, parameter_block, read)
struct ParameterBlock<T> {}

__intrinsic_type(buffer, texture, read)
struct TextureBuffer<T> {}

#define STRUCTURED_MEMBERS                                                     \
  [OverloadRank(1)] __intrinsic_op(buffer_ref) T Load(uint index);             \
  __intrinsic_op(buffer_ref) T Load(int index);                                \
  __intrinsic_op(buffer_count) uint __getCount();                              \
  __intrinsic_op(buffer_stride) uint __getStride();                            \
  int getCount() { return int(__getCount()); }                                 \
  void GetDimensions(out uint count, out uint stride) {                        \
    count = __getCount();                                                      \
    stride = __getStride();                                                    \
  }

__intrinsic_type(buffer, structured, read)
struct StructuredBuffer<T, L : IBufferDataLayout = DefaultDataLayout> : IArray<T>, __ReadBuffer {
  STRUCTURED_MEMBERS
  [OverloadRank(1)] __subscript(uint index) -> T { __intrinsic_op(buffer_ref) get; }
  __subscript(int index) -> T { __intrinsic_op(buffer_ref) get; }
}

#define WRITABLE(NAME, ACCESS, CLASS)                                                             \
  __intrinsic_type(buffer, structured, ACCESS)                                                    \
  struct NAME<T, L : IBufferDataLayout = DefaultDataLayout> : IRWArray<T>, CLASS {                \
    STRUCTURED_MEMBERS                                                                            \
    [OverloadRank(1)] __subscript(uint index) -> T {                                              \
      [nonmutating] __intrinsic_op(buffer_ref) ref;                                               \
    }                                                                                             \
    __subscript(int index) -> T { [nonmutating] __intrinsic_op(buffer_ref) ref; }                 \
  }

WRITABLE(RWStructuredBuffer, read_write, __ReadWriteBuffer)
WRITABLE(RasterizerOrderedStructuredBuffer, raster_ordered, __OrderedBuffer)

// Only Direct3D hides a counter in a buffer.
#define COUNTER(NAME)                                                                             \
  extension<B : __ReadWriteBuffer> B {                                                            \
    uint NAME() {                                                                                 \
      __target_switch {                                                                           \
      case hlsl:                                                                                  \
        __intrinsic_asm "." #NAME;                                                                \
      default:                                                                                    \
        static_assert(false, "only HLSL has a buffer's hidden counter; count in another buffer"); \
        return 0;                                                                                 \
      }                                                                                           \
    }                                                                                             \
  }

COUNTER(IncrementCounter)
COUNTER(DecrementCounter)

// A writable buffer of one `T`. The checker goes through `__referent` to its members.
__intrinsic_type(buffer, structured, read_write)
struct GLSLShaderStorageBuffer<T, L : IBufferDataLayout = Std430DataLayout> {
  property T __referent {
    [nonmutating] ref { return __slang_noop_cast<RWStructuredBuffer<T, L>>(this)[0]; }
  }
}

// The counter is a buffer of its own, at the next binding.
#define COUNTED_MEMBERS                                                        \
  RWStructuredBuffer<T, L> elements;                                           \
  RWStructuredBuffer<int> counter;                                             \
  void GetDimensions(out uint count, out uint stride) {                        \
    count = uint(counter[0]);                                                  \
    stride = elements.__getStride();                                           \
  }

struct AppendStructuredBuffer<T, L : IBufferDataLayout = DefaultDataLayout> {
  COUNTED_MEMBERS
  void Append(T value) { elements[uint(__atomic_add(counter[0], 1))] = value; }
}

struct ConsumeStructuredBuffer<T, L : IBufferDataLayout = DefaultDataLayout> {
  COUNTED_MEMBERS
  T Consume() { return elements[uint(__atomic_add(counter[0], -1) - 1)]; }
}
