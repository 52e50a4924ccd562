// Decides which ops of a backward derivative may run a second time.
//
// One that writes may not. One that reads may, unless the derivative writes
// what it reads. Shaders often keep their inputs in a writable buffer and add
// to a gradient buffer beside it, so memory is told apart by the shader
// parameter that it is reached from, through calls and struct fields.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_CHECKPOINT_HAZARDS_H
#define SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_CHECKPOINT_HAZARDS_H

#include "../Context.h"

namespace mlir::slangir::autodiff {

class Hazards {
public:
  Hazards(Context &context, FuncOp derivative)
      : context(context), derivative(derivative) {}

  /// Considers `op` alone, without its regions.
  bool isRepeatable(Operation *op);
  /// Why `op` is not repeatable, as a phrase: "this atomic operation".
  std::string describe(Operation *op);

private:
  /// A global variable, or a resource within a global or an argument.
  struct Place {
    /// A symbol, an argument's number as an integer, or null for anywhere.
    Attribute root;
    SmallVector<int64_t, 2> path;

    bool operator==(const Place &other) const = default;
    bool mayOverlap(const Place &other) const;
  };
  using Places = SmallVector<Place, 2>;
  struct Footprint {
    Places reads, writes;
  };

  static void insert(Places &places, const Place &place);
  static Place trace(Value value, ArrayRef<int64_t> path);
  static Place atCall(CallOp call, const Place &place);
  void addAccesses(Operation *op, Footprint &footprint);
  Footprint summarize(FuncOp function);
  void resolveArguments(FuncOp function, const Place &place, Places &resolved,
                        unsigned depth);
  Places resolveArguments(const Places &places);

  Context &context;
  FuncOp derivative;
  DenseMap<Operation *, Footprint> summaries;
  std::optional<Places> writes;
};

} // namespace mlir::slangir::autodiff

#endif // SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_CHECKPOINT_HAZARDS_H
