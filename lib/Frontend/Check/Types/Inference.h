// Infers generic arguments by matching declared types against actual ones.
//
// Matching only gathers guesses and never fails. The caller substitutes the
// solution and then checks that the actual types fit.

#ifndef SHADERDIALECT_LIB_FRONTEND_CHECK_TYPES_INFERENCE_H
#define SHADERDIALECT_LIB_FRONTEND_CHECK_TYPES_INFERENCE_H

#include "Types/Types.h"

namespace shader::frontend {

class Inference {
public:
  /// Solves for the parameters of `partial.decl` that it has no arguments for.
  Inference(Context &ctx, DeclRef partial);

  /// `actual` is to be `pattern`.
  void match(Val *pattern, Val *actual);
  /// A value of type `actual` is to convert to `pattern`.
  void matchArgument(Val *pattern, Type *actual);
  /// Sets a parameter, whatever was guessed.
  void assign(GenericParamDecl *param, Val *value);
  /// The guess for `param`, or null.
  Val *getGuess(GenericParamDecl *param) const { return args[param->index]; }
  /// Replaces each scalar guess that misses a constraint by the nearest scalar
  /// that meets them, as `sin(1)` needs.
  void promoteScalars();
  /// The complete reference, which meets its constraints, or an empty one.
  DeclRef solve(Explanation why = {});
  /// Whether `val` is a parameter that is being solved for.
  bool isUnknown(const Val *val) const;

private:
  /// How firmly a guess is held. A stronger one replaces a weaker one.
  enum class Strength : uint8_t { None, Fallback, Convertible, Exact };

  void guess(Val *unknown, Val *value, Strength strength);
  void matchLists(ArrayRef<Val *> patterns, ArrayRef<Val *> actuals);
  void matchPack(Val *pattern, ArrayRef<Val *> actuals);
  bool matchShape(Type *pattern, Type *actual);
  void matchInterface(DeclType *pattern, Type *actual);
  void matchConstraints();
  bool isSolved(Val *val) const;
  bool meetsConformances(GenericParamDecl *param, Type *type);
  Val *apply(Val *val);

  Context &ctx;
  Decl *decl;
  ArrayRef<GenericParamDecl *> params;
  size_t firstUnknown;
  ValList args;
  SmallVector<Strength, 4> strengths;
  /// The first two guesses for one parameter that could not be reconciled.
  struct {
    Val *unknown = nullptr, *first = nullptr, *second = nullptr;
  } conflict;
  /// While an expansion is matched, what each `each` has been matched with.
  llvm::SmallDenseMap<Val *, Val *> *currentElements = nullptr;
};

} // namespace shader::frontend

#endif // SHADERDIALECT_LIB_FRONTEND_CHECK_TYPES_INFERENCE_H
