// Checks call expressions, and builds the call once its callee is chosen.

#include "Calls/Calls.h"

#include "Caches.h"
#include "Conversions/Conversions.h"
#include "Exprs/Exprs.h"
#include "Fold/Fold.h"
#include "Hooks.h"
#include "Lookup/Lookup.h"
#include "ShaderDialect/Frontend/Diagnostics/Calls.h"
#include "ShaderDialect/Frontend/Diagnostics/Expressions.h"
#include "Stmts/Stmts.h"
#include "Types/Inference.h"

namespace shader::frontend {

std::string spellArguments(ArrayRef<Expr *> args) {
  auto spell = [](Expr *arg) {
    return isValue(arg) ? arg->type->str() : describe(arg);
  };
  return "(" + llvm::join(llvm::map_to_vector(args, spell), ", ") + ")";
}

static bool checkOutput(Context &ctx, Expr *arg) {
  if (auto *pack = dyn_cast<ConstructExpr>(arg); pack && isPack(pack->type)) {
    pack->isLValue = true;
    return llvm::all_of(
        pack->args, [&](Expr *element) { return checkOutput(ctx, element); });
  }
  if (auto *conversion = dyn_cast<ConvertExpr>(arg);
      conversion && conversion->conversion == Conversion::Numeric)
    arg = conversion->operand;
  return checkWritable(ctx, arg, "let a call change");
}

/// A `__ref` parameter must see the place itself, not a copy to write back.
static bool checkInMemory(Context &ctx, Expr *arg) {
  auto refuse = [&](const llvm::Twine &what) {
    ctx.report(arg->loc, diag::referenceToCopy, what);
    return false;
  };
  if (auto *swizzle = dyn_cast<SwizzleExpr>(arg);
      swizzle && swizzle->indices.size() > 1)
    return refuse("a swizzle");
  for (Expr *part = arg; part; part = getContainingValue(part)) {
    if (part != arg && isa<PointerType>(part->type))
      break;
    auto *storage = dyn_cast<StorageExpr>(part);
    if (!storage)
      continue;
    auto *decl = cast<StorageDecl>(storage->ref.decl);
    return decl->findAccessor(AccessorKind::Ref) ||
           refuse(isa<SubscriptDecl>(decl)
                      ? "a subscript without 'ref'"
                      : "a bit field, or a property without 'ref'");
  }
  return true;
}

static Expr *makeInvoke(Context &ctx, SourceLoc loc, Expr *callee, Expr *self,
                        Match &match) {
  bool isValid = !match.type->hasError;
  for (auto [arg, param] : llvm::zip(match.args, match.type->getParams()))
    if (Direction direction = getDirection(param);
        arg && direction != Direction::In && direction != Direction::ConstRef)
      isValid &= checkOutput(ctx, arg) &&
                 (direction != Direction::Ref || checkInMemory(ctx, arg));
  if (!isValid)
    return ctx.getErrorExpr(loc);
  auto *call =
      ctx.create<InvokeExpr>(loc, stripModifiers(match.type->getResult()));
  call->callee = callee;
  call->self = self;
  call->args = std::move(match.args);
  return call;
}

static Expr *checkThrow(Context &ctx, const CallSite &site, DeclRef ref,
                        Expr *call) {
  Type *errorType = cast<FunctionDecl>(ref.decl)->errorType;
  if (!errorType || isError(call))
    return call;
  if (!site.isTried)
    return ctx.fail(site.loc, diag::missingTry, site.name);
  auto *attempt = ctx.create<TryExpr>(site.loc, call->type);
  attempt->operand = call;
  attempt->handler =
      findHandler(ctx, site.loc, substitute(ctx, errorType, ref));
  return attempt;
}

Expr *buildCall(Context &ctx, const CallSite &site, Match &match) {
  auto *decl = cast<CallableDecl>(match.candidate.ref.decl);
  Expr *self = match.candidate.self;
  noteUse(ctx, site.loc, decl);
  for (auto [arg, type] : match.conversions)
    warnIfLossy(ctx, arg, type);
  if (site.derivatives.empty()) {
    for (auto [arg, param] : llvm::zip(match.args, decl->params)) {
      if (!arg)
        ensureDefinition(ctx, param);
      else
        validateArgument(ctx, param, arg);
    }
  }
  if (isa<SubscriptDecl>(decl))
    return makeStorage(ctx, site.loc, match.candidate.ref, self, match.args);

  bool hasThis = decl->isInstanceMember();
  if (hasThis && !self && site.derivatives.empty())
    return ctx.fail(site.loc, diag::callNeedsObject, decl->name);
  Direction direction = cast<FunctionDecl>(decl)->getThisDirection();
  if (hasThis && self &&
      (direction == Direction::InOut || direction == Direction::Ref) &&
      !checkWritable(ctx, self,
                     "call the mutating method '" + decl->name + "' on"))
    return ctx.getErrorExpr(site.loc);
  Expr *callee = makeCallee(ctx, site.loc, match.candidate, site.derivatives);
  if (isError(callee))
    return ctx.getErrorExpr(site.loc);
  Expr *call =
      makeInvoke(ctx, site.loc, callee, hasThis ? self : nullptr, match);
  call = checkThrow(ctx, site, match.candidate.ref, call);
  if (Expr *place = cast<FunctionDecl>(decl)->returnsReference
                        ? tryDereference(ctx, call)
                        : nullptr)
    call = place;
  return hasThis ? call : evaluateAfter(ctx, self, call);
}

Expr *tryFunctionValue(Context &ctx, Expr *term, FuncType *wanted) {
  SmallVector<DerivativeMode, 1> derivatives;
  auto *overloads =
      dyn_cast<OverloadsExpr>(unwrapDerivatives(term, derivatives));
  if (!overloads)
    return nullptr;
  auto getType = [&](const Candidate &candidate) {
    return substitute(ctx, getDeclaredSignature(ctx, candidate, derivatives),
                      candidate.ref);
  };
  Candidates matches;
  for (Candidate candidate : overloads->candidates) {
    if (!isa<FuncDecl>(candidate.ref.decl) ||
        candidate.ref.decl->isInstanceMember())
      continue;
    if (overloads->genericArgs)
      candidate.ref = bindExplicitArgs(
          ctx, candidate.ref, *overloads->genericArgs, /*isComplete=*/false);
    if (!candidate.ref)
      continue;
    Inference inference(ctx, candidate.ref);
    if (wanted)
      inference.match(getDeclaredSignature(ctx, candidate, derivatives),
                      wanted);
    candidate.ref = inference.solve();
    if (candidate.ref && (!wanted || getType(candidate) == wanted))
      matches.push_back(candidate);
  }
  // A prototype is not a second function.
  auto isPrototype = [](const Candidate &match) {
    return !cast<FuncDecl>(match.ref.decl)->hasBody();
  };
  if (matches.size() == 2 && getType(matches[0]) == getType(matches[1]))
    matches.erase(matches.begin() + (isPrototype(matches[0]) ? 0 : 1));
  if (matches.empty() || (matches.size() > 1 && !wanted))
    return nullptr;
  return makeCallee(ctx, overloads->loc, matches.front(), derivatives);
}

static Expr *callValue(Context &ctx, CallSite &site, Expr *callee) {
  if (auto *type = dyn_cast<FuncType>(callee->type)) {
    Match match;
    std::string reason;
    if (!matchSignature(ctx, site.args, type, match, Explanation(reason)))
      return ctx.fail(site.loc, diag::cannotCall, type, reason);
    return makeInvoke(ctx, site.loc, callee, nullptr, match);
  }
  site.name = callee->type->str();
  Expr *self = openIfExistential(ctx, callee);
  Candidates operators = lookupMember(ctx, self->type, "()", self);
  if (operators.empty())
    return ctx.fail(site.loc, diag::notCallable, describe(callee));
  return resolveCall(ctx, site, operators);
}

static Expr *callTerm(Context &ctx, CallSite site, Expr *callee) {
  if (isValue(callee))
    return callValue(ctx, site, callee);
  Expr *primal = unwrapDerivatives(callee, site.derivatives);
  auto *overloads = dyn_cast<OverloadsExpr>(primal);
  if (overloads && isa<FunctionDecl>(overloads->candidates.front().ref.decl)) {
    site.name = overloads->name;
    site.genericArgs = overloads->genericArgs;
    return resolveCall(ctx, site, overloads->candidates);
  }
  if (isa<TypeExpr>(callee) ||
      (overloads && declaresType(overloads->candidates.front().ref.decl)))
    return checkConstruction(ctx, site, stripModifiers(toType(ctx, callee)));
  return ctx.fail(site.loc, diag::notCallable, describe(callee));
}

/// Replaces the first pack of known length from `start` on by its elements, and
/// so on for the rest. An expansion without values is only evaluated.
static Expr *spreadAndCall(Context &ctx, CallSite &site, Expr *callee,
                           size_t start) {
  auto *pack =
      std::find_if(site.args.begin() + start, site.args.end(), [](Expr *arg) {
        return isValue(arg) && (isFixedPack(arg->type) ||
                                (isa<ExpandExpr>(arg) && isVoid(arg->type)));
      });
  if (pack == site.args.end())
    return callTerm(ctx, std::move(site), callee);
  size_t position = pack - site.args.begin();
  return makeLet(ctx, *pack, [&](Expr *current) {
    ExprList elements;
    for (auto [index, type] : llvm::enumerate(current->type->operands)) {
      auto *element =
          ctx.create<SwizzleExpr>(current->loc, stripModifiers(type));
      element->base = current;
      element->indices = {static_cast<unsigned>(index)};
      elements.push_back(element);
    }
    site.args.insert(site.args.erase(site.args.begin() + position),
                     elements.begin(), elements.end());
    return spreadAndCall(ctx, site, callee, position + elements.size());
  });
}

static Expr *checkStaticAssert(Context &ctx, SourceLoc loc, ExprList args) {
  auto *message =
      args.size() == 2 ? dyn_cast<StringLiteralExpr>(args[1]) : nullptr;
  if (!message && args.size() != 1)
    return ctx.fail(loc, diag::staticAssertSyntax);
  auto *assertion =
      ctx.create<StaticAssertExpr>(loc, getBuiltinType(ctx, Builtin::Void));
  assertion->condition = checkCondition(ctx, args[0]);
  assertion->message = message ? message->value : "";
  // The specializer can decide one in a function, so it need not wait for calls
  // here.
  bool mayBeSlow = ctx.env.function && !ctx.caches->slowFunctions.empty();
  IntVal *value = mayBeSlow ? tryFoldCheaply(ctx, assertion->condition)
                            : tryFoldInteger(ctx, assertion->condition);
  if (value)
    assertion->condition =
        makeIntValue(ctx, loc, assertion->condition->type, value);
  // Inside a function it only counts if specialization keeps it.
  if (ctx.env.function || isError(assertion->condition))
    return assertion;
  if (!value || value->isDependent)
    return ctx.fail(loc,
                    value ? diag::staticAssertInGeneric : diag::notConstant);
  if (getConstant(value) == 0)
    return ctx.fail(loc, diag::staticAssertFailed, assertion->message);
  return assertion;
}

static Expr *checkCall(Context &ctx, CallSite site, Expr *callee) {
  auto *name = dyn_cast<NameExpr>(callee);
  if (name) {
    if (name->name == "static_assert")
      return checkStaticAssert(ctx, site.loc, site.args);
    if (name->name == "__getAddress" && site.args.size() == 1)
      return checkGetAddress(ctx, site.loc, site.args.front());
    if (name->name == "__packBranch" && site.args.size() == 3)
      return checkPackBranch(ctx, site.loc, site.args);
  }
  callee = checkTerm(ctx, callee);
  auto countInCore = [&] {
    return name ? ctx.core->lookup(name->name).size() : 0;
  };
  size_t loaded = countInCore();
  if (!checkTerms(ctx, site.args) || isError(callee))
    return ctx.getErrorExpr(site.loc);
  // An argument's type may have brought overloads that are `[__loadedWith]` it.
  if (countInCore() != loaded)
    callee = checkTerm(ctx, name);
  for (Expr *&arg : site.args)
    if (Expr *function = tryFunctionValue(ctx, arg, nullptr))
      arg = function;
  return spreadAndCall(ctx, site, callee, 0);
}

Expr *checkCall(Context &ctx, SourceLoc loc, Expr *callee, ExprList args) {
  return checkCall(ctx, {.loc = loc, .args = std::move(args)}, callee);
}

Expr *checkTry(Context &ctx, TryExpr *expr) {
  auto *call = dyn_cast<CallExpr>(expr->operand);
  if (!call)
    return ctx.fail(expr->loc, diag::tryWithoutCall);
  Expr *result =
      checkCall(ctx, {.loc = call->loc, .args = call->args, .isTried = true},
                call->callee);
  Expr *inner = result;
  while (auto *let = dyn_cast<LetExpr>(inner))
    inner = let->body;
  // A thunk tries whatever its requirement allows to throw.
  if (!isa<TryExpr>(inner) && !isError(inner) && !ctx.env.satisfiedRequirement)
    return ctx.fail(expr->loc, diag::tryWithoutThrow);
  return result;
}

} // namespace shader::frontend
