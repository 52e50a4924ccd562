// Sets up a checking run, and drives it over the user's modules.

#include "Caches.h"
#include "Decls/Decls.h"
#include "Exprs/Exprs.h"
#include "Hooks.h"
#include "Lookup/Lookup.h"
#include "ShaderDialect/Frontend/Check/HostNames.h"
#include "ShaderDialect/Frontend/Diagnostics/IRGen.h"
#include "ShaderDialect/Frontend/Diagnostics/Types.h"
#include "ShaderDialect/Support/Limits.h"
#include "Types/Types.h"

namespace shader::frontend {

llvm::raw_ostream &operator<<(llvm::raw_ostream &os, const Val *val) {
  return os << val->str();
}

DeclScope::DeclScope(Context &ctx, Decl *decl)
    : ctx(ctx), saved(ctx.env), unmute(ctx.diags, /*mute=*/false) {
  ctx.env = {.scope = getScope(ctx, decl)};
}

BlockScope::BlockScope(Context &ctx) : ctx(ctx) {
  auto *scope = ctx.ast.create<Scope>();
  scope->parent = ctx.env.scope;
  scope->decl = ctx.env.scope->decl;
  scope->isBlock = true;
  ctx.env.scope = scope;
}

bool DepthGuard::isTooDeep(SourceLoc loc) const {
  // The parser admits one expression of the full depth, inside statements.
  if (ctx.depth <= limits::nesting + (limits::nesting / 2))
    return false;
  DiagnosticEngine::MuteScope unmute(ctx.diags, /*mute=*/false);
  ctx.report(loc, diag::dependsTooDeeply, limits::nesting);
  return true;
}

void ContextDeleter::operator()(Context *ctx) const { delete ctx; }

ContextPtr createContext(ASTContext &ast, DiagnosticEngine &diagnostics,
                         ModuleDecl *core, BodyParser parseBody,
                         bool shortCircuits, Observer *observer) {
  return ContextPtr(new Context{.ast = ast,
                                .diags = diagnostics,
                                .core = core,
                                .parseBody = std::move(parseBody),
                                .shortCircuits = shortCircuits,
                                .observer = observer,
                                .caches = ast.create<Caches>()});
}

void checkModules(Context &ctx, ArrayRef<ModuleDecl *> modules) {
  ctx.modules.assign(modules.begin(), modules.end());
  for (ModuleDecl *module : modules)
    indexModule(ctx, module);
  resolvePendingExtensions(ctx);
  for (ModuleDecl *module : modules) {
    DeclScope scope(ctx, module);
    registerDerivatives(ctx, module);
  }
  for (ModuleDecl *module : modules)
    checkRecursively(ctx, module);
  checkObligations(ctx);
}

Type *resolveType(Context &ctx, Expr *expr, ModuleDecl *module) {
  DeclScope scope(ctx, module);
  return checkType(ctx, expr);
}

DeclRef resolveGenericArgs(Context &ctx, FunctionDecl *function,
                           ArrayRef<Expr *> written, ModuleDecl *module) {
  return completeGenericArgs(ctx, {function, {}}, written, module,
                             diag::entryPointGeneric);
}

DeclRef completeGenericArgs(Context &ctx, DeclRef function,
                            ArrayRef<Expr *> written, ModuleDecl *module,
                            const DiagnosticKind &complaint) {
  DeclScope scope(ctx, module);
  ExprList terms(written);
  if (!checkTerms(ctx, terms))
    return {};
  std::string reason;
  DeclRef ref = bindExplicitArgs(ctx, function, terms,
                                 /*isComplete=*/true, Explanation(reason));
  if (ref && satisfiesConstraints(ctx, ref, Explanation(reason)))
    return ref;
  ctx.report(function.decl->loc, complaint, function.decl->name, reason);
  return {};
}

SmallVector<DeclRef> resolveFunctions(Context &ctx, Expr *name,
                                      ModuleDecl *module) {
  DeclScope scope(ctx, module);
  auto *overloads = dyn_cast<OverloadsExpr>(checkTerm(ctx, name));
  if (!overloads)
    return {};
  SmallVector<DeclRef> functions;
  for (const Candidate &candidate : overloads->candidates) {
    auto *function = dyn_cast<FuncDecl>(candidate.ref.decl);
    if (!function)
      continue;
    ensureSignature(ctx, function);
    DeclRef ref = candidate.ref;
    if (overloads->genericArgs)
      ref = bindExplicitArgs(ctx, ref, *overloads->genericArgs,
                             /*isComplete=*/false);
    if (ref && !function->definition)
      functions.push_back(ref);
  }
  // A host that names a function of the program does not mean the library's.
  auto isCore = [](DeclRef ref) { return ref.decl->getModule()->isCore; };
  if (!llvm::all_of(functions, isCore))
    llvm::erase_if(functions, isCore);
  return functions;
}

Type *getRowType(Context &ctx, MatrixType *matrix) {
  return getVectorType(ctx, matrix->getElement(), matrix->getColumns());
}

} // namespace shader::frontend
