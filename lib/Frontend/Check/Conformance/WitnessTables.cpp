// Fills in witness tables, an entry at a time, and reports unmet requirements.

#include "Caches.h"
#include "Conformance/Conformance.h"
#include "Lookup/Lookup.h"
#include "ShaderDialect/Frontend/Diagnostics/Conformance.h"
#include "Types/Types.h"

namespace shader::frontend {

static AggregateDecl *getOwner(ConstraintDecl *table) {
  return cast<AggregateDecl>(table->parent);
}

/// `requirement` as it applies to the table's type.
static DeclRef applyToTable(Context &ctx, ConstraintDecl *table,
                            Decl *requirement) {
  ValList args(table->bound->operands);
  args.push_back(table->subject);
  return saveRef(ctx, requirement, args);
}

/// The members that might satisfy `requirement`, nearest first.
static Candidates findCandidates(Context &ctx, ConstraintDecl *table,
                                 Decl *requirement) {
  Decl *named = getNamed(requirement);
  llvm::SaveAndRestore satisfying(ctx.env.satisfiedRequirement, named);
  Candidates candidates =
      lookupMember(ctx, cast<Type>(table->subject), named->name);
  // Those of the table's own extension come before those of its siblings.
  auto *own = llvm::find_if(candidates, [&](const Candidate &candidate) {
    return candidate.ref.decl->parent == table->parent;
  });
  std::rotate(candidates.begin(), own, candidates.end());
  return candidates;
}

static bool haveSameGenerics(Context &ctx, DeclRef lhs, DeclRef rhs) {
  static const Generics none;
  const Generics &left = lhs.decl->generics ? *lhs.decl->generics : none;
  const Generics &right = rhs.decl->generics ? *rhs.decl->generics : none;
  auto agree = [&](Val *first, Val *second) {
    return first && second
               ? substitute(ctx, first, lhs) == substitute(ctx, second, rhs)
               : first == second;
  };
  return std::ranges::equal(left.constraints, right.constraints,
                            [&](ConstraintDecl *first, ConstraintDecl *second) {
                              return first->constraintKind ==
                                         second->constraintKind &&
                                     first->isOptional == second->isOptional &&
                                     agree(first->subject, second->subject) &&
                                     agree(first->bound, second->bound);
                            });
}

/// Whether `member` can stand in a table for `requirement` as it is.
static bool matchesExactly(Context &ctx, DeclRef member, DeclRef requirement) {
  ensureSignature(ctx, member.decl);
  ArrayRef<GenericParamDecl *> own =
      getAllParams(ctx, requirement.decl).drop_front(requirement.args.size());
  if (member.decl->kind != requirement.decl->kind ||
      member.decl->isInstanceMember() != requirement.decl->isInstanceMember() ||
      !std::ranges::equal(
          own, getAllParams(ctx, member.decl).drop_front(member.args.size()),
          [](auto *lhs, auto *rhs) {
            return lhs->isValue == rhs->isValue && lhs->isPack == rhs->isPack;
          }))
    return false;
  if (isa<VarDecl>(member.decl))
    return isConstant(cast<VarDecl>(member.decl)) &&
           getValueType(ctx, member) == getValueType(ctx, requirement);

  auto withOwnParams = [&](DeclRef ref) {
    ValList args(ref.args);
    for (GenericParamDecl *param : own)
      args.push_back(getParamValue(ctx, param));
    return saveRef(ctx, ref.decl, args);
  };
  member = withOwnParams(member);
  requirement = withOwnParams(requirement);
  auto *function = cast<FunctionDecl>(member.decl),
       *required = cast<FunctionDecl>(requirement.decl);
  auto getErrorType = [&](FunctionDecl *decl, DeclRef ref) {
    return decl->errorType ? substitute(ctx, decl->errorType, ref) : nullptr;
  };
  return function->getThisDirection() == required->getThisDirection() &&
         getErrorType(function, member) ==
             getErrorType(required, requirement) &&
         getFuncType(ctx, member) == getFuncType(ctx, requirement) &&
         haveSameGenerics(ctx, member.with(getNamed(function)),
                          requirement.with(getNamed(required)));
}

static DeclRef findExactMember(Context &ctx, ConstraintDecl *table,
                               DeclRef requirement,
                               ArrayRef<Candidate> candidates) {
  for (const Candidate &candidate : candidates) {
    DeclRef member = candidate.ref;
    if (auto *accessor = dyn_cast<AccessorDecl>(requirement.decl)) {
      auto *storage = dyn_cast<StorageDecl>(member.decl);
      member.decl =
          storage ? storage->findAccessor(accessor->accessorKind) : nullptr;
    }
    // A member of the base struct needs another `this`.
    if (member && !member.decl->isRequirement() &&
        matchesExactly(ctx, member, requirement) &&
        (isa<VarDecl>(member.decl) ||
         substitute(ctx, getThisType(ctx, member.decl), member) ==
             table->subject))
      return member;
  }
  return {};
}

static DeclRef findMember(Context &ctx, ConstraintDecl *table,
                          Decl *requirement) {
  DeclScope scope(ctx, table->parent);
  ensureSignature(ctx, requirement);
  DeclRef required = applyToTable(ctx, table, requirement);
  Candidates candidates = findCandidates(ctx, table, requirement);
  if (DeclRef member = findExactMember(ctx, table, required, candidates))
    return member;
  auto *function = dyn_cast<FunctionDecl>(requirement);
  bool hasDefault = function && function->hasBody();
  if (function && !(hasDefault && candidates.empty()))
    if (FunctionDecl *thunk = makeThunk(ctx, getOwner(table), required))
      return getIdentityRef(ctx, table->parent).with(thunk);
  if (hasDefault)
    return required;
  reportUnmet(ctx, table, required, candidates);
  return {};
}

DeclRef getWitnessMember(Context &ctx, ConstraintDecl *table,
                         Decl *requirement) {
  auto &members = ctx.caches->witnesses.members;
  auto [known, isNew] = members.try_emplace({table, requirement});
  if (!isNew)
    return known->second;
  DeclRef member = findMember(ctx, table, requirement);
  return members[{table, requirement}] = member;
}

static Val *findAssociatedType(Context &ctx, ConstraintDecl *table,
                               Decl *requirement) {
  Candidates candidates = findCandidates(ctx, table, requirement);
  for (const Candidate &candidate : candidates)
    if (declaresType(candidate.ref.decl) && !candidate.ref.decl->isGeneric())
      return getDeclaredType(ctx, candidate.ref);
  reportUnmet(ctx, table, applyToTable(ctx, table, requirement), candidates);
  return ctx.ast.getErrorType();
}

/// Proves one of the interface's `bases` for the table's type.
static Val *proveEntry(Context &ctx, ConstraintDecl *table,
                       ConstraintDecl *entry) {
  DeclRef context = applyToTable(ctx, table, entry);
  Val *subject = substitute(ctx, entry->subject, context);
  Val *bound = entry->bound ? substitute(ctx, entry->bound, context) : subject;
  if (subject->hasError || bound->hasError)
    return nullptr;
  if (entry->constraintKind == ConstraintKind::Conformance)
    if (Witness *witness =
            findWitness(ctx, cast<Type>(subject), cast<DeclType>(bound)))
      return witness;
  std::string reason;
  if (!entry->isOptional && !satisfies(ctx, entry->constraintKind, subject,
                                       bound, Explanation(reason))) {
    ctx.report(table->loc, diag::unmetAssociatedConstraint, table->subject,
               table->bound, entry->subject, reason);
    ctx.report(entry->loc, diag::requirementHere);
  }
  return entry->isOptional
             ? ctx.ast.get<AbsentWitness>(nullptr, {subject, bound})
             : nullptr;
}

Val *getWitnessValue(Context &ctx, ConstraintDecl *table, Decl *requirement) {
  auto &values = ctx.caches->witnesses.values;
  auto [known, isNew] = values.try_emplace({table, requirement});
  if (!isNew)
    return known->second;
  DeclScope scope(ctx, table->parent);
  auto *entry = dyn_cast<ConstraintDecl>(requirement);
  Val *value = entry ? proveEntry(ctx, table, entry)
                     : findAssociatedType(ctx, table, requirement);
  return values[{table, requirement}] = value;
}

ArrayRef<ConstraintDecl *> getUserConformances(Context &ctx) {
  return ctx.caches->witnesses.userTables;
}

} // namespace shader::frontend
