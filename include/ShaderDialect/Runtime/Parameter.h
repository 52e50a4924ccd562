// Describes a kernel's parameters in the same terms for every device: as typed
// places in the block of bytes that a launch takes.

#ifndef SHADERDIALECT_RUNTIME_PARAMETER_H
#define SHADERDIALECT_RUNTIME_PARAMETER_H

#include "ShaderDialect/Runtime/Array.h"

#include "llvm/ADT/StringRef.h"

namespace shader::runtime {

/// What the block holds for a structured or a byte-address buffer.
struct BufferArgument {
  uint64_t address;
  /// Of elements, or of bytes for a byte-address buffer.
  uint64_t count;
};

struct TextureType {
  enum class Shape : uint8_t { Line, Plane, Volume, Cube, Buffer };

  Shape shape = Shape::Plane;
  bool isArray = false;
  /// How a texel is stored.
  ScalarType scalar;
  unsigned channels = 4;
  /// Whether the shader names that format. If not, any of its kind will do.
  bool hasFormat = false;
  bool isDepth = false;
  bool hasSampler = false;

  bool hasLayers() const { return shape == Shape::Cube || isArray; }
  /// The number of axes, counting layers as one.
  unsigned getNumAxes() const {
    if (shape == Shape::Volume)
      return 3;
    bool isLine = shape == Shape::Line || shape == Shape::Buffer;
    return (isLine ? 1 : 2) + hasLayers();
  }
};

/// A parameter, or a part of one.
struct Parameter {
  enum class Kind : uint8_t {
    /// A number of the type `scalar`. A `bool` is an unsigned integer.
    Scalar,
    /// `count` elements, `stride` bytes apart. So is a vector, and a matrix is
    /// an array of rows, whose strides tell how it is stored.
    Array,
    Struct,
    /// An address in the device's memory. SPIR-V may have a `uint64_t` instead.
    Pointer,
    /// A constant buffer or a parameter block: the address of its element.
    Group,
    /// A `BufferArgument` with elements `stride` bytes apart. A byte-address
    /// buffer has no element, and a stride of 1.
    Buffer,
    /// These are 64-bit handles.
    Texture,
    Sampler,
    Scene,
  };

  std::string name;
  Kind kind = Kind::Struct;
  /// From the start of the struct or the block that holds it.
  uint64_t offset = 0;
  uint64_t size = 0;
  ScalarType scalar;
  uint64_t count = 0;
  uint64_t stride = 0;
  /// The fields of a struct, or else the element, if any. That of a texture has
  /// the channels that the source declares.
  std::vector<Parameter> members;
  TextureType texture;
  bool isWritable = false;
  /// False if the kernel is known not to read it.
  bool isUsed = true;
  /// The bits of a specialization constant's default. On the CPU and on CUDA,
  /// such a constant is a parameter like any other.
  std::optional<uint64_t> defaultBits;

  static Parameter getScalar(ScalarType type);
  static Parameter getArray(Parameter element, uint64_t count, uint64_t stride);
  /// For the kinds that take 64 bits.
  static Parameter getAddress(Kind kind);
  /// Makes room for `field` if it ends past this struct.
  void addField(std::string fieldName, uint64_t fieldOffset, Parameter field);

  /// Sets `isUsed` here and in all that this holds.
  void setUsed(bool used);

  const Parameter &getElement() const { return members.front(); }
  /// Whether it holds only numbers and pointers.
  bool isPlainData() const;

  /// A part, and its offset from the start of this parameter.
  struct Place {
    const Parameter *parameter;
    uint64_t offset;
  };
  /// Finds a part by a path such as `scene.lights[2].color`. The search does
  /// not enter groups or buffers, whose contents lie elsewhere.
  std::optional<Place> find(llvm::StringRef path) const;
};

} // namespace shader::runtime

#endif // SHADERDIALECT_RUNTIME_PARAMETER_H
