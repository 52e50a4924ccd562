// Indexes the names of modules and namespaces, so that a lookup costs the same
// however many files and blocks contribute to them.

#include "Caches.h"
#include "Lookup/Lookup.h"
#include "Types/Types.h"

namespace shader::frontend {

bool isUnscoped(const EnumDecl *decl) {
  return decl->name.empty() || decl->findAttribute("UnscopedEnum");
}

Decl *getNameSpace(Context &ctx, Decl *container) {
  if (isa<NamespaceDecl>(container))
    return ctx.caches->names.firstBlocks.lookup(container);
  auto *module = dyn_cast<ModuleDecl>(container);
  return module && !module->isCore ? nullptr : container;
}

/// The unnamed struct that holds the members of a `cbuffer`.
static StructDecl *getTransparentContents(VarDecl *variable) {
  if (!variable->has(Modifier::Transparent))
    return nullptr;
  Expr *contents = cast<GenericAppExpr>(variable->typeExpr)->args.front();
  return cast<StructDecl>(cast<TypeExpr>(contents)->decl);
}

static void indexDecl(Context &ctx, Decl *space, Decl *decl);

static void indexNamespace(Context &ctx, Decl *space, NamespaceDecl *block) {
  NameIndex &names = ctx.caches->names;
  Decl *first = block->name.empty()
                    ? block
                    : *llvm::find_if(names.members[{space, block->name}],
                                     llvm::IsaPred<NamespaceDecl>);
  names.firstBlocks[block] = first;
  if (block->name.empty())
    names.fileBlocks[space].push_back(block);
  for (Decl *member : block->members)
    indexDecl(ctx, first, member);
}

/// Indexes the cases of the unscoped enums in `decl`, at any depth.
static void indexEnumCases(Context &ctx, Decl *space, AggregateDecl *decl) {
  auto *enumDecl = dyn_cast<EnumDecl>(decl);
  bool exportsCases = enumDecl && isUnscoped(enumDecl);
  for (Decl *member : decl->members) {
    if (exportsCases)
      ctx.caches->names.members[{space, member->name}].push_back(member);
    else if (auto *nested = dyn_cast<AggregateDecl>(member))
      indexEnumCases(ctx, decl, nested);
  }
}

static void indexDecl(Context &ctx, Decl *space, Decl *decl) {
  NameIndex &names = ctx.caches->names;
  if (!decl->name.empty()) {
    auto &namesakes = names.members[{space, decl->name}];
    // One block stands for all that its module has of a namespace.
    bool isReopened = isa<NamespaceDecl>(decl) && !namesakes.empty() &&
                      isa<NamespaceDecl>(namesakes.back()) &&
                      namesakes.back()->getModule() == decl->getModule();
    if (!isReopened)
      namesakes.push_back(decl);
  }
  if (isa<FuncDecl>(decl) && space != ctx.core && !decl->name.empty() &&
      llvm::isPunct(decl->name.front()))
    names.operators[decl->name].functions.push_back(cast<FuncDecl>(decl));
  if (auto *block = dyn_cast<NamespaceDecl>(decl))
    indexNamespace(ctx, space, block);
  else if (auto *usingDecl = dyn_cast<UsingDecl>(decl))
    names.usings[space].push_back(usingDecl);
  else if (auto *aggregate = dyn_cast<AggregateDecl>(decl))
    indexEnumCases(ctx, space, aggregate);

  if (auto *extension = dyn_cast<ExtensionDecl>(decl))
    addExtension(ctx, extension);
  auto *variable = dyn_cast<VarDecl>(decl);
  if (StructDecl *contents =
          variable ? getTransparentContents(variable) : nullptr) {
    names.transparentOwners[contents] = variable;
    for (Decl *member : contents->members)
      names.members[{space, member->name}].push_back(member);
  }
}

void indexModule(Context &ctx, ModuleDecl *module) {
  for (Decl *member : module->members)
    indexDecl(ctx, nullptr, member);
}

static void markIfBuiltin(Context &ctx, AggregateDecl *decl) {
  for (unsigned i = 1; i < builtinCount; ++i) {
    if (getName(static_cast<Builtin>(i)) == decl->name) {
      decl->builtin = static_cast<Builtin>(i);
      ctx.caches->builtinDecls[i] = decl;
    }
  }
}

void loadCore(Context &ctx, StringRef name) {
  ctx.core->loadMembers(name);
  size_t &indexed = ctx.caches->names.indexedCoreMembers;
  while (indexed < ctx.core->members.size()) {
    Decl *member = ctx.core->members[indexed++];
    if (auto *aggregate = dyn_cast<AggregateDecl>(member))
      markIfBuiltin(ctx, aggregate);
    indexDecl(ctx, ctx.core, member);
  }
}

/// Removes a last digit that can be a dimension, and returns it; else zero.
static int consumeDimension(StringRef &name) {
  if (name.size() < 2 || name.back() < '1' || name.back() > '4')
    return 0;
  int dimension = name.back() - '0';
  name = name.drop_back();
  return dimension;
}

/// Declares `name` if it is a shorthand such as `float3` or `int16_t2x2`.
static Decl *declareShorthand(Context &ctx, StringRef name) {
  StringRef scalarName = name;
  int count = consumeDimension(scalarName);
  int rows =
      count && scalarName.consume_back("x") ? consumeDimension(scalarName) : -1;
  if (!count || !rows)
    return nullptr;
  loadCore(ctx, scalarName);
  ArrayRef<Decl *> found = ctx.core->lookup(scalarName);
  if (found.empty() || !declaresType(found.front()) ||
      found.front()->isGeneric())
    return nullptr;
  Type *scalar = getDeclaredType(ctx, {found.front(), {}});
  if (!getScalarKind(scalar))
    return nullptr;

  auto *alias = ctx.create<TypeAliasDecl>(SourceLoc());
  alias->name = name;
  alias->type = rows > 0 ? getMatrixType(ctx, scalar, ctx.ast.getInt(rows),
                                         ctx.ast.getInt(count))
                         : getVectorType(ctx, scalar, ctx.ast.getInt(count));
  alias->signatureState = CheckState::Done;
  ctx.core->addMember(alias);
  return alias;
}

SmallVector<Decl *, 2> getIndexedMembers(Context &ctx, Decl *container,
                                         StringRef name) {
  if (container == ctx.core)
    loadCore(ctx, name);
  auto &members = ctx.caches->names.members;
  auto found = members.find({getNameSpace(ctx, container), name});
  if (found != members.end())
    return {found->second.begin(), found->second.end()};
  if (Decl *alias =
          container == ctx.core ? declareShorthand(ctx, name) : nullptr)
    return {alias};
  return {};
}

Decl *getLinkedDefinition(Context &ctx, Decl *decl) {
  if (decl->has(Modifier::Extern) &&
      isa<ModuleDecl, NamespaceDecl>(decl->parent))
    for (Decl *other : getIndexedMembers(ctx, decl->parent, decl->name))
      if (other->kind == decl->kind && other->has(Modifier::Export))
        return other;
  return decl;
}

} // namespace shader::frontend
