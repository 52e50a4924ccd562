// Finds the memory that an op or a function reads and writes.
//
// Memory is named by the global or the argument that it is reached from,
// through calls and struct fields.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_ANALYSIS_FOOTPRINTS_H
#define SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_ANALYSIS_FOOTPRINTS_H

#include "ShaderDialect/Dialect/Ops.h"

namespace mlir::slangir::autodiff {

class Context;

/// A region of memory: a global variable, a resource that is reached from a
/// global or an argument, or a part of either.
struct Place {
  enum class Owner : uint8_t {
    Unknown,
    /// A `static` or `groupshared` variable, which has no other name.
    Shader,
    /// A buffer, a texture or what a pointer points to.
    Host,
  };

  Owner owner = Owner::Unknown;
  /// A symbol, an argument's number as an integer, or null for any.
  Attribute root;
  SmallVector<int64_t, 2> path;

  bool operator==(const Place &other) const = default;
  /// Whether the two may share memory, assuming that different names never do.
  bool mayOverlap(const Place &other) const;
  /// Whether the two may share memory, given that the host may bind one
  /// resource to two parameters.
  bool mayAlias(const Place &other) const;
};

/// The place that a reference or a texture stands for. With `toElement`, the
/// path goes on into a buffer, and has the indices that are constant.
Place getPlace(Value memory, bool toElement = false);
/// Translates a place of the callee into the caller's terms.
Place atCall(CallOp call, const Place &place);

using Places = SmallVector<Place, 2>;

bool mayOverlap(ArrayRef<Place> lhs, ArrayRef<Place> rhs);
bool mayAlias(ArrayRef<Place> lhs, ArrayRef<Place> rhs);
void insert(Places &places, ArrayRef<Place> more);

/// Read-only memory is no part of a footprint.
struct Footprint {
  Places reads, writes;
  bool hasBarrier = false;
  bool hasWaveOperation = false;
  bool hasFloatAtomic = false;

  Footprint &operator|=(const Footprint &other);
};

bool isBarrier(Operation *op);

class Footprints {
public:
  explicit Footprints(Context &context) : context(context) {}

  /// The footprint of `op`, including its regions and its callees.
  Footprint get(Operation *op);
  /// The footprint of `function`, in terms of its arguments.
  Footprint summarize(FuncOp function);
  /// Translates places of `function` into the terms of the entry points that
  /// reach it.
  Places resolve(FuncOp function, ArrayRef<Place> places);

private:
  void addOwnAccesses(Operation *op, Footprint &footprint);
  void resolve(FuncOp function, const Place &place, Places &resolved,
               unsigned depth);

  Context &context;
  DenseMap<Operation *, Footprint> summaries;
};

} // namespace mlir::slangir::autodiff

#endif // SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_ANALYSIS_FOOTPRINTS_H
