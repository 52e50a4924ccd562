// Reports a name that means nothing, with the one that it was meant to be.

#include "Exprs/Exprs.h"
#include "Lookup/Lookup.h"
#include "ShaderDialect/Frontend/Diagnostics/Names.h"
#include "ShaderDialect/Support/Limits.h"
#include "Types/Types.h"

namespace shader::frontend {

/// The one closest alternative. A tie suggests nothing.
static StringRef suggest(Context &ctx, const MissingName &missing) {
  // A search visits every name, which is too slow for errors that are not
  // shown.
  if (ctx.diags.getErrorCount() > limits::errors)
    return {};
  StringRef typo = missing.name, best;
  unsigned bestDistance = std::min<size_t>(2, typo.size() / 3);
  bool isTied = false;
  missing.forEachAlternative([&](Decl *decl) {
    // Comparing takes quadratic time.
    constexpr size_t longestName = 128;
    StringRef name = decl->name;
    if (name == best || name == typo || name.size() > longestName)
      return;
    unsigned distance =
        typo.edit_distance_insensitive(name, true, bestDistance + 1);
    if (distance > bestDistance)
      return;
    isTied = !best.empty() && distance == bestDistance;
    best = name;
    bestDistance = distance;
  });
  return isTied ? StringRef() : best;
}

/// Tells the observer, and returns whether an earlier error explains the name.
static bool isExplained(Context &ctx, const MissingName &missing) {
  ctx.observe(&Observer::missed, missing);
  return ctx.diags.mayBeLost(missing.name);
}

Expr *reportMissingName(Context &ctx, NameExpr *name) {
  auto list = [&](DeclVisitor visit) { forEachNameInScope(ctx, visit); };
  MissingName missing{.name = name->name, .forEachAlternative = list};
  AggregateDecl *enclosing = getEnclosingAggregate(ctx);
  if (isExplained(ctx, missing) ||
      (enclosing && enclosing->signatureState == CheckState::Done &&
       isIncomplete(ctx, enclosing->selfType)))
    return ctx.getErrorExpr(name->loc);
  StringRef suggestion = suggest(ctx, missing);
  return ctx.fail(name->loc,
                  suggestion.empty() ? diag::undefinedName
                                     : diag::misspelledName,
                  name->name, suggestion);
}

Expr *reportMissingMember(Context &ctx, MemberExpr *member, Type *type,
                          bool hasObject) {
  auto list = [&](DeclVisitor visit) { forEachMemberOf(ctx, type, visit); };
  MissingName missing{member->name, /*isQualified=*/true,
                      hasObject ? type : nullptr, list};
  if (isExplained(ctx, missing) || isIncomplete(ctx, type))
    return ctx.getErrorExpr(member->loc);
  StringRef suggestion = suggest(ctx, missing);
  return ctx.fail(member->loc,
                  suggestion.empty() ? diag::noMember : diag::misspelledMember,
                  eraseOpening(type), member->name, suggestion);
}

Expr *reportMissingMember(Context &ctx, MemberExpr *member,
                          NamespaceDecl *block) {
  auto list = [&](DeclVisitor visit) { forEachNameIn(ctx, block, visit); };
  MissingName missing{member->name, /*isQualified=*/true, nullptr, list};
  if (isExplained(ctx, missing))
    return ctx.getErrorExpr(member->loc);
  StringRef suggestion = suggest(ctx, missing);
  return ctx.fail(member->loc,
                  suggestion.empty() ? diag::noMember : diag::misspelledMember,
                  block->name, member->name, suggestion);
}

} // namespace shader::frontend
