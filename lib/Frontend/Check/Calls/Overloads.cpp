// Picks the best of the candidates for a call, or explains why there is none.

#include "Calls/Calls.h"
#include "Decls/Decls.h"
#include "ShaderDialect/Frontend/Diagnostics/Calls.h"

namespace shader::frontend {

static constexpr size_t maxListedCandidates = 8;

static void keepIfBest(Context &ctx, SmallVectorImpl<Match> &best,
                       Match match) {
  if (llvm::any_of(best, [&](const Match &other) {
        return isBetter(ctx, other, match);
      }))
    return;
  llvm::erase_if(
      best, [&](const Match &other) { return isBetter(ctx, match, other); });
  if (llvm::none_of(best, [&](const Match &other) {
        return areInterchangeable(ctx, other, match);
      }))
    best.push_back(std::move(match));
}

SmallVector<Match, 1> findBestMatches(Context &ctx, const CallSite &site,
                                      ArrayRef<Candidate> candidates) {
  SmallVector<Match, 1> best;
  for (bool promotes : {false, true}) {
    for (const Candidate &candidate : candidates) {
      Match match;
      if ((!promotes || candidate.ref.decl->isGeneric()) &&
          matchCandidate(ctx, site, candidate, promotes, match))
        keepIfBest(ctx, best, std::move(match));
    }
    if (!best.empty())
      break;
  }
  return best;
}

static std::string explain(Context &ctx, const CallSite &site,
                           const Candidate &candidate) {
  std::string reason;
  Match match;
  matchCandidate(ctx, site, candidate, /*promotes=*/true, match,
                 Explanation(reason));
  return reason;
}

static Expr *reportNoMatch(Context &ctx, const CallSite &site,
                           ArrayRef<Candidate> candidates) {
  if (llvm::any_of(candidates, [&](const Candidate &candidate) {
        return getFuncType(ctx, candidate.ref)->hasError ||
               ctx.diags.mayBeLost(candidate.ref.decl->name);
      }))
    return ctx.getErrorExpr(site.loc);
  if (candidates.size() == 1 && !site.isOperator) {
    DeclRef ref = candidates.front().ref;
    ctx.report(site.loc, diag::cannotCall, site.name,
               explain(ctx, site, candidates.front()));
    ctx.report(ref.decl->loc, diag::calleeHere, spellSignature(ctx, ref));
    return ctx.getErrorExpr(site.loc);
  }
  ctx.report(site.loc, diag::noMatchingOverload, site.name,
             spellArguments(site.args));
  for (const Candidate &candidate : candidates.take_front(maxListedCandidates))
    ctx.report(candidate.ref.decl->loc, diag::rejectedCandidate,
               spellSignature(ctx, candidate.ref),
               explain(ctx, site, candidate));
  if (candidates.size() > maxListedCandidates)
    ctx.report(site.loc, diag::moreCandidates,
               candidates.size() - maxListedCandidates);
  return ctx.getErrorExpr(site.loc);
}

static Expr *reportAmbiguity(Context &ctx, const CallSite &site,
                             ArrayRef<Match> matches) {
  if (llvm::any_of(matches,
                   [](const Match &match) { return match.type->hasError; }))
    return ctx.getErrorExpr(site.loc);
  ctx.report(site.loc, diag::ambiguousCall, site.name,
             spellArguments(site.args));
  for (const Match &match : matches.take_front(maxListedCandidates))
    ctx.report(match.candidate.ref.decl->loc, diag::viableCandidate,
               spellSignature(ctx, match.candidate.ref));
  return ctx.getErrorExpr(site.loc);
}

Expr *tryResolveCall(Context &ctx, const CallSite &site,
                     ArrayRef<Candidate> candidates) {
  SmallVector<Match, 1> best = findBestMatches(ctx, site, candidates);
  if (best.empty())
    return nullptr;
  return best.size() == 1 ? buildCall(ctx, site, best.front())
                          : reportAmbiguity(ctx, site, best);
}

Expr *resolveCall(Context &ctx, const CallSite &site,
                  ArrayRef<Candidate> candidates) {
  Expr *call = tryResolveCall(ctx, site, candidates);
  return call ? call : reportNoMatch(ctx, site, candidates);
}

} // namespace shader::frontend
