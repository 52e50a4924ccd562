// Checks the conformances that a user's type or extension declares.

#include "Caches.h"
#include "Conformance/Conformance.h"
#include "Decls/Decls.h"
#include "ShaderDialect/Frontend/Diagnostics/Conformance.h"
#include "Types/Types.h"

namespace shader::frontend {

namespace {
class ConformanceChecker {
public:
  ConformanceChecker(Context &ctx, AggregateDecl *decl)
      : ctx(ctx), decl(decl) {}

  void checkTable(ConstraintDecl *table);
  void checkOverrides();

private:
  void checkFunction(ConstraintDecl *table, FunctionDecl *requirement);

  Context &ctx;
  AggregateDecl *decl;
  llvm::SmallPtrSet<Decl *, 16> checkedTables, usedMembers;
};
} // namespace

/// The member that satisfies `requirement`, directly or through a thunk.
static Decl *getImplementation(Context &ctx, ConstraintDecl *table,
                               Decl *requirement) {
  Decl *member = getWitnessMember(ctx, table, requirement).decl;
  return ctx.caches->witnesses.thunkTargets.lookup_or(member, member);
}

void ConformanceChecker::checkFunction(ConstraintDecl *table,
                                       FunctionDecl *requirement) {
  auto *function = dyn_cast_if_present<FunctionDecl>(
      getImplementation(ctx, table, requirement));
  if (!function || function->isRequirement() ||
      function->has(Modifier::Synthesized) || function->getModule()->isCore)
    return;
  usedMembers.insert(function);
  if (requirement->hasBody() && isa<FuncDecl>(function) &&
      function->parent == decl && !function->has(Modifier::Override) &&
      !requirement->getModule()->isCore)
    ctx.report(function->loc, diag::missingOverride, function->name,
               table->bound);
  Differentiability offered = hasOnlyBackwardDerivative(function)
                                  ? Differentiability::None
                                  : getDifferentiability(ctx, function);
  if (!requirement->findAttribute("MaybeDifferentiable") &&
      offered < getDifferentiability(ctx, requirement)) {
    ctx.report(function->loc, diag::memberNotDifferentiable, function->name,
               table->bound);
    ctx.report(requirement->loc, diag::requirementHere);
  }
}

/// Whether `table` is the one that searches find; an earlier one may hide it.
static bool isEffective(Context &ctx, ConstraintDecl *table) {
  Witness *found = findWitness(ctx, cast<Type>(table->subject),
                               cast<DeclType>(table->bound));
  return found && found->decl == table;
}

void ConformanceChecker::checkTable(ConstraintDecl *table) {
  if (!checkedTables.insert(table).second)
    return;
  auto *interface = cast<InterfaceDecl>(table->bound->decl);
  // Conforming to a sealed interface is an error of its own.
  if (interface->findAttribute("sealed") &&
      interface->getModule() != decl->getModule())
    return;
  bool hasAllTypes = true;
  for (Decl *requirement : interface->members)
    if (isa<AssociatedTypeDecl>(requirement))
      if (Val *type = getWitnessValue(ctx, table, requirement))
        hasAllTypes &= !type->hasError;
  for (ConstraintDecl *entry : interface->bases) {
    Val *proof = getWitnessValue(ctx, table, entry);
    if (isInheritance(entry) && isa_and_present<DeclaredWitness>(proof) &&
        proof->decl->parent == decl)
      checkTable(cast<ConstraintDecl>(proof->decl));
  }
  if (!hasAllTypes)
    return;
  for (Decl *requirement : interface->members) {
    if (auto *function = dyn_cast<FunctionDecl>(requirement))
      checkFunction(table, function);
    else if (auto *storage = dyn_cast<StorageDecl>(requirement))
      for (AccessorDecl *accessor : storage->accessors)
        checkFunction(table, accessor);
    else if (isa<VarDecl>(requirement) && requirement->has(Modifier::Static))
      getWitnessMember(ctx, table, requirement);
  }
}

/// Whether `member` of an extension serves a conformance declared elsewhere.
static bool servesOtherTable(Context &ctx, Type *type, Decl *member) {
  for (Witness *witness : getConformances(ctx, type, {.member = member->name}))
    if (isa<DeclaredWitness>(witness))
      for (Decl *requirement :
           cast<InterfaceDecl>(witness->getInterface()->decl)
               ->lookup(member->name))
        if (isa<FuncDecl>(requirement) &&
            getImplementation(ctx, witness->getConstraint(), requirement) ==
                member)
          return true;
  return false;
}

void ConformanceChecker::checkOverrides() {
  for (Decl *member : decl->members)
    if (isa<FuncDecl>(member) && member->has(Modifier::Override) &&
        !usedMembers.contains(member) &&
        !servesOtherTable(ctx, decl->selfType, member))
      ctx.report(member->loc, diag::overridesNothing, member->name);
}

/// `struct S : I = Impl;` promises that Impl conforms.
static void checkAlias(Context &ctx, StructDecl *alias) {
  for (ConstraintDecl *table : alias->bases)
    if (!table->has(Modifier::Synthesized) && !alias->aliasType->hasError &&
        !findWitness(ctx, alias->aliasType, cast<DeclType>(table->bound)))
      ctx.report(table->loc, diag::aliasDoesNotConform, alias->aliasType,
                 table->bound);
}

void checkConformances(Context &ctx, AggregateDecl *decl) {
  auto *structDecl = dyn_cast<StructDecl>(decl);
  if (structDecl && structDecl->aliasType)
    return checkAlias(ctx, structDecl);
  if (isa<InterfaceDecl>(decl) || (structDecl && !structDecl->hasBody) ||
      isIncomplete(ctx, decl->selfType))
    return;
  ConformanceChecker checker(ctx, decl);
  for (ConstraintDecl *table : decl->bases) {
    if (!table->has(Modifier::Synthesized))
      checker.checkTable(table);
    if (isEffective(ctx, table))
      ctx.caches->witnesses.userTables.push_back(table);
  }
  checker.checkOverrides();
}

} // namespace shader::frontend
