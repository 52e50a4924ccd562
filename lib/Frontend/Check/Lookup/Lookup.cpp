// Looks a name up from the current scope outwards. Functions accumulate from
// all scopes; anything else hides what is further out.

#include "Lookup/Lookup.h"
#include "Caches.h"
#include "Conversions/Conversions.h"
#include "Exprs/Exprs.h"
#include "Types/Types.h"

namespace shader::frontend {

bool declaresType(const Decl *decl) {
  if (const auto *param = dyn_cast<GenericParamDecl>(decl))
    return !param->isValue;
  return isa<StructDecl, EnumDecl, InterfaceDecl, TypeAliasDecl,
             AssociatedTypeDecl>(decl);
}

Scope *getScope(Context &ctx, Decl *decl) {
  if (Scope *scope = ctx.caches->scopes.lookup(decl))
    return scope;
  auto *scope = ctx.ast.create<Scope>();
  scope->decl = decl;
  scope->parent = ctx.caches->localScopes.lookup(decl);
  if (!scope->parent && decl->parent)
    scope->parent = getScope(ctx, decl->parent);
  ctx.caches->scopes[decl] = scope;
  return scope;
}

AggregateDecl *getEnclosingAggregate(Context &ctx) {
  // A lambda's scope skips its closure, so this cannot follow Decl::parent.
  for (Scope *scope = ctx.env.scope; scope; scope = scope->parent)
    if (auto *aggregate = dyn_cast<AggregateDecl>(scope->decl))
      return aggregate;
  return nullptr;
}

namespace {
class NameLookup {
public:
  NameLookup(Context &ctx, StringRef name, SourceLoc loc)
      : ctx(ctx), name(name), loc(loc), module(getCurrentModule(ctx)) {}

  void searchOutwards();
  void searchContainer(Decl *container);

  Candidates results;
  bool wantsTypes = false;
  /// Whether members need their object, which a lambda has to capture.
  bool wantsSelf = true;

private:
  /// Leaves room for the distances between the members of one type.
  static constexpr unsigned scopeDistance = 1024;

  void add(Candidate candidate);
  void addLocal(Decl *decl);
  void searchDecl(Decl *decl);
  void searchMembers(AggregateDecl *aggregate);
  void searchIndex(Decl *container);
  void searchUsings(ArrayRef<UsingDecl *> usings);

