// The two forms that an existential takes: in registers, and in memory.
//
// In registers it is a struct of a tag and some slots. Each case is flattened
// into its fields, and cases share slots of equal type. The struct is ordinary,
// so autodiff and the optimizer need not know about existentials.
//
// In memory it has slangc's layout, which host code writes.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_SPECIALIZE_EXISTENTIALS_TAGGEDUNIONS_H
#define SHADERDIALECT_LIB_TRANSFORMS_SPECIALIZE_EXISTENTIALS_TAGGEDUNIONS_H

#include "ShaderDialect/Dialect/AutodiffOps.h"
#include "ShaderDialect/Dialect/GenericOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "llvm/ADT/MapVector.h"

namespace mlir::slangir::specialize {

struct UnionCase {
  ExistentialCaseOp op;
  /// The field of the union that each leaf of the case is in, in order.
  SmallVector<int64_t> slots;
  /// The id by which the host selects this case.
  int64_t id = 0;
};

struct TaggedUnion {
  ExistentialType existential;
  /// The case with the tag 1 comes first.
  SmallVector<UnionCase> cases;
  StructType type, tangent;
  /// The type that each slot had before it was lowered; null for the tag.
  SmallVector<Type> slotTypes;
};

class TaggedUnions {
public:
  explicit TaggedUnions(ModuleOp module);

  /// Reports the cases that hold their own existential, or share an id. Nothing
  /// else may be asked after a failure.
  LogicalResult verify();
  /// Reports the cases that exceed the `[anyValueSize]` of `type`.
  LogicalResult verifySizes(ExistentialType type);

  const TaggedUnion &get(ExistentialType type);
  /// The register form and the memory form of `type`.
  Type lower(Type type);
  Type lowerStored(Type type);
  /// Whether a case was too large to store, which has been reported.
  bool hasErrors() const { return hasOversizedCase; }

  /// Whether `type` is a struct that is split into its fields.
  bool isSplit(Type type) const;
  /// The `Differential` of a type that is not yet lowered, or null.
  Type getDifferential(Type type) const;
  DifferentiableTypeOp getDifferentiable(Type type) const {
    return differentiable.lookup(type);
  }
  /// Whether a value of the type may hold a resource, and so has no bytes.
  bool holdsResource(Type type);

private:
  enum class Visit : uint8_t { Open, Closed };

  TaggedUnion &getUnbuilt(ExistentialType type);
  LogicalResult verifyFinite(Type type, DenseMap<Type, Visit> &visits,
                             ExistentialCaseOp holder);
  LogicalResult assignIds(TaggedUnion &entry);
  void assignSlots(TaggedUnion &entry);
  void buildTypes(TaggedUnion &entry);
  void collectLeaves(Type type, SmallVectorImpl<Type> &leaves) const;
  std::optional<uint64_t> getDeclaredSize(ExistentialType type) const;
  uint64_t getStoredSize(Type type);
  uint64_t getPayloadSize(ExistentialType type);

  llvm::MapVector<Type, std::unique_ptr<TaggedUnion>> unions;
  DenseMap<StringAttr, InterfaceOp> interfaces;
  DenseMap<Type, DifferentiableTypeOp> differentiable;
  DenseMap<Type, Type> lowered, stored;
  DenseMap<Type, bool> resourceHolders;
  bool hasOversizedCase = false;
};

/// The least `[anyValueSize]` of the interfaces, if any has one.
std::optional<uint64_t>
getAnyValueSize(ExistentialType type,
                function_ref<InterfaceOp(InstanceAttr)> lookup);

/// The fields of an existential in memory. The id is the first of two words.
enum StoredField : uint8_t { TypeInfoField, IdField, PayloadField };
StructType getStoredExistential(ExistentialType type, uint64_t payloadSize);

} // namespace mlir::slangir::specialize

#endif // SHADERDIALECT_LIB_TRANSFORMS_SPECIALIZE_EXISTENTIALS_TAGGEDUNIONS_H
