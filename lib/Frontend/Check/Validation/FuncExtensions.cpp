// Ties a `__func_extension` to the function that it is a derivative of.
//
// An extension may be for some instances of a generic function only, and know
// more of their types than the function does: `cube<T : IArithmetic>` carries
// no derivative, but `cube<float>` does. Such an extension gets a wrapper: a
// function with the extension's generic parameters, which calls those instances
// and has the extension as its custom derivative. Differentiated code calls the
// wrapper instead.

#include "Calls/Calls.h"
#include "Lookup/Lookup.h"
#include "Synthesis/Synthesis.h"
#include "Types/Inference.h"
#include "Validation/Validation.h"

#include "ShaderDialect/Frontend/Diagnostics/Attributes.h"

namespace shader::frontend {

/// The arguments with which `wrapper` stands for `instance`, if it can.
static DeclRef matchWrapper(Context &ctx, FunctionDecl *wrapper,
                            DeclRef instance) {
  Inference inference(ctx, {wrapper->parent, {}});
  for (auto [pattern, actual] : llvm::zip(wrapper->wrapped.args, instance.args))
    inference.match(pattern, actual);
  DeclRef solved = inference.solve();
  return solved && substitute(ctx, wrapper->wrapped, solved) == instance
             ? solved.with(wrapper)
             : DeclRef();
}

DeclRef findExtended(Context &ctx, DeclRef function) {
  DeclRef best;
  for (FunctionDecl *wrapper : cast<FunctionDecl>(function.decl)->wrappers)
    if (DeclRef ref = matchWrapper(ctx, wrapper, function))
      if (!best ||
          matchWrapper(ctx, cast<FunctionDecl>(best.decl), wrapper->wrapped))
        best = ref;
  return best ? best : function;
}

/// The accessor that `Type::property::get` names, or none.
static DeclRef findAccessor(Context &ctx, Expr *term,
                            const Candidate &storage) {
  auto *decl = dyn_cast<StorageDecl>(storage.ref.decl);
  if (!decl)
    return {};
  ensureSignature(ctx, decl);
  for (AccessorDecl *accessor : decl->accessors)
    if (accessor->name == cast<MemberExpr>(term)->name)
      return storage.ref.with(accessor);
  return {};
}

/// The functions that `term` may name, with all their generic arguments.
static std::optional<SmallVector<DeclRef>>
findPrimals(Context &ctx, FuncDecl *extension, Expr *term) {
  SmallVector<DeclRef> primals;
  auto *member = dyn_cast<MemberExpr>(term);
  auto *storage = member ? dyn_cast<MemberExpr>(member->base) : nullptr;
  if (storage && llvm::is_contained({"get", "set"}, member->name)) {
    storage->base = checkTerm(ctx, storage->base);
    if (auto *type = dyn_cast<TypeExpr>(storage->base))
      for (const Candidate &candidate :
           lookupMember(ctx, type->value, storage->name))
        if (DeclRef accessor = findAccessor(ctx, term, candidate)) {
          ctx.observe(&Observer::resolved, storage->loc, candidate.ref);
          primals.push_back(accessor);
        }
    if (!primals.empty())
      return primals;
  }

  Expr *checked = checkTerm(ctx, term);
  if (isError(checked))
    return std::nullopt;
  auto *overloads = dyn_cast<OverloadsExpr>(checked);
  for (const Candidate &candidate :
       overloads ? overloads->candidates : Candidates()) {
    DeclRef ref = candidate.ref;
    if (!isa<FunctionDecl>(ref.decl))
      continue;
    // Without arguments, a generic function takes the extension's parameters.
    ExprList args = overloads->genericArgs.value_or(ExprList());
    if (!overloads->genericArgs && ref.decl->isGeneric() &&
        extension->isGeneric())
      for (GenericParamDecl *param : extension->generics->params)
        args.push_back(checkTerm(ctx, makeName(ctx, term->loc, param->name)));
    if (ref.decl->isGeneric() || !args.empty())
      ref = bindExplicitArgs(ctx, ref, args, /*isComplete=*/true);
    if (ref)
      primals.push_back(ref);
  }
  return primals;
}

/// The type of `primal`, with `this` first. Whether that carries a derivative
/// depends on the instance, and not on the declaration alone.
static FuncType *getInstanceSignature(Context &ctx, DeclRef primal) {
  auto *function = cast<FunctionDecl>(primal.decl);
  auto *type = cast<FuncType>(
      substitute(ctx, getUnboundSignature(ctx, function), primal));
  if (!function->isInstanceMember() ||
      function->findInheritedAttribute("NoDiffThis"))
    return type;
  ValList params(type->getParams());
  params.front() =
      getModifiedType(ctx, stripModifiers(params.front()),
                      getDirectionMask(function->getThisDirection()));
  return getFuncType(ctx, type->getResult(), params);
}

static FuncDecl *createWrapper(Context &ctx, FuncDecl *extension,
                               DeclRef primal) {
  auto *function = cast<FunctionDecl>(primal.decl);
  SourceLoc loc = extension->loc;
  FuncType *signature = getInstanceSignature(ctx, primal);
  auto *wrapper = createMember<FuncDecl>(ctx, function->name, function);
  wrapper->loc = loc;
  wrapper->parent = extension;
  wrapper->wrapped = primal;
  wrapper->resultExpr = makeTypeExpr(ctx, loc, signature->getResult());

  auto *callee = ctx.create<DeclRefExpr>(loc, getFuncType(ctx, primal));
  callee->ref = primal;
  Type *result = stripModifiers(signature->getResult());
  auto *call = ctx.create<InvokeExpr>(loc, result);
  call->callee = callee;
  for (Val *type : signature->getParams()) {
    StringRef name = ctx.ast.save("_" + std::to_string(wrapper->params.size()));
    Expr *argument =
        makeVarRef(ctx, loc, addParam(ctx, wrapper, name, cast<Type>(type)));
    if (function->isInstanceMember() && !call->self)
      call->self = argument;
    else
      call->args.push_back(argument);
  }

  Expr *value = call;
  if (getDifferentiability(ctx, function) == Differentiability::Backward) {
    addAttribute(ctx, wrapper, "Differentiable");
  } else {
    auto *detached = ctx.create<NoDiffExpr>(loc, result);
    detached->operand = std::exchange(value, detached);
  }
  wrapper->body = makeBlock(ctx, loc,
                            {isVoid(result) ? makeExprStmt(ctx, value)
                                            : makeReturn(ctx, loc, value)});
  ensureSignature(ctx, wrapper);
  return wrapper;
}

/// Whether the two are one signature under the `where` clauses in scope.
static bool fits(Context &ctx, FuncType *actual, FuncType *expected) {
  return isSameSignature(cast<FuncType>(applyEqualities(ctx, actual)),
                         cast<FuncType>(applyEqualities(ctx, expected)));
}

/// The type that `extension` must have, if it returns the right context.
static FuncType *getExpectedType(Context &ctx, FuncDecl *extension,
                                 FuncDecl *wrapper) {
  DerivativeMode mode = extension->extension->mode;
  if (mode != DerivativeMode::Apply)
    return getDeclaredSignature(ctx, {getIdentityRef(ctx, wrapper)}, mode);
  // A function without a result may give its context alone.
  Type *result = stripModifiers(extension->resultType);
  if (!isVoid(wrapper->resultType) || isa<TupleType>(result))
    result = getBuiltinType(ctx, Builtin::Tuple,
                            {getPack(ctx, {stripModifiers(wrapper->resultType),
                                           getContextIn(result)})});
  return getFuncType(ctx, result,
                     getFuncType(ctx, wrapper->wrapped)->getParams());
}

/// A handwritten `__apply` of a method has that method's `this`.
static void makeMethod(Context &ctx, FuncDecl *extension, FuncDecl *wrapper) {
  auto *owner = ctx.create<ExtensionDecl>(extension->loc);
  owner->parent = std::exchange(extension->parent, owner);
  owner->selfType = stripModifiers(wrapper->params.front()->type);
  owner->genericsState = owner->signatureState = owner->definitionState =
      CheckState::Done;
  getScope(ctx, extension)->parent = getScope(ctx, owner);
  if (wrapper->params.front()->getDirection() == Direction::InOut)
    addAttribute(ctx, extension, "mutating");
}

static bool findPropagatePass(Context &ctx, FuncDecl *extension,
                              FuncDecl *wrapper) {
  Type *context = getContextIn(stripModifiers(extension->resultType));
  FuncType *expected = getPropagateType(ctx, getUnboundSignature(ctx, wrapper));
  for (const Candidate &candidate : lookupMember(ctx, context, "()"))
    if (isa<FuncDecl>(candidate.ref.decl) &&
        candidate.ref.decl->isInstanceMember() &&
        !candidate.ref.decl->isGeneric() &&
        fits(ctx, getFuncType(ctx, candidate.ref), expected)) {
      extension->propagatePass = candidate.ref;
      return true;
    }
  ctx.report(extension->loc, diag::noMatchingPropagation, context,
             wrapper->name, expected);
  return false;
}

/// Gives `wrapper` the derivative of `other` in the other mode, if that covers
/// all its instances.
static void inherit(Context &ctx, FunctionDecl *wrapper, FunctionDecl *other) {
  DeclScope scope(ctx, wrapper);
  DeclRef ref = matchWrapper(ctx, other, wrapper->wrapped);
  for (auto slot :
       {&FunctionDecl::forwardDerivative, &FunctionDecl::backwardDerivative})
    if (ref && other->*slot && !(wrapper->*slot))
      wrapper->*slot = substitute(ctx, other->*slot, ref);
}

static void attachToInstances(Context &ctx, FuncDecl *extension,
                              FuncDecl *wrapper) {
  auto *primal = cast<FunctionDecl>(wrapper->wrapped.decl);
  DerivativeMode mode = extension->extension->mode;
  DeclRef rule = getIdentityRef(ctx, extension);
  if (primal->isRequirement() ||
      (wrapper->wrapped.args.empty() && rule.args.empty()))
    return attachDerivative(ctx, extension->loc,
                            primal->definition ? primal->definition : primal,
                            mode, rule);

  attachDerivative(ctx, extension->loc, wrapper, mode, rule);
  for (FunctionDecl *other : primal->wrappers) {
    // For the very same instances, this reports a second rule of one mode.
    if (DeclRef same = matchWrapper(ctx, wrapper, other->wrapped);
        same && matchWrapper(ctx, other, wrapper->wrapped))
      attachDerivative(ctx, extension->loc, other, mode, same.with(extension));
    inherit(ctx, other, wrapper);
    inherit(ctx, wrapper, other);
  }
  primal->wrappers.push_back(wrapper);
}

void registerFuncExtension(Context &ctx, FuncDecl *extension) {
  if (extension->isMember())
    return ctx.report(extension->loc, diag::misplacedFuncExtension);
  ensureSignature(ctx, extension);
  DeclScope scope(ctx, extension);
  DerivativeMode mode = extension->extension->mode;
  std::optional<SmallVector<DeclRef>> primals =
      findPrimals(ctx, extension, extension->extension->operand);
  if (!primals)
    return;
  if (primals->empty() || mode == DerivativeMode::ValueAndBackward)
    return ctx.report(extension->extension->loc, diag::invalidFuncExtension);

  // The name is only for messages and for the output, and stays out of lookup.
  std::ignore = cast<ContainerDecl>(extension->parent)->lookup("");
  StringRef name = primals->front().decl->name;
  static constexpr StringRef suffixes[] = {"_fwd", "_bwd", "", "_apply"};
  extension->name =
      ctx.ast.save((name + suffixes[llvm::to_underlying(mode)]).str());

  FuncType *actual = getFuncType(ctx, {extension, {}});
  FuncType *expected = nullptr;
  for (DeclRef primal : *primals) {
    FuncDecl *wrapper = createWrapper(ctx, extension, primal);
    expected = getExpectedType(ctx, extension, wrapper);
    if (!fits(ctx, actual, expected))
      continue;
    if (mode == DerivativeMode::Apply) {
      if (!checkApplicable(ctx, extension->loc, wrapper) ||
          !findPropagatePass(ctx, extension, wrapper))
        return;
      if (primal.decl->isInstanceMember())
        makeMethod(ctx, extension, wrapper);
    }
    return attachToInstances(ctx, extension, wrapper);
  }
  if (actual->hasError || expected->hasError)
    return;
  ctx.report(extension->loc, diag::noMatchingDerivative, "__func_extension",
             mode == DerivativeMode::Forward ? "forward derivative"
                                             : "backward derivative",
             name);
  ctx.report(primals->back().decl->loc, diag::expectedSignature, name,
             expected);
}

} // namespace shader::frontend
