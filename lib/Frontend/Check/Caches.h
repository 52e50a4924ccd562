// What the checker has worked out so far and may need again. Checking is
// re-entrant, so no reference into these maps survives a call.

#ifndef SHADERDIALECT_LIB_FRONTEND_CHECK_CACHES_H
#define SHADERDIALECT_LIB_FRONTEND_CHECK_CACHES_H

#include "Context.h"

#include <deque>

namespace shader::frontend {

struct OperatorOverloads {
  SmallVector<FuncDecl *> functions;
  /// Whether one of them has no struct among its parameters, once that is
  /// known.
  std::optional<bool> mayTakeNumbers;
};

/// The names that several declarations contribute to: all modules share one
/// space, and so do the blocks of a namespace.
struct NameIndex {
  llvm::DenseMap<std::pair<Decl *, StringRef>, llvm::TinyPtrVector<Decl *>>
      members;
  llvm::DenseMap<Decl *, SmallVector<UsingDecl *, 1>> usings;
  /// The `__file_decl`s in a module or a namespace.
  llvm::DenseMap<Decl *, SmallVector<NamespaceDecl *, 0>> fileBlocks;
  /// The first block of each namespace, which stands for all of them.
  llvm::DenseMap<Decl *, Decl *> firstBlocks;
  /// For the struct of a `cbuffer`, its variable.
  llvm::DenseMap<Decl *, VarDecl *> transparentOwners;
  llvm::DenseMap<ModuleDecl *, llvm::DenseSet<ModuleDecl *>> visibleModules;
  /// The operators that the user overloads outside any type.
  llvm::StringMap<OperatorOverloads> operators;
  size_t indexedCoreMembers = 0;
};

/// A target is the type that an extension is for, or its declaration if the
/// extension is generic, or null if it may apply to any type.
struct ExtensionIndex {
  using Map = llvm::DenseMap<std::pair<const void *, StringRef>,
                             SmallVector<ExtensionDecl *, 2>>;

  unsigned count = 0;
  /// Those whose target is not yet known.
  std::deque<ExtensionDecl *> pending;
  bool isResolving = false;
  /// By target and the name of a member; under the empty name, all of them.
  Map byMember;
  /// Those that have bases: first these wait, by target;
  /// then they are in progress; then they are indexed by the name of each
  /// interface and of each requirement.
  llvm::DenseMap<const void *, std::deque<ExtensionDecl *>> withUncheckedBases;
  SmallVector<ExtensionDecl *> withBasesInProgress;
  Map byInterface;
  /// Set while a search that went too deep is being given up.
  bool isUnwinding = false;
  llvm::DenseMap<std::pair<Decl *, Type *>, DeclRef> matches;
  llvm::DenseSet<std::pair<Decl *, Type *>> matchesInProgress;
};

struct WitnessCache {
  llvm::DenseMap<std::pair<Type *, Type *>, Witness *> found;
  llvm::DenseSet<std::pair<Type *, Type *>> inProgress;
  llvm::DenseMap<Type *, ArrayRef<Witness *>> assumed;
  llvm::DenseSet<Type *> equalTypesInProgress;
  /// The entries of the witness tables, by table and requirement.
  llvm::DenseMap<std::pair<Decl *, Decl *>, DeclRef> members;
  llvm::DenseMap<std::pair<Decl *, Decl *>, Val *> values;
  /// The member that each thunk calls.
  llvm::DenseMap<Decl *, Decl *> thunkTargets;
  llvm::DenseMap<Type *, ConstraintDecl *> conversionTables;
  SmallVector<ConstraintDecl *> userTables;
};

/// A use of a generic whose constraints are checked once no signature is in
/// progress, since conformance may depend on that signature.
struct Obligation {
  SourceLoc loc;
  DeclRef ref;
  Decl *user;
};

/// `from` is to be spelled `to` wherever `origin` holds.
struct Equality {
  Type *from;
  Type *to;
  ConstraintDecl *origin;
};

/// How much a type stores in place. A scalar, a vector or a matrix is one
/// element of whatever holds it.
struct Footprint {
  int64_t elements = 0;
  unsigned fields = 0;
  unsigned depth = 0;
};

struct Caches {
  std::array<AggregateDecl *, builtinCount> builtinDecls{};
  std::array<Type *, builtinCount> plainBuiltinTypes{};
  llvm::DenseMap<Decl *, Scope *> scopes;
  /// The block in which each local type or alias is declared.
  llvm::DenseMap<Decl *, Scope *> localScopes;
  NameIndex names;
  ExtensionIndex extensions;
  WitnessCache witnesses;
  llvm::DenseMap<Val *, Type *> associatedTypes;
  /// The rules from each generic's `where` clauses; see Types/Equalities.cpp.
  llvm::DenseMap<Decl *, SmallVector<Equality, 1>> equalities;
  /// The value of each constant, as a DeclInt; null if it has none.
  llvm::DenseMap<Val *, IntVal *> constants;
  SmallVector<Decl *> constantsInProgress;
  /// The fields that the outermost `sizeof` in progress may still visit.
  unsigned *measureBudget = nullptr;
  /// How many sets of generic arguments each constant has been folded for.
  llvm::DenseMap<Decl *, unsigned> constantInstances;
  /// The functions whose calls have used up a constant's statements.
  llvm::DenseSet<Decl *> slowFunctions;
  llvm::DenseMap<Type *, bool> zeroIsDefault;
  llvm::DenseMap<Decl *, EnumCaseDecl *> previousCases;
  /// The `where` clauses of an interface that wait for its bases to be known.
  llvm::DenseMap<Decl *, SmallVector<ConstraintDecl *, 1>> conformerConstraints;
  /// Types whose constructors, or whose `Differential`, have been synthesized.
  llvm::DenseSet<Decl *> withConstructors, withDifferential;
  llvm::DenseMap<Type *, Footprint> footprints;
  /// The types and structs that have been reported as too large or endless.
  llvm::DenseSet<const void *> tooLargeTypes;
  /// What each initializer list converts to as a type, or null. Every level of
  /// a nested list may be tried several times, which would take exponential
  /// time.
  llvm::DenseMap<std::pair<Expr *, Type *>, Expr *> convertedLists;
  /// Generic parameters and types that an error has cost a bound or a base, so
  /// that what they seem to lack is not worth reporting.
  llvm::DenseSet<Decl *> incomplete;
  std::vector<Obligation> obligations;
  unsigned signaturesInProgress = 0;
  /// Grows whenever an answer rests on something unfinished or on the current
  /// scope. An answer is cached only if this stood still while it was found.
  uint64_t provisionalAnswers = 0;

  int64_t openingCount = 0;
  unsigned lambdaCount = 0;
};

/// Tells whether the work done since its creation may be cached.
class CacheGuard {
public:
  explicit CacheGuard(Context &ctx)
      : counter(ctx.caches->provisionalAnswers), start(counter) {}
  bool isFinal() const { return counter == start; }

private:
  const uint64_t &counter;
  uint64_t start;
};

inline void markProvisional(Context &ctx) { ++ctx.caches->provisionalAnswers; }

} // namespace shader::frontend

#endif // SHADERDIALECT_LIB_FRONTEND_CHECK_CACHES_H
