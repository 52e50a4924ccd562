// The types that each existential may hold.
//
// These *cases* are the types that reachable code wraps in it, and those that
// the host may supply. The analysis is by type, so all values of one
// existential type share their cases and their representation.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_SPECIALIZE_CASES_H
#define SHADERDIALECT_LIB_TRANSFORMS_SPECIALIZE_CASES_H

#include "Templates.h"

#include "llvm/ADT/MapVector.h"

namespace mlir::slangir::specialize {

struct Instance;
class Specializer;

/// Marks the calls of a `static_only` function that a dispatch has generated.
inline constexpr StringLiteral staticOnlyAttrName = "slangir.static_only";

struct Case {
  Type type;
  /// One for each interface of the existential.
  ArrayAttr witnesses;

  /// Encodes the case, for use in the key of an instance.
  Attribute toAttribute() const;
  static std::optional<Case> fromAttribute(Attribute attribute);
};

class Cases {
public:
  Cases(Specializer &specializer, const Templates &templates)
      : specializer(specializer), templates(templates) {}

  /// The tag of `held`, which is added to the cases if it is new.
  FailureOr<unsigned> getTag(ExistentialType type, Case held);
  /// The cases so far, in the order of their tags, for a dispatch at the
  /// current site.
  SmallVector<Case> getForDispatch(ExistentialType type);
  bool isDifferentiable(ExistentialType type) const;

  /// Invalidates each body whose dispatch lacks a case. Returns true if any
  /// did.
  bool invalidateStaleDispatches();
  void reportEmptyDispatches();
  void emit(OpBuilder &builder);

private:
  struct Dispatch {
    Location loc;
    size_t cases;
  };
  struct Set {
    SmallVector<Case> cases;
    DenseMap<Type, unsigned> tags;
    /// The first dispatch of each instance.
    llvm::MapVector<Instance *, Dispatch> dispatches;
    unsigned staleRounds = 0;
  };

  Set &getSet(ExistentialType type);
  void addDynamicCases(ExistentialType type);

  Specializer &specializer;
  const Templates &templates;
  llvm::MapVector<ExistentialType, std::unique_ptr<Set>> sets;
};

} // namespace mlir::slangir::specialize

#endif // SHADERDIALECT_LIB_TRANSFORMS_SPECIALIZE_CASES_H
