// Explains why a type does not meet a requirement.

#include "Conformance/Conformance.h"
#include "Decls/Decls.h"
#include "ShaderDialect/Frontend/Diagnostics/Conformance.h"
#include "Types/Types.h"

namespace shader::frontend {

static std::string spellMember(Context &ctx, DeclRef ref) {
  Decl *decl = ref.decl;
  if (isa<AccessorDecl>(decl))
    return spellSignature(ctx, ref.with(decl->parent)) + " { " +
           decl->name.str() + "; }";
  if (isa<CallableDecl>(decl))
    return spellSignature(ctx, ref);
  if (auto *variable = dyn_cast<VarDecl>(decl))
    return llvm::formatv("{0}{1}{2} {3}",
                         decl->has(Modifier::Static) ? "static " : "",
                         isConstant(variable) ? "const " : "",
                         getValueType(ctx, ref)->str(), decl->name);
  return (isa<AssociatedTypeDecl>(decl) ? "associatedtype " : "") +
         decl->name.str();
}

static bool explainMismatch(Context &ctx, DeclRef member, DeclRef requirement,
                            Explanation why) {
  auto *function = dyn_cast<FunctionDecl>(member.decl);
  auto *required = dyn_cast<FunctionDecl>(requirement.decl);
  auto *storage = dyn_cast<StorageDecl>(member.decl);
  if (auto *accessor = dyn_cast<AccessorDecl>(requirement.decl);
      accessor && storage && !storage->findAccessor(accessor->accessorKind))
    return why.fail(diag::memberLacksAccessor, accessor->name);
  if (member.decl->isInstanceMember() && !requirement.decl->isInstanceMember())
    return why.fail(diag::memberNotStatic);
  if (function && required &&
      function->getThisDirection() == Direction::InOut &&
      required->getThisDirection() == Direction::In)
    return why.fail(diag::memberMutates);
  if (function && required && function->errorType &&
      function->errorType != required->errorType)
    return why.fail(diag::memberThrows, function->errorType);
  std::string spelling = spellMember(ctx, member);
  return why.fail(spelling == spellMember(ctx, requirement)
                      ? diag::memberIsStricter
                      : diag::memberDiffers,
                  spelling);
}

static bool hasErrorInSignature(Context &ctx, DeclRef ref) {
  if (isa<CallableDecl>(ref.decl))
    return getFuncType(ctx, ref)->hasError;
  return isa<VarDecl>(ref.decl) && getValueType(ctx, ref)->hasError;
}

void reportUnmet(Context &ctx, ConstraintDecl *table, DeclRef requirement,
                 Candidates candidates) {
  if (table->subject->hasError || hasErrorInSignature(ctx, requirement) ||
      ctx.diags.mayBeLost(getNamed(requirement.decl)->name) ||
      llvm::any_of(candidates, [&](const Candidate &candidate) {
        return hasErrorInSignature(ctx, candidate.ref);
      }))
    return;
  llvm::erase_if(candidates, [&](const Candidate &candidate) {
    return candidate.ref.decl->parent != table->parent ||
           candidate.ref.decl->has(Modifier::Synthesized);
  });
  std::string spelling = spellMember(ctx, requirement), reason;
  if (candidates.size() == 1) {
    DeclRef member = candidates.front().ref;
    explainMismatch(ctx, member, requirement, Explanation(reason));
    ctx.report(member.decl->loc, diag::memberMismatch, member.decl->name,
               spelling, table->bound, reason);
  } else {
    ctx.report(table->loc, diag::missingMember, table->subject, spelling,
               table->bound);
  }
  ctx.report(requirement.decl->loc, diag::requirementHere);
}

} // namespace shader::frontend
