// Bindless resources: handles that are plain data, and the heaps that they index.

// The numbers are those of slangc.
enum DescriptorKind {
  Unknown, Texture, CombinedTextureSampler, ConstantBuffer, StorageBuffer,
  Sampler, AccelerationStructure, UniformTexelBuffer, StorageTexelBuffer,
  Buffer = StorageBuffer,
}
enum DescriptorAccess { Unknown = -1, Read, Write, ReadWrite, RasterizerOrdered, Feedback }
enum BindlessDescriptorOptions { None, VkMutable }

[sealed] interface IOpaqueDescriptor {
  static const DescriptorKind kind;
  static const DescriptorAccess descriptorAccess;
  // Of its heap on Vulkan, where each type of descriptor has its own.
  static const int __binding;
}

// A resource names only an empty class, so a shader without handles checks none of this.
#define DESCRIPTORS(CLASS, KIND, ACCESS, BINDING)                              \
  [sealed] interface CLASS {}                                                  \
  extension<T : CLASS> T : IOpaqueDescriptor {                                 \
    static const DescriptorKind kind = DescriptorKind.KIND;                    \
    static const DescriptorAccess descriptorAccess = DescriptorAccess.ACCESS;  \
    static const int __binding = BINDING;                                      \
  }

DESCRIPTORS(__Sampler, Sampler, Unknown, 0)
DESCRIPTORS(__CombinedTexture, CombinedTextureSampler, Read, 1)
DESCRIPTORS(__ReadTexture, Texture, Read, 2)
DESCRIPTORS(__WriteTexture, Texture, Write, 3)
DESCRIPTORS(__ReadWriteTexture, Texture, ReadWrite, 3)
DESCRIPTORS(__ReadTexels, UniformTexelBuffer, Read, 4)
DESCRIPTORS(__ReadWriteTexels, StorageTexelBuffer, ReadWrite, 5)
DESCRIPTORS(__ConstantBuffer, ConstantBuffer, Read, 6)
DESCRIPTORS(__ReadBuffer, StorageBuffer, Read, 7)
DESCRIPTORS(__ReadWriteBuffer, StorageBuffer, ReadWrite, 7)
DESCRIPTORS(__OrderedTexture, Texture, RasterizerOrdered, 3)
DESCRIPTORS(__OrderedTexels, StorageTexelBuffer, RasterizerOrdered, 5)
DESCRIPTORS(__OrderedBuffer, StorageBuffer, RasterizerOrdered, 7)
DESCRIPTORS(__AccelerationStructure, AccelerationStructure, Read, 8)

extension<T : IOpaqueDescriptor> T { typealias Handle = DescriptorHandle<T>; }

// Two words, or on PTX and the CPU the resource itself. The checker supplies the casts to `uint2`
// and `uint64_t`, and reads `__referent` wherever the resource is wanted.
__intrinsic_type(handle) struct DescriptorHandle<T : IOpaqueDescriptor> : IComparable {
  __intrinsic_op(bitcast) __init(uint2 words);
  __intrinsic_op(bitcast) __init(uint64_t bits);
  [ForceInline] __implicit_conversion(10) __init(UntypedResourceHandle entry) {
    static_assert(T.kind != DescriptorKind.Sampler, "a sampler comes from SamplerDescriptorHeap");
    this = __getHeapHandle<T>(entry.index);
  }
  [ForceInline] __implicit_conversion(10) __init(UntypedSamplerHandle entry) {
    static_assert(T.kind == DescriptorKind.Sampler, "SamplerDescriptorHeap holds only samplers");
    this = __getHeapHandle<T>(entry.index);
  }

  property T __referent { [ForceInline] get { return getDescriptorFromHandle(this); } }

  bool equals(This other) { return all(uint2(this) == uint2(other)); }
  bool lessThan(This other) {
    uint2 a = uint2(this), b = uint2(other);
    return a.x != b.x ? a.x < b.x : a.y < b.y;
  }
  bool lessThanOrEquals(This other) { return !other.lessThan(this); }
}

// A program may `export` its own.
[ForceInline] extern T getDescriptorFromHandle<T : IOpaqueDescriptor>(DescriptorHandle<T> handle) {
  return defaultGetDescriptorFromHandle(handle);
}

// Binding turns a `bitcast` of this into an element of a heap. The heaps of
// SPV_EXT_descriptor_heap have no binding.
struct __HeapEntry<let binding : int> { uint2 handle; }

[ForceInline] T defaultGetDescriptorFromHandle<T : IOpaqueDescriptor>(
    DescriptorHandle<T> handle,
    constexpr BindlessDescriptorOptions options = BindlessDescriptorOptions.VkMutable) {
  // On Vulkan, the handle of an acceleration structure is its address, unless a heap holds that.
  __target_switch {
  case spvDescriptorHeapEXT:
  case SPV_EXT_descriptor_heap:
    break;
  case spirv:
  case glsl:
    if (T.kind == DescriptorKind.AccelerationStructure)
      return __bitcast<T>(uint2(handle));
    break;
  default:
    break;
  }
  __target_switch {
  case cpp:
  case cuda:
    return __bitcast<T>(handle);
  case spvDescriptorHeapEXT:
  case SPV_EXT_descriptor_heap:
    return __bitcast<T>(__HeapEntry<-1>(uint2(handle)));
  case spvBindlessTextureNV:
    static_assert(false, "handles are not supported under spvBindlessTextureNV");
    return __bitcast<T>(handle);
  default:
    if (options == BindlessDescriptorOptions.None)
      return __bitcast<T>(__HeapEntry<T.__binding>(uint2(handle)));
    return __bitcast<T>(__HeapEntry<(T.__binding < 2 ? T.__binding : 2)>(uint2(handle)));
  }
}

[ForceInline] DescriptorHandle<T> __getHeapHandle<T : IOpaqueDescriptor>(uint index) {
  __target_switch {
  case cpp:
  case cuda:
    static_assert(false, "PTX and the CPU have no descriptor heaps");
    break;
  default:
    break;
  }
  return DescriptorHandle<T>(uint2(index, 0));
}

// The checker converts a type with `__convert` to any resource.
#define HEAP(NAME, ENTRY)                                                      \
  struct ENTRY {                                                               \
    uint index;                                                                \
    [ForceInline] T __convert<T : IOpaqueDescriptor>() { return *DescriptorHandle<T>(this); } \
  }                                                                            \
  struct __##NAME {                                                            \
    __subscript(uint index) -> ENTRY { [ForceInline] get { return ENTRY(index); } } \
  }                                                                            \
  static const __##NAME NAME = {};

HEAP(ResourceDescriptorHeap, UntypedResourceHandle)
HEAP(SamplerDescriptorHeap, UntypedSamplerHandle)

enum __DynamicResourceKind { General, Sampler }

// A binding of Vulkan whose type each use decides.
__intrinsic_type(dynamic)
struct __DynamicResource<let kind : __DynamicResourceKind = __DynamicResourceKind.General> {
  __intrinsic_op(bitcast) T asOpaqueDescriptor<T : IOpaqueDescriptor>();
  __intrinsic_op(bitcast) T as<T : IOpaqueDescriptor>();
  __intrinsic_op(bitcast) T __convert<T : IOpaqueDescriptor>();
}
