// Satisfies a requirement that no member matches exactly. The thunk has the
// requirement's signature, and its body is the use that a caller would write.
// If that body checks, the type conforms.

#include "Caches.h"
#include "Conformance/Conformance.h"
#include "Conversions/Conversions.h"
#include "Decls/Decls.h"
#include "Exprs/Exprs.h"
#include "Types/Types.h"

namespace shader::frontend {

namespace {
class ThunkBuilder {
public:
  ThunkBuilder(Context &ctx, AggregateDecl *owner, DeclRef requirement);
  FunctionDecl *build();

private:
  /// The ways in which a thunk may reach a member.
  enum class Form : uint8_t {
    /// With the generic arguments passed on, or inferred.
    Explicit,
    Inferred,
    /// A static requirement's first parameter is the member's `this`.
    FirstIsThis,
  };

  void copyGenerics();
  void copySignature();
  Expr *makeUse(Form form);
  Expr *makeCallee(Form form, ExprList &args);
  bool keepsDirections(InvokeExpr *call) const;
  bool tryBody(Form form);
  void copyDifferentiability(Decl *target);

  Context &ctx;
  SourceLoc loc;
  FunctionDecl *required;
  /// `required`, or for an accessor its subscript or property.
  Decl *named;
  ValList args;
  FunctionDecl *thunk = nullptr;
};
} // namespace

ThunkBuilder::ThunkBuilder(Context &ctx, AggregateDecl *owner,
                           DeclRef requirement)
    : ctx(ctx), loc(owner->loc), required(cast<FunctionDecl>(requirement.decl)),
      named(getNamed(required)), args(requirement.args) {
  if (isa<ConstructorDecl>(required))
    thunk = ctx.create<ConstructorDecl>(loc);
  else
    thunk = ctx.create<FuncDecl>(loc);
  thunk->name =
      named == required
          ? required->name
          : ctx.ast.save((required->name + "_" + named->name.ltrim('_')).str());
  thunk->parent = owner;
  thunk->modifiers.add(Modifier::Synthesized);
  thunk->modifiers.mask |= named->modifiers.mask & maskOf(Modifier::Static);
  thunk->modifiers.mask |= required->modifiers.mask & maskOf(Modifier::NoDiff);
}

void ThunkBuilder::copyGenerics() {
  thunk->genericsState = CheckState::InProgress;
  if (named->generics) {
    thunk->generics = ctx.ast.create<Generics>();
    for (GenericParamDecl *param : named->generics->params) {
      auto *copy = ctx.create<GenericParamDecl>(loc);
      copy->name = param->name;
      copy->parent = thunk;
      copy->isValue = param->isValue;
      copy->isPack = param->isPack;
      thunk->generics->params.push_back(copy);
    }
    for (GenericParamDecl *copy : thunk->generics->params)
      args.push_back(getParamValue(ctx, copy));
    auto apply = [&](auto *val) {
      return val ? substitute(ctx, val, {named, args}) : nullptr;
    };
    for (auto [copy, param] :
         llvm::zip(thunk->generics->params, named->generics->params))
      copy->type = apply(param->type);
    for (ConstraintDecl *constraint : named->generics->constraints) {
      ConstraintDecl *copy =
          makeConformance(ctx, loc, thunk, apply(constraint->subject),
                          apply(constraint->bound));
      copy->constraintKind = constraint->constraintKind;
      copy->isOptional = constraint->isOptional;
      if (!copy->bound || !copy->bound->hasError)
        thunk->generics->constraints.push_back(copy);
      assumeEquality(ctx, copy);
    }
  }
  thunk->genericsState = CheckState::Done;
}

void ThunkBuilder::copySignature() {
  DeclRef ref{required, args};
  for (ParamDecl *param : required->params) {
    ParamDecl *copy =
        addParam(ctx, thunk, param->name, getValueType(ctx, ref.with(param)));
    copy->modifiers.mask = param->modifiers.mask;
    // A member with an `out` parameter must not pass for one without.
    if (param->getDirection() == Direction::In)
      copy->modifiers.add(Modifier::Const);
    copy->signatureState = copy->definitionState = CheckState::Done;
  }
  thunk->resultType = getValueType(ctx, ref);
  if (required->errorType)
    thunk->errorType = substitute(ctx, required->errorType, ref);
  static constexpr const char *thisAttributes[] = {nullptr, nullptr, "mutating",
                                                   "__ref", "constref"};
  if (const char *name =
          thisAttributes[static_cast<size_t>(required->getThisDirection())];
      name && thunk->isInstanceMember())
    addAttribute(ctx, thunk, name);
  thunk->signatureState = thunk->definitionState = CheckState::Done;
}

Expr *ThunkBuilder::makeCallee(Form form, ExprList &callArgs) {
  Expr *base = makeTypeExpr(ctx, loc, getThisType(ctx, thunk));
  if (isa<ConstructorDecl>(thunk))
    return base;
  if (form == Form::FirstIsThis) {
    base = callArgs.front();
    callArgs.erase(callArgs.begin());
  } else if (thunk->isInstanceMember()) {
    base = ctx.create<ThisExpr>(loc);
  }
  if (isa<SubscriptDecl>(named))
    return base;
  Expr *member = makeMember(ctx, base, named->name);
  if (form != Form::Explicit)
    return member;
  auto *application = ctx.create<GenericAppExpr>(loc);
  application->base = member;
  for (GenericParamDecl *param : thunk->generics->params)
    application->args.push_back(referTo(ctx, loc, {{.ref = {param, {}}}}));
  return application;
}

Expr *ThunkBuilder::makeUse(Form form) {
  ExprList callArgs;
  for (ParamDecl *param : thunk->params)
    callArgs.push_back(retypeByEqualities(ctx, makeVarRef(ctx, loc, param)));
  Expr *callee = makeCallee(form, callArgs);
  auto *accessor = dyn_cast<AccessorDecl>(required);
  if (!accessor)
    return makeCall(ctx, callee, callArgs);
  Expr *newValue = accessor->accessorKind == AccessorKind::Set
                       ? callArgs.pop_back_val()
                       : nullptr;
  if (isa<SubscriptDecl>(named)) {
    auto *index = ctx.create<IndexExpr>(loc);
    index->base = callee;
    index->args = callArgs;
    callee = index;
  }
  return newValue ? makeAssign(ctx, callee, newValue) : callee;
}

/// Whether the callee writes each parameter that the requirement says it does,
/// and reads none that is only `out`.
bool ThunkBuilder::keepsDirections(InvokeExpr *call) const {
  auto count = [](auto &&directions) {
    return std::pair(llvm::count_if(directions,
                                    [](Direction direction) {
                                      return direction != Direction::In &&
                                             direction != Direction::ConstRef;
                                    }),
                     llvm::count(directions, Direction::Out));
  };
  auto [written, unread] = count(llvm::map_range(
      cast<FuncType>(call->callee->type)->getParams(), getDirection));
  auto [mustWrite, mustNotRead] = count(llvm::map_range(
      thunk->params, [](ParamDecl *param) { return param->getDirection(); }));
  return written == mustWrite && unread >= mustNotRead;
}

/// The call that computes `expr`, but for conversions; else null.
static InvokeExpr *findCall(Expr *expr) {
  while (isa<ConvertExpr, TryExpr, LetExpr>(expr)) {
    if (auto *let = dyn_cast<LetExpr>(expr))
      expr = let->body;
    else
      expr = isa<TryExpr>(expr) ? cast<TryExpr>(expr)->operand
                                : cast<ConvertExpr>(expr)->operand;
  }
  return dyn_cast<InvokeExpr>(expr);
}

void ThunkBuilder::copyDifferentiability(Decl *target) {
  Differentiability level = getDifferentiability(ctx, required);
  if (level == Differentiability::None &&
      !required->findAttribute("MaybeDifferentiable"))
    return;
  if (auto *function = dyn_cast_if_present<FunctionDecl>(target))
    level = getDifferentiability(ctx, function);
  static constexpr const char *names[] = {
      "TreatAsDifferentiable", "ForwardDifferentiable", "Differentiable"};
  addAttribute(ctx, thunk, names[static_cast<size_t>(level)]);
  if (required->findAttribute("NoDiffThis"))
    addAttribute(ctx, thunk, "NoDiffThis");
}

bool ThunkBuilder::tryBody(Form form) {
  DeclScope scope(ctx, thunk);
  FunctionState state{.decl = thunk};
  ctx.env.function = &state;
  ctx.env.satisfiedRequirement = named;
  DiagnosticEngine::MuteScope mute(ctx.diags);
  Expr *use = makeUse(form);
  if (thunk->errorType && isa<CallExpr>(use)) {
    auto *attempt = ctx.create<TryExpr>(loc);
    attempt->operand = use;
    use = attempt;
  }
  use = checkExpr(ctx, use);
  InvokeExpr *call = findCall(use);
  bool returnsValue = !isVoid(thunk->resultType);
  if (returnsValue)
    use = convert(ctx, use, thunk->resultType);
  bool dropsResult =
      !returnsValue && isa<FuncDecl>(required) && !isVoid(use->type);
  if (mute.hadError() || isError(use) || dropsResult ||
      (call && form != Form::FirstIsThis && !keepsDirections(call)))
    return false;
  thunk->body = makeBlock(ctx, loc,
                          returnsValue ? makeReturn(ctx, loc, use)
                                       : makeExprStmt(ctx, use));
  auto *callee = call ? dyn_cast<DeclRefExpr>(call->callee) : nullptr;
  if (callee)
    ctx.caches->witnesses.thunkTargets[thunk] = callee->ref.decl;
  copyDifferentiability(callee ? callee->ref.decl : nullptr);
  return true;
}

FunctionDecl *ThunkBuilder::build() {
  auto *accessor = dyn_cast<AccessorDecl>(required);
  if (accessor && accessor->accessorKind == AccessorKind::Ref)
    return nullptr;
  copyGenerics();
  copySignature();
  bool isMethod = isa<FuncDecl>(required);
  bool mayTakeThis = isMethod && required->has(Modifier::Static) &&
                     !thunk->params.empty() &&
                     thunk->params.front()->type == getThisType(ctx, thunk);
  if ((isMethod && thunk->isGeneric() && tryBody(Form::Explicit)) ||
      tryBody(Form::Inferred) || (mayTakeThis && tryBody(Form::FirstIsThis)))
    return thunk;
  return nullptr;
}

FunctionDecl *makeThunk(Context &ctx, AggregateDecl *owner,
                        DeclRef requirement) {
  return ThunkBuilder(ctx, owner, requirement).build();
}

} // namespace shader::frontend
