// Finds the members of a type: its own, its extensions', its base struct's and
// its interfaces', in that order of distance.

#include "Caches.h"
#include "Conformance/Conformance.h"
#include "Hooks.h"
#include "Lookup/Lookup.h"
#include "Types/Types.h"

namespace shader::frontend {

static constexpr unsigned extensionDistance = 1;
static constexpr unsigned baseDistance = 2;
static constexpr unsigned interfaceDistance = 256;

static bool isDifferentialMember(StringRef name) {
  return name == "Differential" || name == "dzero" || name == "dadd";
}

/// Has `decl` synthesize the members called `name`, if it is due any.
static void synthesizeMembers(Context &ctx, AggregateDecl *decl,
                              StringRef name) {
  if (name == ConstructorDecl::declName) {
    auto *structDecl = dyn_cast<StructDecl>(decl);
    if (structDecl && decl->builtin == Builtin::None &&
        decl->signatureState == CheckState::Done &&
        ctx.caches->withConstructors.insert(decl).second) {
      DeclScope scope(ctx, decl);
      synthesizeConstructors(ctx, structDecl);
    }
    return;
  }
  if (!isDifferentialMember(name))
    return;
  ensureSignature(ctx, decl);
  bool isDifferentiable = llvm::any_of(decl->bases, [](ConstraintDecl *base) {
    return getBuiltin(base->bound) == Builtin::IDifferentiable;
  });
  if (isDifferentiable && isa<StructDecl, ExtensionDecl>(decl) &&
      decl->signatureState == CheckState::Done &&
      ctx.caches->withDifferential.insert(decl).second) {
    DeclScope scope(ctx, decl);
    synthesizeDifferential(ctx, decl);
  }
}

static SmallVector<Decl *, 2>
getDirectMembers(Context &ctx, AggregateDecl *decl, StringRef name) {
  synthesizeMembers(ctx, decl, name);
  SmallVector<Decl *, 2> members(decl->lookup(name));
  if (members.empty())
    return getIndexedMembers(ctx, decl, name);
  return members;
}

/// Whether the current code is a thunk that `member` would lead back to.
static bool leadsBackToThunk(Context &ctx, Decl *member, Witness *witness) {
  Decl *requirement = ctx.env.satisfiedRequirement;
  if (!requirement || member->name != requirement->name ||
      !isa<DeclaredWitness>(witness))
    return false;
  auto hasDefault = [](Decl *decl) {
    auto *function = dyn_cast<FunctionDecl>(decl);
    return function && function->hasBody();
  };
  return hasDefault(requirement) || !hasDefault(member);
}

/// A type's own member stands in for the requirement that it satisfies, so only
/// a default implementation can add to it.
static bool addsToOwnMembers(Decl *member, Witness *witness) {
  auto *function = dyn_cast<FunctionDecl>(member);
  return !isa<DeclaredWitness>(witness) || (function && function->hasBody());
}

static void addInterfaceMembers(Context &ctx, Type *type, StringRef name,
                                Expr *self, Candidates &results) {
  bool hasOwnMembers = !results.empty();

  for (Witness *witness : getConformances(ctx, type, {.member = name})) {
    DeclRef context = getMemberContext(ctx, witness);
    for (Decl *member :
         cast<InterfaceDecl>(witness->getInterface()->decl)->lookup(name))
      if ((!hasOwnMembers || addsToOwnMembers(member, witness)) &&
          !leadsBackToThunk(ctx, member, witness))
        results.push_back({context.with(member), self, interfaceDistance});
  }
}

static void addDeclaredMembers(Context &ctx, Type *type, StringRef name,
                               Expr *self, unsigned distance,
                               Candidates &results) {
  if (isa<DeclType>(type) && !isExistential(type)) {
    auto *decl = cast<AggregateDecl>(type->decl);
    ensureSignature(ctx, decl);
    for (Decl *member : getDirectMembers(ctx, decl, name)) {
      // A constructor that the user writes in an extension is no further away.
      bool isSupplied =
          isa<ConstructorDecl>(member) && member->has(Modifier::Synthesized);
      results.push_back({{member, type->operands},
                         self,
                         distance + (isSupplied ? extensionDistance : 0)});
      if (isa<VarDecl>(member))
        return;
    }
  }
  // The index has no members that are yet to be synthesized.
  StringRef key = isDifferentialMember(name) ? "" : name;
  for (ExtensionDecl *extension : getExtensions(ctx, type, key)) {
    SmallVector<Decl *, 2> members = getDirectMembers(ctx, extension, name);
    if (members.empty())
      continue;
    if (DeclRef ref = matchExtension(ctx, extension, type))
      for (Decl *member : members)
        results.push_back(
            {ref.with(member), self, distance + extensionDistance});
  }
  Type *base = getBaseStruct(ctx, type);
  if (base && name != ConstructorDecl::declName)
    addDeclaredMembers(
        ctx, base, name,
        self ? makeField(ctx, self, getStructDecl(type)->baseField) : nullptr,
        distance + baseDistance, results);
}

Candidates lookupDeclaredMember(Context &ctx, Type *type, StringRef name) {
  Candidates results;
  addDeclaredMembers(ctx, type, name, nullptr, 0, results);
  return results;
}

Candidates lookupMember(Context &ctx, Type *type, StringRef name, Expr *self) {
  Candidates results;
  type = stripModifiers(type);
  if (type->hasError)
    return results;
  loadCore(ctx, name);
  addDeclaredMembers(ctx, type, name, self, 0, results);
  if (results.empty() || isa<CallableDecl>(results.front().ref.decl))
    addInterfaceMembers(ctx, type, name, self, results);
  // Nothing stops a field from being called `__init`.
  if (name == ConstructorDecl::declName || name == SubscriptDecl::declName)
    llvm::erase_if(results, [](const Candidate &result) {
      return !isa<ConstructorDecl, SubscriptDecl>(result.ref.decl);
    });
  return results;
}

} // namespace shader::frontend
