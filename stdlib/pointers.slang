// Pointers. The checker supplies their operators and conversions, and `__getAddress`.

enum Access : uint { ReadWrite, Read, Immutable }
// The values are those of the dialect's enumeration.
enum AddressSpace : uint { GroupShared = 2, Device = 5 }

struct __nullptr_t {}

struct Ptr<T, let access : Access = Access.ReadWrite,
           let space : AddressSpace = AddressSpace.Device,
           L : IBufferDataLayout = DefaultDataLayout> {}

typealias LayoutPtr<T, L : IBufferDataLayout> = Ptr<T, Access.ReadWrite, AddressSpace.Device, L>;
typealias ImmutablePtr<T> = Ptr<T, Access.Immutable>;

// The alignment is a promise that the back ends have no use for.
T loadAligned<let alignment : int, T, let access : Access, let space : AddressSpace>(
    Ptr<T, access, space> pointer) {
  return *pointer;
}

void storeAligned<let alignment : int, T, let space : AddressSpace>(
    Ptr<T, Access.ReadWrite, space> pointer, T value) {
  *pointer = value;
}

// These put the module in Vulkan's memory model.
T loadCoherent<let alignment : int, let scope : MemoryScope, T, let access : Access,
               let space : AddressSpace>(Ptr<T, access, space> pointer) {
  return spirv_asm {
    OpCapability VulkanMemoryModel;
    result : $$T = OpLoad $pointer Aligned|MakePointerVisible|NonPrivatePointer !alignment $scope
  };
}

void storeCoherent<let alignment : int, let scope : MemoryScope, T, let space : AddressSpace>(
    Ptr<T, Access.ReadWrite, space> pointer, T value) {
  spirv_asm {
    OpCapability VulkanMemoryModel;
    OpStore $pointer $value Aligned|MakePointerAvailable|NonPrivatePointer !alignment $scope
  };
}

Ptr<T> __getStructuredBufferElementPtr<T, L : IBufferDataLayout>(RWStructuredBuffer<T, L> buffer,
                                                                 uint index) {
  return &buffer[index];
}

// The older way to read through a device address.
struct ConstBufferPointer<T, let alignment : int = 16> {
  // Reflection shows this name.
  Ptr<T> _ptr;

  static This fromUInt(uint64_t address) { return This(Ptr<T>(address)); }
  uint64_t toUInt() { return uint64_t(_ptr); }
  bool isValid() { return _ptr != nullptr; }
  T get() { return *_ptr; }
  __subscript(int index) -> T { get { return _ptr[index]; } }
}

// DXC's spelling of a device pointer.
namespace vk {
struct BufferPointer<T, let alignment : int = 0> {
  Ptr<T> _ptr;

  __init(Ptr<T> pointer) { _ptr = pointer; }
  __init(uint64_t address) { _ptr = Ptr<T>(address); }
  [ForceInline] Ref<T> Get() { return *_ptr; }
}

BufferPointer<To, alignment> reinterpret_pointer_cast<To, let alignment : int = 0, From, let old : int>(
    BufferPointer<From, old> pointer) {
  return BufferPointer<To, alignment>(uint64_t(pointer._ptr));
}

// A base struct lies at the start of those that derive from it.
BufferPointer<To, alignment> static_pointer_cast<To, let alignment : int = 0, From, let old : int>(
    BufferPointer<From, old> pointer) {
  return reinterpret_pointer_cast<To, alignment>(pointer);
}
}

[__loadedWith("vk")] extension uint64_t {
  __init<T, let alignment : int>(vk.BufferPointer<T, alignment> pointer) { this = uint64_t(pointer._ptr); }
}
