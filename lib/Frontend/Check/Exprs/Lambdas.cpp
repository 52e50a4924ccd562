// Checks a lambda into a struct that holds a copy of each captured variable and
// conforms to IFunc.

#include "Caches.h"
#include "Calls/Calls.h"
#include "Conversions/Conversions.h"
#include "Decls/Decls.h"
#include "Exprs/Exprs.h"
#include "Lookup/Lookup.h"
#include "ShaderDialect/Frontend/Diagnostics/Expressions.h"
#include "Stmts/Stmts.h"
#include "Types/Types.h"
#include "Validation/Validation.h"

namespace shader::frontend {

static constexpr llvm::StringLiteral closurePrefix = "__lambda";

static void markSynthesized(Decl *decl) {
  decl->modifiers.add(Modifier::Synthesized);
  decl->genericsState = decl->signatureState = decl->definitionState =
      CheckState::Done;
}

/// `variable`, or `this` for null, as the function of `state` sees it.
static Expr *reach(Context &ctx, FunctionState *state, SourceLoc loc,
                   VarDeclBase *variable) {
  if (!state)
    return nullptr;
  if (variable && isOwnedBy(variable, state->decl))
    return makeVarRef(ctx, loc, variable);
  if (state->closure)
    return capture(ctx, state, loc, variable);
  return variable ? nullptr : makeThis(ctx, loc, state->decl);
}

Expr *capture(Context &ctx, FunctionState *state, SourceLoc loc,
              VarDeclBase *variable) {
  VarDecl *field = state->captures.lookup(variable).first;
  if (!field) {
    Expr *value = reach(ctx, state->outer, loc, variable);
    if (!value)
      return nullptr;
    if (isa<OpenedType>(value->type))
      value = convert(ctx, value, eraseOpening(value->type));
    if (value->type->hasOpenedType)
      return ctx.fail(loc, diag::cannotCapture, value->type);
    field = ctx.create<VarDecl>(loc);
    field->name = variable ? variable->name : "self";
    field->type = value->type;
    markSynthesized(field);
    state->closure->addMember(field);
    state->captures[variable] = {field, value};
  }
  return makeField(ctx, makeThis(ctx, loc, state->decl), field);
}

static StructDecl *declareClosure(Context &ctx, SourceLoc loc) {
  auto *closure = ctx.create<StructDecl>(loc);
  closure->name = ctx.ast.save(
      (closurePrefix + llvm::Twine(ctx.caches->lambdaCount++)).str());
  closure->parent = ctx.env.scope->decl;
  closure->selfType =
      ctx.ast.get<DeclType>(closure, getIdentityRef(ctx, closure).args);
  markSynthesized(closure);
  ctx.caches->withConstructors.insert(closure);
  return closure;
}

static void checkLambdaBody(Context &ctx, FunctionState &state,
                            LambdaExpr *lambda) {
  FunctionDecl *function = state.decl;
  ctx.caches->localScopes[function] = ctx.env.scope;
  llvm::SaveAndRestore inside(
      ctx.env,
      Environment{.scope = getScope(ctx, function), .function = &state});
  for (ParamDecl *param : lambda->params) {
    param->parent = function;
    checkVariableType(ctx, param);
    param->signatureState = CheckState::Done;
    function->params.push_back(param);
    ctx.observe(&Observer::declared, param);
    validateVariable(ctx, param);
    trackExistential(ctx, param);
  }
  validateRedeclaration(ctx, function);
  auto *block = dyn_cast<BlockStmt>(lambda->body);
  function->body = block ? block : makeBlock(ctx, lambda->loc, lambda->body);
  checkStmt(ctx, function->body);
  if (!function->resultType)
    function->resultType = getBuiltinType(ctx, Builtin::Void);
}

static void addFuncConformance(Context &ctx, StructDecl *closure,
                               FuncType *type) {
  if (llvm::any_of(type->getParams(), [](Val *param) {
        return getDirection(param) != Direction::In;
      }))
    return;
  Type *interface =
      getBuiltinType(ctx, Builtin::IFunc,
                     {type->getResult(), getPack(ctx, type->getParams())});
  auto *base = ctx.create<ConstraintDecl>(closure->loc);
  base->boundExpr = makeTypeExpr(ctx, closure->loc, interface);
  closure->bases = {base};
  closure->signatureState = CheckState::Unchecked;
  ensureSignature(ctx, closure);
}

Expr *checkLambda(Context &ctx, LambdaExpr *lambda) {
  StructDecl *closure = declareClosure(ctx, lambda->loc);
  auto *function = ctx.create<FuncDecl>(lambda->loc);
  function->name = "()";
  markSynthesized(function);
  closure->addMember(function);
  FunctionState state{
      .decl = function, .closure = closure, .outer = ctx.env.function};
  state.hasBranched = state.outer && state.outer->hasBranched;
  checkLambdaBody(ctx, state, lambda);

  FuncType *type = getFuncType(ctx, {function, {}});
  if (type->hasError)
    return ctx.getErrorExpr(lambda->loc);
  if (type->hasOpenedType)
    return ctx.fail(lambda->loc, diag::cannotCapture, type->getResult());
  addFuncConformance(ctx, closure, type);
  ExprList values;
  for (auto &[variable, captured] : state.captures)
    values.push_back(captured.second);
  return makeConstruct(ctx, lambda->loc, closure->selfType, values);
}

FuncDecl *getLambdaFunction(Type *type) {
  StructDecl *closure = getStructDecl(type);
  if (!closure || !closure->has(Modifier::Synthesized) ||
      !closure->name.starts_with(closurePrefix))
    return nullptr;
  return cast<FuncDecl>(closure->members.front());
}

/// A static method that makes an empty closure and calls it.
static FuncDecl *getTrampoline(Context &ctx, StructDecl *closure,
                               FuncDecl *function) {
  static constexpr llvm::StringLiteral name = "call";
  if (ArrayRef<Decl *> existing = closure->lookup(name); !existing.empty())
    return cast<FuncDecl>(existing.front());
  SourceLoc loc = closure->loc;
  auto *trampoline = ctx.create<FuncDecl>(loc);
  trampoline->name = name;
  trampoline->modifiers.add(Modifier::Static);
  trampoline->modifiers.add(Modifier::Synthesized);
  trampoline->resultType = function->resultType;
  closure->addMember(trampoline);
  ExprList args;
  for (ParamDecl *param : function->params) {
    ParamDecl *copy = addParam(ctx, trampoline, param->name, param->type);
    copy->modifiers.mask = param->modifiers.mask;
    args.push_back(makeVarRef(ctx, loc, copy));
  }
  Expr *call =
      makeCall(ctx, makeConstruct(ctx, loc, closure->selfType, {}), args);
  trampoline->body = makeBlock(ctx, loc, makeReturn(ctx, loc, call));
  return trampoline;
}

Expr *tryLambdaToFunction(Context &ctx, Expr *lambda) {
  FuncDecl *function = getLambdaFunction(lambda->type);
  StructDecl *closure = getStructDecl(lambda->type);
  if (!function || !getFields(ctx, closure).empty())
    return nullptr;
  return makeCallee(
      ctx, lambda->loc,
      {.ref = {getTrampoline(ctx, closure, function), lambda->type->operands}},
      {});
}

} // namespace shader::frontend