  Context &ctx;
  StringRef name;
  SourceLoc loc;
  ModuleDecl *module;
  unsigned distance = 0;
  bool isHidden = false;
  /// The names of a `__file_decl` are visible everywhere but in another one.
  bool isInFileBlock = false;
  llvm::SmallPtrSet<Decl *, 4> searchedSpaces;
};
} // namespace

void NameLookup::add(Candidate candidate) {
  Decl *decl = candidate.ref.decl;
  if (wantsTypes && !declaresType(decl) && !isa<NamespaceDecl>(decl))
    return;
  candidate.distance += distance;
  results.push_back(candidate);
  isHidden |= !isa<FuncDecl>(decl) && isVisible(ctx, decl);
}

void NameLookup::addLocal(Decl *decl) {
  if (isa<VarDeclBase, GenericParamDecl>(decl) && !decl->isMember())
    return add({.ref = {decl, {}}});
  add({.ref = getIdentityRef(ctx, decl->parent).with(decl)});
}

void NameLookup::searchIndex(Decl *container) {
  SmallVector<Decl *, 2> members = getIndexedMembers(ctx, container, name);
  for (Decl *decl : members) {
    ModuleDecl *home = decl->getModule();
    // The name of a `cbuffer` only tells the host which one it is.
    if (!seesModule(ctx, module, home) || decl->has(Modifier::Transparent))
      continue;
    Candidate candidate{.ref = {decl, {}}, .distance = home != module};
    VarDecl *buffer = ctx.caches->names.transparentOwners.lookup(decl->parent);
    // The buffer's own type is being looked up until it has one.
    if (buffer && wantsSelf && !wantsTypes &&
        buffer->signatureState != CheckState::InProgress)
      candidate.self = tryDereference(ctx, makeVarRef(ctx, loc, buffer));
    add(candidate);
    if (isa<NamespaceDecl>(decl) &&
        llvm::all_of(members, llvm::IsaPred<NamespaceDecl>))
      return;
  }
}

void NameLookup::searchUsings(ArrayRef<UsingDecl *> usings) {
  for (UsingDecl *decl : usings) {
    // One at the top of a module is that module's own business.
    if (isa<ModuleDecl>(decl->parent)
            ? decl->parent != module
            : !seesModule(ctx, module, decl->getModule()))
      continue;
    ensureSignature(ctx, decl);
    if (decl->blocks.empty())
      continue;
    // Of two namespaces, the one that is nested less is the nearer.
    llvm::SaveAndRestore restore(distance);
    for (Decl *outer = decl->blocks.front()->parent; isa<NamespaceDecl>(outer);
         outer = outer->parent)
      distance += 2;
    searchContainer(decl->blocks.front());
  }
}

void NameLookup::searchContainer(Decl *container) {
  Decl *space = getNameSpace(ctx, container);
  if (!searchedSpaces.insert(space).second)
    return;
  searchIndex(container);
  llvm::SaveAndRestore further(distance, distance + 2);
  searchUsings(ctx.caches->names.usings.lookup(space));
  if (!isInFileBlock)
    for (NamespaceDecl *block : ctx.caches->names.fileBlocks.lookup(space))
      searchContainer(block);
}

void NameLookup::searchMembers(AggregateDecl *aggregate) {
  if (aggregate->genericsState != CheckState::Done || !aggregate->selfType ||
      aggregate->selfType->hasError) {
    for (Decl *member : SmallVector<Decl *>(aggregate->lookup(name))) {
      // An interface's members take `This` after its own arguments.
      size_t own = member->isGeneric() ? member->generics->params.size() : 0;
      ArrayRef<Val *> args = getIdentityRef(ctx, member).args;
      add({.ref = {member, args.drop_back(std::min(own, args.size()))}});
    }
    return;
  }
  // The bases of one extension must not wait for those of all the others.
  bool isListingBases = isa<ExtensionDecl>(aggregate) &&
                        isa<DeclType>(aggregate->selfType) &&
                        aggregate->signatureState == CheckState::InProgress;
  Type *type = ctx.env.function ? applyEqualities(ctx, aggregate->selfType)
                                : aggregate->selfType;
  Candidates members = isListingBases ? lookupDeclaredMember(ctx, type, name)
                                      : lookupMember(ctx, type, name);
  bool needsSelf = wantsSelf && !wantsTypes &&
                   llvm::any_of(members, [](const Candidate &member) {
                     return member.ref.decl->isInstanceMember();
                   });
  if (needsSelf && aggregate == getEnclosingAggregate(ctx))
    if (Expr *self = getThis(ctx, loc))
      members = lookupMember(ctx, type, name, retypeByEqualities(ctx, self));
  for (Candidate &member : members) {
    // An extension's own members come before those of its siblings.
    member.distance =
        (2 * member.distance) + (member.ref.decl->parent != aggregate);
    if (isa<ExtensionDecl>(aggregate) && member.ref.decl->parent == aggregate)
      member.distance = 0;
    add(member);
  }
}

void NameLookup::searchDecl(Decl *decl) {
  if (auto *function = dyn_cast<FunctionDecl>(decl))
    for (ParamDecl *param : function->params)
      if (param->name == name && param->type && !isHidden)
        addLocal(param);
  if (decl->generics)
    for (GenericParamDecl *param : decl->generics->params)
      if (param->name == name && !isHidden)
        addLocal(param);
  if (isHidden)
    return;
  if (auto *aggregate = dyn_cast<AggregateDecl>(decl))
    searchMembers(aggregate);
  else if (isa<ContainerDecl>(decl))
    searchContainer(decl);
  isInFileBlock |= isa<NamespaceDecl>(decl) && decl->name.empty();
}

void NameLookup::searchOutwards() {
  for (Scope *scope = ctx.env.scope; scope && !isHidden;
       scope = scope->parent) {
    if (!scope->isBlock)
      searchDecl(scope->decl);
    else if (Decl *local = scope->locals.lookup(name))
      addLocal(local);
    else
      searchUsings(scope->usings);
    distance += scopeDistance;
  }
  if (!isHidden)
    searchContainer(ctx.core);
}

Candidates lookupName(Context &ctx, StringRef name, SourceLoc loc) {
  NameLookup lookup(ctx, name, loc);
  lookup.searchOutwards();
  return std::move(lookup.results);
}

Candidates lookupTypeName(Context &ctx, StringRef name, SourceLoc loc) {
  NameLookup lookup(ctx, name, loc);
  lookup.wantsTypes = true;
  lookup.searchOutwards();
  return std::move(lookup.results);
}

Candidates lookupQualified(Context &ctx, Decl *container, StringRef name,
                           SourceLoc loc) {
  NameLookup lookup(ctx, name, loc);
  lookup.searchContainer(container);
  if (isa<ModuleDecl>(container) &&
      llvm::all_of(lookup.results, [](const Candidate &result) {
        return isa<FuncDecl>(result.ref.decl);
      }))
    lookup.searchContainer(ctx.core);
  return std::move(lookup.results);
}

/// The members called `name` of the namespace or type that `outer` refers to.
static Candidates lookupInside(Context &ctx, DeclRef outer, StringRef name) {
  if (isa<NamespaceDecl>(outer.decl))
    return lookupQualified(ctx, outer.decl, name, SourceLoc());
  if (declaresType(outer.decl) && !outer.decl->isGeneric())
    return lookupMember(ctx, getDeclaredType(ctx, outer), name);
  return {};
}

NameClass classifyName(Context &ctx, StringRef name) {
  auto [head, rest] = name.split('.');
  NameLookup lookup(ctx, head, SourceLoc());
  lookup.wantsSelf = false;
  lookup.searchOutwards();
  Candidates results = std::move(lookup.results);
  while (!rest.empty() && !results.empty()) {
    std::tie(head, rest) = rest.split('.');
    results = lookupInside(ctx, results.front().ref, head);
  }
  if (results.empty() || isa<NamespaceDecl>(results.front().ref.decl))
    return NameClass::Unknown;
  Decl *nearest = results.front().ref.decl;
  if (declaresType(nearest))
    return nearest->isGeneric() ? NameClass::Generic : NameClass::Type;
  if (!isa<FuncDecl>(nearest))
    return NameClass::Value;
  bool isGeneric = llvm::any_of(results, [](const Candidate &result) {
    return result.ref.decl->isGeneric();
  });
  return isGeneric ? NameClass::Generic : NameClass::Function;
}

} // namespace shader::frontend
