// Checks the signatures and bodies of functions, constructors and accessors.

#include "Caches.h"
#include "Decls/Decls.h"
#include "Exprs/Exprs.h"
#include "Hooks.h"
#include "Lookup/Lookup.h"
#include "Stmts/Stmts.h"
#include "Types/Types.h"

namespace shader::frontend {

static void checkAccessorSignature(Context &ctx, AccessorDecl *accessor) {
  auto *storage = cast<StorageDecl>(accessor->parent);
  Type *type = getValueType(ctx, {storage, {}});
  bool isSetter = accessor->accessorKind == AccessorKind::Set;
  if (isSetter && accessor->params.empty())
    addParam(ctx, accessor, "newValue", type);
  else if (isSetter && !accessor->params.back()->typeExpr)
    addParam(ctx, accessor, accessor->params.pop_back_val()->name, type);
  for (ParamDecl *value : accessor->params)
    ensureSignature(ctx, value);
  Decl *carrier =
      isSetter ? static_cast<Decl *>(accessor->params.front()) : accessor;
  carrier->modifiers.mask |= storage->modifiers.mask & maskOf(Modifier::NoDiff);
  accessor->params.insert(accessor->params.begin(), storage->params.begin(),
                          storage->params.end());
  accessor->resultType = isSetter ? getBuiltinType(ctx, Builtin::Void) : type;
}

/// Whether `other` is the function that `prototype` announces.
static bool defines(Context &ctx, Decl *other, FuncDecl *prototype) {
  auto *function = dyn_cast<FuncDecl>(other);
  if (!function || !function->hasBody() ||
      function->getModule() != prototype->getModule())
    return false;
  ensureSignature(ctx, function);
  DeclRef ref = getIdentityRef(ctx, prototype);
  auto areAlike = [](GenericParamDecl *lhs, GenericParamDecl *rhs) {
    return lhs->isValue == rhs->isValue && lhs->isPack == rhs->isPack;
  };
  return function->resultType &&
         std::ranges::equal(getAllParams(ctx, function),
                            getAllParams(ctx, prototype), areAlike) &&
         getFuncType(ctx, ref.with(function)) == getFuncType(ctx, ref);
}

static void findDefinition(Context &ctx, FuncDecl *prototype) {
  auto *container = cast<ContainerDecl>(prototype->parent);
  for (Decl *other :
       prototype->isMember()
           ? SmallVector<Decl *, 2>(container->lookup(prototype->name))
           : getIndexedMembers(ctx, container, prototype->name)) {
    if (!defines(ctx, other, prototype))
      continue;
    prototype->definition = cast<FuncDecl>(other);
    // Calls prefer the definition, which must be all that the prototype
    // promises.
    for (Attribute *attribute : prototype->modifiers.attributes)
      if (attribute->arguments.empty() &&
          !other->findAttribute(attribute->name))
        other->modifiers.attributes.push_back(attribute);
    return;
  }
}

/// Rewrites the result `Ref<T>` as a pointer, unless `Ref` has been declared.
static void expandReferenceResult(Context &ctx, FuncDecl *function) {
  auto *application = dyn_cast_if_present<GenericAppExpr>(function->resultExpr);
  auto *name = application ? dyn_cast<NameExpr>(application->base) : nullptr;
  if (!name || name->name != "Ref" || application->args.size() != 1 ||
      !lookupTypeName(ctx, name->name, name->loc).empty())
    return;
  auto *pointer = ctx.create<PointerTypeExpr>(name->loc);
  pointer->base = application->args.front();
  function->resultExpr = pointer;
  function->returnsReference = true;
  // Only inlining reveals which memory the place is in.
  addAttribute(ctx, function, "ForceInline");
}

void checkCallableSignature(Context &ctx, CallableDecl *decl) {
  if (auto *accessor = dyn_cast<AccessorDecl>(decl))
    return checkAccessorSignature(ctx, accessor);
  for (ParamDecl *param : decl->params)
    ensureSignature(ctx, param);
  if (auto *function = dyn_cast<FuncDecl>(decl))
    expandReferenceResult(ctx, function);
  if (decl->resultExpr)
    decl->resultType = checkDeclaredType(ctx, decl, decl->resultExpr);
  else if (isa<ConstructorDecl>(decl))
    decl->resultType =
        decl->isMember() ? getThisType(ctx, decl) : ctx.ast.getErrorType();
  else if (!decl->resultType)
    decl->resultType = getBuiltinType(ctx, Builtin::Void);
  if (auto *function = dyn_cast<FunctionDecl>(decl);
      function && function->errorExpr)
    function->errorType = stripModifiers(checkType(ctx, function->errorExpr));
  if (auto *function = dyn_cast<FuncDecl>(decl);
      function && !function->hasBody() && !function->isRequirement() &&
      !function->getModule()->isCore)
    findDefinition(ctx, function);
}

/// Parses and checks the body once.
static void checkStatements(Context &ctx, FunctionDecl *function) {
  if (function->deferredBody)
    function->body = ctx.parseBody(
        function, [&](StringRef name) { return classifyName(ctx, name); });
  for (ParamDecl *param : function->params) {
    param->openedType = nullptr;
    // A subscript's parameters are shared by its accessors.
    if (param->getDirection() != Direction::Out && param->parent == function)
      trackExistential(ctx, param);
  }
  checkStmt(ctx, function->body);
}

void checkBody(Context &ctx, FunctionDecl *function) {
  if (!function->hasBody())
    return;
  FunctionState state{.decl = function};
  llvm::SaveAndRestore inside(ctx.env.function, &state);
  SmallVector<Stmt *> prologue;
  if (auto *constructor = dyn_cast<ConstructorDecl>(function);
      constructor && function->isMember())
    prologue = synthesizeFieldInitializers(ctx, constructor);
  for (Stmt *&stmt : prologue)
    stmt = checkStmt(ctx, stmt);

  SmallVectorImpl<ConstraintDecl *> &tables = ctx.caches->witnesses.userTables;
  size_t tableCount = tables.size();
  checkStatements(ctx, function);
  if (!state.changedInLoops.empty() && function->deferredBody) {
    // Some shared openings were unsound. Start again, knowing which.
    tables.erase(std::remove_if(tables.begin() + tableCount, tables.end(),
                                [&](Decl *table) {
                                  return table->parent->parent == function;
                                }),
                 tables.end());
    state.unchanged.clear();
    checkStatements(ctx, function);
  }
  function->body->statements.insert(function->body->statements.begin(),
                                    prologue.begin(), prologue.end());
}

std::string spellSignature(Context &ctx, DeclRef ref) {
  auto *decl = cast<CallableDecl>(ref.decl);
  FuncType *type = getFuncType(ctx, ref);
  if (isa<PropertyDecl>(decl))
    return (decl->name + " : " + type->getResult()->str()).str();
  std::string text;
  llvm::raw_string_ostream os(text);
  if (decl->has(Modifier::Static))
    os << "static ";
  if (!isa<ConstructorDecl>(decl))
    os << type->getResult() << ' ';
  os << (decl->name.find_first_of("+-*/%&|^~!<>=(") == 0 ? "operator" : "")
     << decl->name;
  if (decl->isGeneric()) {
    os << '<';
    llvm::interleaveComma(decl->generics->params, os,
                          [&](Decl *param) { os << param->name; });
    os << '>';
  }
  os << '(';
  llvm::interleaveComma(type->getParams(), os,
                        [&](const Val *param) { os << param; });
  os << ')';
  return text;
}

} // namespace shader::frontend
