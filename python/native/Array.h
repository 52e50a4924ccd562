// A view of an array of any library, and the allocation of new ones.

#ifndef SHADERDIALECT_PYTHON_NATIVE_ARRAY_H
#define SHADERDIALECT_PYTHON_NATIVE_ARRAY_H

#include "ShaderDialect/Runtime/Device.h"

#include "Libraries.h"

namespace shader::python {

struct Location {
  runtime::DeviceKind kind = runtime::DeviceKind::CPU;
  int index = 0;

  /// Takes `cpu`, `cuda`, `cuda:1`, `vulkan` or a `torch.device`.
  static Location parse(nb::handle name);
  std::string getName() const;
  bool isCPU() const { return kind == runtime::DeviceKind::CPU; }
  bool operator==(const Location &) const = default;
};

/// Results come from the last of these that an argument does.
enum class Library : uint8_t { NumPy, Other, Torch };

struct Array {
  /// Null if `object` is no array. Errors name the parameter `path`.
  static Array view(nb::handle object, StringRef path);
  explicit operator bool() const { return owner.is_valid(); }

  int64_t getSize() const { return getProduct(shape); }
  bool isContiguous() const;
  /// Whether the elements along some axis share their memory.
  bool isBroadcast() const;

  /// The elements from the lowest address to the highest.
  struct Span {
    /// The position in the span of the element whose indices are all zero.
    int64_t origin = 0;
    int64_t count = 0;
  };
  Span getSpan() const;
  /// The memory of the span, which need not be the host's.
  llvm::MutableArrayRef<char> getBytes() const;
  bool mayOverlap(const Array &other) const;
  /// Such as "a float32 array of shape (2, 3)".
  std::string describe() const;

  /// A contiguous copy, of the same library.
  Array copy(std::optional<Scalar> newDType = std::nullopt) const;
  /// Throws unless a kernel may write to each element.
  void checkWritable(StringRef path) const;
  /// Tells the library that a kernel has written to it.
  void noteWrite() const;

  nb::object owner;
  /// Keeps the memory of an array that came through `__dlpack__`.
  nb::ndarray<nb::ro> lease;
  char *data = nullptr;
  /// Absent for a type that Slang lacks, and for NumPy's records.
  std::optional<Scalar> dtype;
  bool hasRecords = false;
  bool isReadOnly = false;
  Library library = Library::NumPy;
  unsigned itemSize = 0;
  Location location;
  /// Strides count elements.
  Shape shape, strides;
};

Shape getContiguousStrides(ArrayRef<int64_t> shape);

/// Where the arrays of one launch live, and the library that new ones are of.
class Home {
public:
  /// Throws if `array` lives elsewhere than those before it. Both arguments
  /// must outlive this object.
  void add(const Array &array, StringRef path);

  Location getLocation() const { return model ? model->location : Location(); }
  runtime::Stream getStream() const;
  Array allocate(ArrayRef<int64_t> shape, Scalar dtype,
                 bool zeroes = false) const;
  /// What the caller gets for an array from `allocate`.
  nb::object release(const Array &array) const;

private:
  Library getLibrary() const { return model ? model->library : Library::NumPy; }

  const Array *model = nullptr;
  StringRef modelPath;
};

} // namespace shader::python

#endif // SHADERDIALECT_PYTHON_NATIVE_ARRAY_H
