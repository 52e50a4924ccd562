// Which binding, offset or location each shader parameter has.
//
// The model is that of Slang's reflection API. A type uses some slots of each
// kind. A variable says where its slots start, counting from those of whatever
// holds it, so one type's layout serves all of its variables.

#ifndef SHADERDIALECT_LAYOUT_PROGRAMLAYOUT_H
#define SHADERDIALECT_LAYOUT_PROGRAMLAYOUT_H

#include "ShaderDialect/Dialect/StructureOps.h"
#include "ShaderDialect/Layout/MemoryLayout.h"

#include "mlir/IR/BuiltinOps.h"

#include <deque>

namespace mlir::slangir {

struct SystemValue;

enum class SlotKind : uint8_t {
  // The classes of D3D register: b, t, u and s.
  ConstantBuffer,
  ShaderResource,
  UnorderedAccess,
  SamplerState,
  /// A Vulkan binding.
  Descriptor,
  /// A whole descriptor set or register space.
  Space,
  PushConstant,
  SpecializationConstant,
  InputAttachment,
  Input,
  Output,
  ShaderRecord,
  RayPayload,
  CallablePayload,
  HitAttributes,
  /// A byte of a constant buffer.
  Uniform,
};
inline constexpr unsigned slotKindCount =
    static_cast<unsigned>(SlotKind::Uniform) + 1;

inline bool isRegister(SlotKind kind) { return kind < SlotKind::Descriptor; }
inline bool isBindable(SlotKind kind) { return kind <= SlotKind::Descriptor; }
inline char getRegisterClass(SlotKind kind) {
  return "btus"[static_cast<unsigned>(kind)];
}

struct SlotCount {
  static constexpr int64_t unbounded = INT32_MAX;

  SlotKind kind;
  int64_t count;
};

struct Slot {
  SlotKind kind;
  int64_t index = 0;
  /// The set or register space; for an output, the blending index.
  int64_t space = 0;
};

struct TypeLayout;

struct VariableLayout {
  StringAttr name;
  const TypeLayout *type = nullptr;
  SmallVector<Slot, 2> slots;
  DecorationsAttr decorations;
  /// Of a stage input or output, in capitals, without its index.
  StringAttr semantic;
  int64_t semanticIndex = 0;

  const Slot *find(SlotKind kind) const;
  Slot *find(SlotKind kind);
};

struct TypeLayout {
  Type type;
  SmallVector<SlotCount, 2> usage;
  Extent extent;
  /// Of an array of data, in bytes.
  uint64_t stride = 0;
  /// Of a matrix: the bytes between two rows, and between two columns.
  uint64_t rowStride = 0, columnStride = 0;
  SmallVector<VariableLayout, 0> fields;
  /// Of an array or a structured buffer.
  const TypeLayout *element = nullptr;
  /// What a constant buffer or parameter block takes for itself.
  SmallVector<Slot, 2> container;
  /// What it holds.
  VariableLayout contents;
  /// The built-in variable that a stage input or output is.
  const SystemValue *systemValue = nullptr;
  /// Whether nothing within is a resource or a specialization constant. That
  /// does not follow from `usage`, as an empty `cbuffer` takes no slot.
  bool isPlainData = false;

  int64_t count(SlotKind kind) const;
};

/// The uniform parameters of the module or of an entry point, as the fields of
/// one struct. Their slots are absolute, apart from bytes.
struct ScopeLayout {
  TypeLayout parameters;
  /// The constant buffer that holds their plain data, if they have any.
  std::optional<Slot> block;
  LayoutRule rule = LayoutRule::Std140;
  /// Where the scope starts, if its parameters were placed as one.
  SmallVector<Slot, 2> origin;
};

struct EntryPointLayout {
  /// A direction that does not apply has no type. A uniform has neither. The
  /// `OutputPatch` of a patch function is an output, its hull shader's.
  struct Varying {
    VariableLayout input;
    VariableLayout output;
  };

  FuncOp function;
  ScopeLayout uniforms;
  /// One for each of the source's parameters.
  SmallVector<Varying, 0> varyings;
  /// Without a type if there is no result.
  VariableLayout result;
  /// The location after the last output.
  int64_t outputLocations = 0;
};

class ProgramLayout {
public:
  /// Reports what is wrong with the parameters of a specialized module.
  static FailureOr<ProgramLayout> compute(ModuleOp module);

  ProgramLayout() = default;
  ProgramLayout(ProgramLayout &&) = default;
  ProgramLayout &operator=(ProgramLayout &&) = default;

  shader::LayoutOptions options;
  /// One for each field of `globalScope`.
  SmallVector<GlobalOp> globals;
  ScopeLayout globalScope;
  SmallVector<EntryPointLayout, 0> entryPoints;
  /// The lowest set or space that no parameter uses.
  int64_t firstFreeSpace = 0;
  /// Owns what the layouts above point to.
  std::deque<TypeLayout> types;
};

/// Whether `type` is a resource, or has one among its fields or elements.
bool holdsResources(Type type);

/// Whether a parameter of an entry point is the same for all its invocations.
bool isUniformParameter(FuncOp entryPoint, ParameterAttr parameter, Type type);

/// One of the source's parameters, or the returned value, in a function that is
/// in value form.
struct SourceParameter {
  /// Null for the returned value.
  ParameterAttr attribute;
  Type type;
  Location location;
  BlockArgument argument;
  std::optional<unsigned> result;
};

/// The parameters in the source's order, then the returned value if any.
SmallVector<SourceParameter> getSignature(FuncOp function);

/// The locations that an input or output fills, which holds no struct.
int64_t countVulkanLocations(Type type);

/// The constant that a specialization constant starts as, or null.
Attribute getDefaultValue(GlobalOp global, SymbolTable &symbols);

/// The format that has just the bytes of `texel`, or an empty string.
StringRef getExactFormat(Type texel);
/// The format that is written or that the texel implies, or an empty string.
StringRef getImageFormat(TextureType texture, DecorationsAttr decorations);

} // namespace mlir::slangir

#endif // SHADERDIALECT_LAYOUT_PROGRAMLAYOUT_H
