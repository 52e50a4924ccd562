// What the checker has worked out so far and may need again. Checking is
// re-entrant, so no reference into these maps survives a call.

#ifndef SHADERDIALECT_LIB_FRONTEND_CHECK_CACHES_H
#define SHADERDIALECT_LIB_FRONTEND_CHECK_CACHES_H

#include "Context.h"

#include <deque>

namespace shader::frontend {

/// The names that several declarations contribute to: all modules share one
/// space, and so do the blocks of a namespace.
struct NameIndex {
  llvm::DenseMap<std::pair<Decl *, StringRef>, llvm::TinyPtrVector<Decl *>>
      members;
  llvm::DenseMap<Decl *, SmallVector<UsingDecl *, 1>> usings;
  /// The first block of each namespace, which stands for all of them.
  llvm::DenseMap<Decl *, Decl *> firstBlocks;
  /// For the struct of a `cbuffer`, its variable.
  llvm::DenseMap<Decl *, VarDecl *> transparentOwners;
  llvm::DenseMap<ModuleDecl *, llvm::DenseSet<ModuleDecl *>> visibleModules;
  /// The operators that the user overloads outside any type.
  llvm::DenseSet<StringRef> operatorNames;
  size_t indexedCoreMembers = 0;
};

struct ExtensionIndex {
  /// Those whose target is not yet known.
  std::deque<ExtensionDecl *> pending;
  bool isResolving = false;
  /// By the declaration that they extend, or null for any type, and by a key
  /// of `getExtensions`.
  llvm::DenseMap<std::pair<Decl *, StringRef>, SmallVector<ExtensionDecl *, 2>>
      byTarget;
  llvm::DenseMap<std::pair<Decl *, Type *>, DeclRef> matches;
  llvm::DenseSet<std::pair<Decl *, Type *>> matchesInProgress;
};

struct WitnessCache {
  llvm::DenseMap<std::pair<Type *, Type *>, Witness *> found;
  llvm::DenseSet<std::pair<Type *, Type *>> inProgress;
  llvm::DenseMap<Type *, ArrayRef<Witness *>> assumed;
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
  /// The value of each constant, as a DeclInt; null if it has none.
  llvm::DenseMap<Val *, IntVal *> constants;
  SmallVector<Decl *> constantsInProgress;
  llvm::DenseMap<Type *, bool> zeroIsDefault;
  llvm::DenseMap<Decl *, EnumCaseDecl *> previousCases;
  /// The `where` clauses of an interface that wait for its bases to be known.
  llvm::DenseMap<Decl *, SmallVector<ConstraintDecl *, 1>> conformerConstraints;
  /// Types whose constructors, or whose `Differential`, have been synthesized.
  llvm::DenseSet<Decl *> withConstructors, withDifferential;
  /// The types that are known not to contain themselves.
  llvm::DenseSet<Type *> finiteTypes;
  /// Generic parameters and types that an error has cost a bound or a base, so
  /// that what they seem to lack is not worth reporting.
  llvm::DenseSet<Decl *> incomplete;
  std::vector<Obligation> obligations;
  unsigned signaturesInProgress = 0;
  /// Grows whenever an answer rests on something unfinished or on the current
  /// scope. An answer is cached only if this stood still while it was found.
  uint64_t provisionalAnswers = 0;
  bool hasEqualityConstraints = false;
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
