// Checks the signatures and bodies of functions, constructors and accessors.

#include "Caches.h"
#include "Decls/Decls.h"
#include "Exprs/Exprs.h"
#include "Hooks.h"
#include "Lookup/Lookup.h"
#include "ShaderDialect/Frontend/Diagnostics/Statements.h"
#include "Types/Types.h"

namespace shader::frontend {

static void checkAccessorSignature(Context &ctx, AccessorDecl *accessor) {
  auto *storage = cast<StorageDecl>(accessor->parent);
  Type *type = getValueType(ctx, {storage, {}});
  bool isSetter = accessor->accessorKind == AccessorKind::Set;
  if (accessor->params.size() > (isSetter ? 1 : 0)) {
    ctx.report(accessor->params.back()->loc, diag::accessorParameters,
               accessor->name);
    accessor->params.clear();
  }
  if (isSetter && accessor->params.empty())
    addParam(ctx, accessor, "newValue", type);
  for (ParamDecl *value : accessor->params) {
    Type *declared = getValueType(ctx, {value, {}});
    if (declared != type && !declared->hasError && !type->hasError)
      ctx.report(value->loc, diag::setterType, declared, type);
    value->type = type;
  }
  Decl *carrier =
      isSetter ? static_cast<Decl *>(accessor->params.front()) : accessor;
  carrier->modifiers.mask |= storage->modifiers.mask & maskOf(Modifier::NoDiff);
  accessor->params.insert(accessor->params.begin(), storage->params.begin(),
                          storage->params.end());
  accessor->resultType = isSetter ? getBuiltinType(ctx, Builtin::Void) : type;
}

void checkCallableSignature(Context &ctx, CallableDecl *decl) {
  if (auto *accessor = dyn_cast<AccessorDecl>(decl))
    return checkAccessorSignature(ctx, accessor);
  for (ParamDecl *param : decl->params)
    ensureSignature(ctx, param);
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
