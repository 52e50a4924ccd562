// What the host must know about a SPIR-V module to run it. This is read from
// the binary, so code from any compiler runs alike.

#ifndef SHADERDIALECT_LIB_RUNTIME_SPIRV_MODULE_H
#define SHADERDIALECT_LIB_RUNTIME_SPIRV_MODULE_H

#include "Words.h"

#include "Constants.h"
#include "ShaderDialect/Runtime/Array.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <array>
#include <map>
#include <optional>
#include <set>

namespace shader::runtime {

struct Type;

struct Member {
  std::string name;
  const Type *type = nullptr;
  uint32_t offset = 0;
  uint32_t matrixStride = 0;
  bool isRowMajor = false;
  bool isReadOnly = false;
};

struct ImageType {
  spv::Dim dimension = spv::Dim::Dim2D;
  spv::ImageFormat format = spv::ImageFormat::Unknown;
  ScalarType::Kind kind = ScalarType::Float;
  bool isDepth = false;
  bool isArray = false;
  bool isMultisampled = false;
  bool isStorage = false;
};

struct Type {
  spv::Op opcode = spv::Op::OpNop;
  std::string name;
  /// Of a number or a boolean.
  ScalarType scalar;
  /// Of a vector, matrix, array, pointer or sampled image.
  const Type *element = nullptr;
  /// For an array that the host sizes, no less than the default size.
  uint32_t count = 0;
  /// The constant that sizes an array, and the value that the host gave it.
  uint32_t countConstant = 0;
  std::optional<uint32_t> specializedCount;
  uint32_t stride = 0;
  /// Of a pointer.
  spv::StorageClass storage = spv::StorageClass::Private;
  std::vector<Member> members;
  /// Whether a struct is a storage buffer, in the spelling before SPIR-V 1.3.
  bool isBufferBlock = false;
  ImageType image;

  bool isArray() const {
    return opcode == spv::Op::OpTypeArray ||
           opcode == spv::Op::OpTypeRuntimeArray;
  }
};

/// A global variable or a specialization constant.
struct Variable {
  uint32_t id = 0;
  std::string name;
  const Type *type = nullptr;
  spv::StorageClass storage = spv::StorageClass::Private;
  bool isReadOnly = false;
  /// Whether an image is the subject of atomics.
  bool isAtomic = false;
  /// The first indices of its access chains, unless it is used in another way.
  std::set<uint32_t> usedMembers;
  bool isUsedWhole = false;
  std::optional<uint32_t> location;
  std::optional<uint32_t> constantId;
  /// Where the binding number is in the module's words.
  std::optional<size_t> bindingWord;
};

struct AtomicUse {
  spv::Op opcode;
  ScalarType type;
  spv::StorageClass storage;
};

class Module {
public:
  /// Reads the entry point `name`, or the only one if either is `main`. Moves
  /// every descriptor to set 0; the caller then numbers the bindings.
  static llvm::Expected<std::unique_ptr<Module>>
  read(llvm::StringRef binary, llvm::StringRef name, spv::ExecutionModel model);

  /// Takes note of the value that the host gives to a specialization constant.
  void specialize(const Variable &constant, uint32_t value);
  std::array<uint32_t, 3> getWorkgroupSize() const;

  std::vector<uint32_t> words;
  std::string entryPoint;
  uint32_t entryFunction = 0;
  std::vector<spv::Capability> capabilities;
  std::vector<std::string> extensions;
  std::vector<AtomicUse> atomics;
  bool hasLoops = false;
  bool hasPrintf = false;
  /// Numbers, or else the constants that hold them.
  std::array<uint32_t, 3> workgroupSize = {1, 1, 1};
  bool isWorkgroupSizedById = false;
  /// The entry point's execution modes, each with its first operand if any.
  std::map<spv::ExecutionMode, uint32_t> modes;
  Constants constants;
  /// Those that the entry point may use.
  std::vector<Variable> variables;
  std::map<uint32_t, Type> types;
};

} // namespace shader::runtime

#endif // SHADERDIALECT_LIB_RUNTIME_SPIRV_MODULE_H
