// Finds two declarations of one name that neither overload nor complete each
// other. Statements check the locals of their blocks themselves.

#include "Lookup/Lookup.h"
#include "Validation/Validation.h"

#include "ShaderDialect/Frontend/Diagnostics/Declarations.h"

using namespace shader::frontend;

template <typename... Args>
static void reportConflict(Context &ctx, Decl *decl, Decl *earlier,
                           const DiagnosticKind &kind, const Args &...args) {
  ctx.report(decl->loc, kind, decl->name, args...);
  ctx.report(earlier->loc, diag::earlierDeclaration);
}

template <typename Decls>
static void validateDistinctNames(Context &ctx, const Decls &decls) {
  llvm::SmallDenseMap<StringRef, Decl *, 8> seen;
  for (Decl *decl : decls) {
    auto [entry, isNew] = seen.try_emplace(decl->name, decl);
    if (!isNew && !decl->name.empty())
      reportConflict(ctx, decl, entry->second, diag::conflictingDeclaration);
  }
}

static void validateGenericParams(Context &ctx, Decl *decl) {
  ArrayRef<GenericParamDecl *> own = decl->generics->params;
  validateDistinctNames(ctx, own);
  for (GenericParamDecl *outer : getAllParams(ctx, decl->parent))
    for (GenericParamDecl *param : own)
      if (param->name == outer->name)
        ctx.report(param->loc, diag::shadowedGenericParam, param->name);
}

/// `rename` is `earlier`, applied to the generic parameters of `later`.
static bool repeatsGenerics(Context &ctx, Decl *later, DeclRef rename) {
  Generics *ours = later->generics, *theirs = rename.decl->generics;
  if (!ours || !theirs)
    return ours == theirs;
  auto isSameParam = [](GenericParamDecl *a, GenericParamDecl *b) {
    return a->isPack == b->isPack && a->type == b->type;
  };
  auto isSame = [&](Val *a, Val *b) {
    return a == (b ? substitute(ctx, b, rename) : nullptr);
  };
  auto isSameConstraint = [&](ConstraintDecl *a, ConstraintDecl *b) {
    return a->constraintKind == b->constraintKind &&
           a->isOptional == b->isOptional && isSame(a->subject, b->subject) &&
           isSame(a->bound, b->bound);
  };
  return llvm::equal(ours->params, theirs->params, isSameParam) &&
         llvm::equal(ours->constraints, theirs->constraints, isSameConstraint);
}

/// Overloads may differ in whether a parameter is written, but not in how.
static bool haveSameParams(Context &ctx, CallableDecl *later, DeclRef rename) {
  return llvm::equal(later->params, cast<CallableDecl>(rename.decl)->params,
                     [&](ParamDecl *a, ParamDecl *b) {
                       return a->has(Modifier::Out) == b->has(Modifier::Out) &&
                              a->has(Modifier::Ref) == b->has(Modifier::Ref) &&
                              !a->type->hasError &&
                              a->type == substitute(ctx, b->type, rename);
                     });
}

static bool isTargetVariant(Decl *decl) {
  return decl->findAttribute("__specialized_for_target") ||
         decl->findAttribute("__target_intrinsic");
}

/// Returns whether it has reported a conflict.
static bool validateOverload(Context &ctx, CallableDecl *later,
                             CallableDecl *earlier) {
  if (later->params.size() != earlier->params.size() ||
      later->has(Modifier::Prefix) != earlier->has(Modifier::Prefix) ||
      later->has(Modifier::Postfix) != earlier->has(Modifier::Postfix))
    return false;
  ensureSignature(ctx, earlier);
  DeclRef rename = getIdentityRef(ctx, later).with(earlier);
  if (rename.args.size() != getAllParams(ctx, earlier).size() ||
      !repeatsGenerics(ctx, later, rename) ||
      !haveSameParams(ctx, later, rename))
    return false;

  Type *result = substitute(ctx, earlier->resultType, rename);
  if (result != later->resultType && !result->hasError &&
      !later->resultType->hasError) {
    reportConflict(ctx, later, earlier, diag::overloadedOnResult,
                   later->resultType, result);
    return true;
  }
  auto getError = [&](DeclRef ref) {
    auto *function = dyn_cast<FunctionDecl>(ref.decl);
    return function && function->errorType
               ? substitute(ctx, function->errorType, ref)
               : nullptr;
  };
  if (getError(rename) != getError(rename.with(later))) {
    reportConflict(ctx, later, earlier, diag::redeclaredWithOtherError);
    return true;
  }
  auto isDefinition = [](Decl *decl) {
    auto *function = dyn_cast<FunctionDecl>(decl);
    return (!function || function->hasBody()) && !isTargetVariant(decl) &&
           !decl->has(Modifier::Extern);
  };
  if (!isDefinition(later) || !isDefinition(earlier))
    return false;
  reportConflict(ctx, later, earlier, diag::secondBody);
  return true;
}

/// Whether this only announces something that another declaration defines.
static bool isForwardDeclaration(Decl *decl) {
  auto *structure = dyn_cast<StructDecl>(decl);
  return decl->has(Modifier::Extern) ||
         (structure && !structure->hasBody && !structure->aliasExpr);
}

/// In source order. The blocks of a namespace in one module share their names.
static SmallVector<Decl *, 2>
getNamesakes(Context &ctx, ContainerDecl *container, StringRef name) {
  if (!isa<NamespaceDecl>(container))
    return SmallVector<Decl *, 2>(container->lookup(name));
  SmallVector<Decl *, 2> found = getIndexedMembers(ctx, container, name);
  llvm::erase_if(found, [&](Decl *decl) {
    return !isa<NamespaceDecl>(decl->parent) ||
           decl->getModule() != container->getModule();
  });
  return found;
}

void shader::frontend::validateRedeclaration(Context &ctx, Decl *decl) {
  if (decl->generics)
    validateGenericParams(ctx, decl);
  if (auto *callable = dyn_cast<CallableDecl>(decl))
    validateDistinctNames(ctx, callable->params);
  if (auto *storage = dyn_cast<StorageDecl>(decl))
    validateDistinctNames(ctx, storage->accessors);

  auto *container = dyn_cast<ContainerDecl>(decl->parent);
  if (!container || decl->name.empty() || isa<GenericParamDecl>(decl))
    return;
  for (Decl *earlier : getNamesakes(ctx, container, decl->name)) {
    if (earlier == decl)
      return;
    bool isSameKind = earlier->kind == decl->kind;
    if (isSameKind && isa<FunctionDecl, SubscriptDecl>(decl)) {
      if (validateOverload(ctx, cast<CallableDecl>(decl),
                           cast<CallableDecl>(earlier)))
        return;
      continue;
    }
    // The name of a `cbuffer` is not that of its contents.
    if (decl->has(Modifier::Transparent) || earlier->has(Modifier::Transparent))
      continue;
    if (isSameKind && (isa<NamespaceDecl>(decl) || isForwardDeclaration(decl) ||
                       isForwardDeclaration(earlier)))
      continue;
    reportConflict(ctx, decl, earlier, diag::conflictingDeclaration);
    return;
  }
}
