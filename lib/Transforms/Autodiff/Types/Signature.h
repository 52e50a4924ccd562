// Relates the inputs and results of a function in value form to those of its
// derivatives. A forward derivative has the same ones, with some of them
// paired.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_TYPES_SIGNATURE_H
#define SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_TYPES_SIGNATURE_H

#include "TangentTypes.h"

namespace mlir::slangir::autodiff {

/// Where a parameter, or the returned value, is among inputs and results.
struct Position {
  std::optional<unsigned> input;
  std::optional<unsigned> result;
};

/// The position of each parameter, then of the returned value, which may be
/// nowhere.
SmallVector<Position> getPositions(FuncOp function);

/// The type of the value at `position`, or null if there is none.
Type getTypeAt(FuncOp function, Position position);
/// For each of the positions, whether the source lets it carry a derivative.
SmallVector<bool> getActivity(FuncOp function);

/// A parameter of the primal, or its returned value, in a backward derivative.
struct BackwardParameter {
  Position primal;
  Position derivative;
  /// Whether the derivative takes a pair or a differential for it.
  bool active = false;

  /// Whether the derivative gives the adjoint of the primal's input.
  bool givesAdjoint() const {
    return active && primal.input && derivative.result;
  }
};

using BackwardSignature = SmallVector<BackwardParameter>;

LogicalResult reportMismatch(FuncOp primal, FuncOp derivative);
/// These report an error if `derivative` does not fit `primal`.
LogicalResult matchForward(FuncOp primal, FuncOp derivative);
FailureOr<BackwardSignature> matchBackward(FuncOp primal, FuncOp derivative);

/// Where a propagate pass takes its context, and the gradients of the primal's
/// active parameters and result.
struct PropagateSignature {
  struct Gradient {
    Position primal;
    Position propagate;
    /// That of the primal's value.
    Type type;
  };

  Position context;
  SmallVector<Gradient> gradients;
};

/// Whether `function` stands for a generated primal pass or propagate pass.
bool isSplitPass(FuncOp function);
/// Whether `pass` is `primal`, with a context beside or in place of its result.
bool isPrimalPass(FuncOp pass, FuncOp primal, Type contextType);
/// Reports an error if `propagate` does not fit `primal`.
FailureOr<PropagateSignature>
matchPropagate(FuncOp primal, ArrayRef<bool> active, FuncOp propagate);

/// A declaration of a derivative with respect to everything that has a tangent.
/// It takes and gives tangents in place of differentials.
FuncOp declareInternalDerivative(FuncOp primal, DerivativeMode mode,
                                 TangentTypes &types);

/// Gives `function` a block whose arguments have its parameters' names.
Builder startBody(FuncOp function);

} // namespace mlir::slangir::autodiff

#endif // SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_TYPES_SIGNATURE_H
