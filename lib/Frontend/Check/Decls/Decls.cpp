// Checks declarations on demand, in three steps: generics, signature and
// definition. Asking for a step that is under way does nothing, so whoever
// reads its results must cope with their absence.

#include "Decls/Decls.h"

#include "Caches.h"
#include "Conformance/Conformance.h"
#include "Exprs/Exprs.h"
#include "Hooks.h"
#include "Lookup/Lookup.h"
#include "ShaderDialect/Frontend/Diagnostics/Names.h"
#include "Types/Types.h"

namespace shader::frontend {

/// Runs `check` inside `decl`, unless `state` says that it has begun before.
static void runOnce(Context &ctx, Decl *decl, CheckState &state,
                    llvm::function_ref<void()> check) {
  if (state != CheckState::Unchecked)
    return;
  state = CheckState::InProgress;
  DepthGuard depth(ctx);
  DeclScope scope(ctx, decl);
  check();
  state = CheckState::Done;
}

/// The same for a step during which constraints cannot be tested yet.
static void runSignatureStep(Context &ctx, Decl *decl, CheckState &state,
                             llvm::function_ref<void()> check) {
  llvm::SaveAndRestore inProgress(ctx.caches->signaturesInProgress,
                                  ctx.caches->signaturesInProgress + 1);
  runOnce(ctx, decl, state, check);
}

void ensureGenerics(Context &ctx, Decl *decl) {
  if (decl->genericsState != CheckState::Unchecked)
    return;
  if (decl->parent)
    ensureGenerics(ctx, decl->parent);
  if (decl->generics || isa<AggregateDecl>(decl))
    runSignatureStep(ctx, decl, decl->genericsState,
                     [&] { checkGenerics(ctx, decl); });
  else
    decl->genericsState = CheckState::Done;
}

static void checkUsing(Context &ctx, UsingDecl *decl) {
  Expr *term = checkTerm(ctx, decl->targetExpr);
  if (auto *overloads = dyn_cast<OverloadsExpr>(term))
    for (const Candidate &candidate : overloads->candidates)
      if (auto *block = dyn_cast<NamespaceDecl>(candidate.ref.decl))
        decl->blocks.push_back(block);
  if (decl->blocks.empty() && !isError(term))
    ctx.report(term->loc, diag::usingNonNamespace, describe(term));
}

static void checkSignature(Context &ctx, Decl *decl) {
  if (auto *extension = dyn_cast<ExtensionDecl>(decl))
    checkAndIndexBases(ctx, extension);
  else if (auto *aggregate = dyn_cast<AggregateDecl>(decl))
    checkAggregateSignature(ctx, aggregate);
  else if (auto *callable = dyn_cast<CallableDecl>(decl))
    checkCallableSignature(ctx, callable);
  else if (auto *variable = dyn_cast<VarDeclBase>(decl))
    checkVariableType(ctx, variable);
  else if (auto *enumCase = dyn_cast<EnumCaseDecl>(decl))
    checkEnumCase(ctx, enumCase);
  else if (auto *alias = dyn_cast<TypeAliasDecl>(decl))
    alias->type = checkType(ctx, alias->typeExpr);
  else if (auto *usingDecl = dyn_cast<UsingDecl>(decl))
    checkUsing(ctx, usingDecl);
}

void ensureSignature(Context &ctx, Decl *decl) {
  if (decl->signatureState != CheckState::Unchecked)
    return;
  ensureGenerics(ctx, decl);
  // Bit fields are rewritten, and an interface's constraints gathered, there.
  if (decl->isMember() || isa<AccessorDecl, ConstraintDecl>(decl))
    ensureSignature(ctx, decl->parent);
  runSignatureStep(ctx, decl, decl->signatureState,
                   [&] { checkSignature(ctx, decl); });
}

static void checkDefinition(Context &ctx, Decl *decl) {
  bool isUsers = !decl->getModule()->isCore;
  checkAttributes(ctx, decl);
  if (auto *callable = dyn_cast<CallableDecl>(decl))
    for (ParamDecl *param : callable->params)
      ensureDefinition(ctx, param);
  if (auto *function = dyn_cast<FunctionDecl>(decl))
    checkBody(ctx, function);
  else if (auto *variable = dyn_cast<VarDeclBase>(decl))
    checkInitializer(ctx, variable);
  else if (auto *assertion = dyn_cast<StaticAssertDecl>(decl))
    assertion->call = checkExpr(ctx, assertion->call);
  else if (auto *aggregate = dyn_cast<AggregateDecl>(decl);
           aggregate && isUsers)
    checkConformances(ctx, aggregate);
  if (isUsers)
    validateDecl(ctx, decl);
}

void ensureDefinition(Context &ctx, Decl *decl) {
  if (decl->definitionState != CheckState::Unchecked)
    return;
  ensureSignature(ctx, decl);
  if (decl->signatureState == CheckState::Done)
    runOnce(ctx, decl, decl->definitionState,
            [&] { checkDefinition(ctx, decl); });
}

void checkRecursively(Context &ctx, Decl *decl) {
  ensureSignature(ctx, decl);
  checkObligations(ctx);
  if (auto *storage = dyn_cast<StorageDecl>(decl))
    for (AccessorDecl *accessor : storage->accessors)
      ensureDefinition(ctx, accessor);
  auto *container = dyn_cast<ContainerDecl>(decl);
  if (!container || isa<AggregateDecl>(decl))
    ensureDefinition(ctx, decl);
  // Members may be synthesized meanwhile; they are checked when they are used.
  for (size_t i = 0; container && i < container->members.size(); ++i)
    if (Decl *member = container->members[i];
        !member->has(Modifier::Synthesized))
      checkRecursively(ctx, member);
  ensureDefinition(ctx, decl);
}

} // namespace shader::frontend
