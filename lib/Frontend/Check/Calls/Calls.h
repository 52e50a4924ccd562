// Resolving calls, subscripts, constructors and overloaded operators.

#ifndef SHADERDIALECT_LIB_FRONTEND_CHECK_CALLS_CALLS_H
#define SHADERDIALECT_LIB_FRONTEND_CHECK_CALLS_CALLS_H

#include "Check.h"
#include "Explanation.h"

namespace shader::frontend {

/// What a call supplies.
struct CallSite {
  SourceLoc loc;
  /// What is called, for messages.
  std::string name;
  /// Terms.
  ExprList args;
  std::optional<ExprList> genericArgs;
  /// The derivatives that are asked for, innermost first.
  SmallVector<DerivativeMode, 1> derivatives;
  /// Whether a method takes the first argument as its `this`.
  bool isOperator = false;
  /// Whether the call stands under `try`.
  bool isTried = false;
  /// Whether it is written `(T)x`.
  bool isCast = false;
};

/// A candidate that accepts the arguments.
struct Match {
  /// With all its generic arguments.
  Candidate candidate;
  FuncType *type = nullptr;
  /// One for each parameter; null for its default.
  ExprList args;
  /// Each argument that was converted, with its parameter's type.
  SmallVector<std::pair<Expr *, Type *>, 2> conversions;
  unsigned cost = 0;
};

// Matching.cpp

/// Fills in `match` if `candidate` accepts the arguments. With `promotes`, a
/// generic argument may be another scalar than the arguments have.
bool matchCandidate(Context &ctx, const CallSite &site, Candidate candidate,
                    bool promotes, Match &match, Explanation why = {});
/// The same for a value of FuncType.
bool matchSignature(Context &ctx, ArrayRef<Expr *> args, FuncType *type,
                    Match &match, Explanation why = {});

// Overloads.cpp

/// The best matches: none, one, or several that are equally good.
SmallVector<Match, 1> findBestMatches(Context &ctx, const CallSite &site,
                                      ArrayRef<Candidate> candidates);
/// Calls the best candidate, or reports why there is none.
Expr *resolveCall(Context &ctx, const CallSite &site,
                  ArrayRef<Candidate> candidates);
/// The same, but returns null if no candidate accepts the arguments.
Expr *tryResolveCall(Context &ctx, const CallSite &site,
                     ArrayRef<Candidate> candidates);

// Ranking.cpp

/// Whether `lhs` is a better match than `rhs`.
bool isBetter(Context &ctx, const Match &lhs, const Match &rhs);
/// Whether two equally good matches are declarations of one function.
bool areInterchangeable(Context &ctx, const Match &lhs, const Match &rhs);

// Calls.cpp

Expr *checkTry(Context &ctx, TryExpr *expr);
/// The call or subscript for the chosen `match`.
Expr *buildCall(Context &ctx, const CallSite &site, Match &match);
/// The function or derivative that `term` names, with the signature `wanted` if
/// that is given; else null.
Expr *tryFunctionValue(Context &ctx, Expr *term, FuncType *wanted);
/// `(int, float3)`.
std::string spellArguments(ArrayRef<Expr *> args);

// Construction.cpp

/// `type(args)`, and `(type)arg`.
Expr *checkConstruction(Context &ctx, CallSite site, Type *type);
/// The constructors of `type` that are not synthesized or merely required.
SmallVector<Decl *> getWrittenConstructors(Context &ctx, Type *type);
/// Calls a visible constructor of `type`; null if none accepts `args`.
Expr *tryConstructor(Context &ctx, SourceLoc loc, Type *type, ExprList args);
/// A vector or matrix from scalars and vectors that fill it exactly; else null.
Expr *tryCompose(Context &ctx, SourceLoc loc, Type *type,
                 ArrayRef<Expr *> args);

/// `float4(v.xy, s)` and `float4(s, v.xy)` repeat the scalar, as in slangc.
Expr *tryComposeHalves(Context &ctx, SourceLoc loc, Type *type,
                       ArrayRef<Expr *> args);

/// A matrix from one argument for each row; a scalar fills its row.
Expr *tryComposeRows(Context &ctx, SourceLoc loc, Type *type,
                     ArrayRef<Expr *> args);

// Apply.cpp

/// The signature of the context's `operator()`, for a function of type
/// `primal`.
FuncType *getPropagateType(Context &ctx, FuncType *primal);
/// What `__apply` of `function` returns, in terms of its generic parameters.
Type *getApplyResult(Context &ctx, FunctionDecl *function);
/// The context in such a result.
Type *getContextIn(Type *result);
bool checkApplicable(Context &ctx, SourceLoc loc, FunctionDecl *function);
/// `function.Context`.
Expr *checkContextName(Context &ctx, SourceLoc loc, Expr *function);

// Differentiate.cpp

/// The pair of `declared` and its differential, or null if it carries none.
Type *getPairType(Context &ctx, Val *declared);
/// Whether the two have the same types and directions.
bool isSameSignature(FuncType *actual, FuncType *expected);

Expr *checkDifferentiate(Context &ctx, DifferentiateExpr *expr);
/// The signature of the `derivatives` of `candidate`, in terms of its generic
/// parameters. A method without a `self` takes `this` first.
FuncType *getDeclaredSignature(Context &ctx, const Candidate &candidate,
                               ArrayRef<DerivativeMode> derivatives);
/// The signature of `function` with its `this`, if it has one, first.
FuncType *getUnboundSignature(Context &ctx, FunctionDecl *function);
/// The `derivatives` of `candidate`, as a callee.
Expr *makeCallee(Context &ctx, SourceLoc loc, const Candidate &candidate,
                 ArrayRef<DerivativeMode> derivatives);
/// Moves the modes of a derivative that awaits its overload to `derivatives`,
/// and returns what is differentiated.
Expr *unwrapDerivatives(Expr *term,
                        SmallVectorImpl<DerivativeMode> &derivatives);

} // namespace shader::frontend

#endif // SHADERDIALECT_LIB_FRONTEND_CHECK_CALLS_CALLS_H
