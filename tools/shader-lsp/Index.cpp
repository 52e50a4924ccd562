// Records what the frontend finds, and looks it up by location.

#include "Index.h"

#include "llvm/ADT/SmallVectorExtras.h"

namespace shader::server {

using Role = Index::Mention::Role;

Expr *getPrimal(Expr *term) {
  while (auto *derivative = dyn_cast<DifferentiateExpr>(term))
    term = derivative->operand;
  return term;
}

void Index::foundFile(SourceLoc loc, StringRef path) {
  namedFiles.emplace_back(loc, path);
}

void Index::foundMacro(SourceLoc loc, StringRef name, SourceLoc definition) {
  if (definition)
    macros.push_back({loc, name, definition});
}

void Index::declared(Decl *decl) {
  if (!decl->loc)
    return;
  if (!decl->has(Modifier::Synthesized))
    mentions.push_back({decl->loc, Role::Declaration, {decl, {}}});
  if (decl->generics)
    for (Decl *param : decl->generics->params)
      declared(param);
  // Only its accessors take these through the checker.
  if (auto *subscript = dyn_cast<SubscriptDecl>(decl))
    for (Decl *param : subscript->params)
      declared(param);
}

void Index::lookedUp(SourceLoc loc, ArrayRef<Candidate> candidates) {
  for (const Candidate &candidate : candidates)
    mentions.push_back({loc, Role::Candidate, candidate.ref});
}

void Index::missed(const MissingName &missing) {
  if (missing.name != cursorName)
    return;
  Alternatives found{missing.isQualified, missing.objectType, {}};
  missing.forEachAlternative([&](Decl *decl) { found.decls.push_back(decl); });
  alternatives = std::move(found);
}

void Index::resolved(SourceLoc loc, const DeclRef &ref) {
  mentions.push_back({loc, Role::Use, ref});
}

void Index::chose(Expr *callee) {
  SourceLoc loc = callee->loc;
  if (auto *derivative = dyn_cast<DifferentiateExpr>(callee)) {
    if (auto written = writtenDerivatives.find(loc);
        written != writtenDerivatives.end())
      loc = getPrimal(written->second)->loc;
    chosenDerivatives[loc] = derivative;
  }
  DeclRef ref = cast<DeclRefExpr>(getPrimal(callee))->ref;
  // A function that carries a `__func_extension` stands for the one named.
  auto *function = dyn_cast<FunctionDecl>(ref.decl);
  resolved(loc, function && function->wrapped ? function->wrapped : ref);
}

void Index::checked(Expr *syntax, Expr *term) {
  if (auto *derivative = dyn_cast<DifferentiateExpr>(term))
    writtenDerivatives[syntax->loc] = derivative;
  if (!isa<NameExpr, MemberExpr, GenericAppExpr, ThisExpr>(syntax))
    return;
  if (auto *named = dyn_cast<TypeExpr>(term))
    typedNames.push_back({syntax->loc, named->value, /*isValue=*/false});
  else if (term->type && !term->type->hasError)
    typedNames.push_back({syntax->loc, term->type, /*isValue=*/true});
}

/// Adds `mention` unless those that are `known` of its place say more.
static void keepIfBest(SmallVectorImpl<Index::Mention> &known,
                       const Index::Mention &mention) {
  if (!known.empty() && known.front().role < mention.role)
    known.clear();
  if (llvm::none_of(known, [&](const Index::Mention &other) {
        return other.role > mention.role || other.ref.decl == mention.ref.decl;
      }))
    known.push_back(mention);
}

SmallVector<DeclRef> Index::findMeanings(SourceLoc loc, StringRef name) const {
  SmallVector<Mention, 1> best;
  for (const Mention &mention : mentions)
    if (mention.loc == loc && mention.ref.decl->name == name)
      keepIfBest(best, mention);
  return llvm::map_to_vector(best, [](const Mention &one) { return one.ref; });
}

std::map<SourceLoc, SmallVector<Index::Mention, 1>>
Index::findMentions(StringRef name) const {
  std::map<SourceLoc, SmallVector<Mention, 1>> found;
  for (const Mention &mention : mentions)
    if (mention.loc && mention.ref.decl->name == name)
      keepIfBest(found[mention.loc], mention);
  return found;
}

SmallVector<DeclRef> Index::find(SourceLoc loc, Role role) const {
  SmallVector<Mention, 1> found;
  for (const Mention &mention : mentions)
    if (mention.loc == loc && mention.role == role)
      keepIfBest(found, mention);
  return llvm::map_to_vector(found, [](const Mention &one) { return one.ref; });
}

const Index::MacroMention *Index::findMacro(SourceLoc loc,
                                            StringRef name) const {
  auto found = llvm::find_if(macros, [&](const MacroMention &macro) {
    return macro.loc == loc && macro.name == name;
  });
  return found == macros.end() ? nullptr : &*found;
}

std::optional<Index::TypedName> Index::findType(SourceLoc loc) const {
  for (const TypedName &name : llvm::reverse(typedNames))
    if (name.loc == loc)
      return name;
  return std::nullopt;
}

} // namespace shader::server
