// Turns the results of a lookup into a term.

#include "ShaderDialect/Frontend/Diagnostics/Names.h"
#include "Decls/Decls.h"
#include "Exprs/Exprs.h"
#include "Fold/Fold.h"
#include "Hooks.h"
#include "Lookup/Lookup.h"
#include "Types/Types.h"

namespace shader::frontend {

void noteUse(Context &ctx, SourceLoc loc, Decl *decl) {
  if (!decl->modifiers.attributes.empty())
    checkUse(ctx, loc, decl);
}

Expr *getThis(Context &ctx, SourceLoc loc) {
  FunctionState *state = ctx.env.function;
  if (state && state->closure)
    return capture(ctx, state, loc, nullptr);
  if (state)
    return makeThis(ctx, loc, state->decl);
  // A field's initializer may read the fields that a constructor has set.
  auto *field = dyn_cast<VarDecl>(ctx.env.scope->decl);
  if (field && field->isInstanceMember() &&
      field->definitionState == CheckState::InProgress)
    return ctx.create<ThisExpr>(loc, getThisType(ctx, field));
  return nullptr;
}

Expr *makeThis(Context &ctx, SourceLoc loc, FunctionDecl *function) {
  bool isConstructor = isa<ConstructorDecl>(function) && function->isMember();
  if (!isConstructor && !function->isInstanceMember())
    return nullptr;
  auto *self = ctx.create<ThisExpr>(loc, getThisType(ctx, function));
  Direction direction = function->getThisDirection();
  self->isLValue = isConstructor || direction == Direction::InOut ||
                   direction == Direction::Ref;
  return self;
}

bool isOwnedBy(VarDeclBase *variable, FunctionDecl *function) {
  return variable->parent == function ||
         (isa<AccessorDecl>(function) && variable->parent == function->parent);
}

/// A local or a parameter, which may belong to another function.
static Expr *referToAutomatic(Context &ctx, SourceLoc loc,
                              VarDeclBase *variable) {
  Expr *direct = makeVarRef(ctx, loc, variable);
  FunctionState *state = ctx.env.function;
  if (state && isOwnedBy(variable, state->decl))
    return direct;
  // A symbolic value does not wrap as its type does, so a copy is more exact.
  IntVal *value = tryFoldCheaply(ctx, direct);
  if (state && state->closure && !getConstant(value))
    if (Expr *captured = capture(ctx, state, loc, variable))
      return captured;
  if (value)
    return makeIntValue(ctx, loc, direct->type, value);
  return ctx.fail(loc, diag::variableOutOfReach, variable->name);
}

static Expr *referToVariable(Context &ctx, SourceLoc loc,
                             const Candidate &candidate) {
  auto *variable = cast<VarDeclBase>(candidate.ref.decl);
  if (isAutomatic(variable))
    return referToAutomatic(ctx, loc, variable);
  if (variable->isInstanceMember()) {
    // An instance variable anywhere else has been reported.
    if (!isa<StructDecl>(variable->parent))
      return ctx.getErrorExpr(loc);
    if (!candidate.self)
      return ctx.fail(loc, diag::memberNeedsObject, variable->name);
    Expr *field = makeField(ctx, candidate.self, cast<VarDecl>(variable));
    field->loc = loc;
    field->isLValue &= !isConstant(variable) || opensFields(ctx);
    return field;
  }
  DeclRef ref = isa<FunctionDecl>(variable->parent)
                    ? getIdentityRef(ctx, variable)
                    : candidate.ref;
  auto *expr = ctx.create<DeclRefExpr>(loc, getValueType(ctx, ref));
  expr->ref = ref;
  expr->isLValue = isMutable(variable);
  return evaluateAfter(ctx, candidate.self, expr);
}

static Expr *referToEnumCase(Context &ctx, SourceLoc loc, DeclRef ref) {
  auto *enumCase = cast<EnumCaseDecl>(ref.decl);
  ensureSignature(ctx, enumCase);
  if (!enumCase->value)
    return ctx.fail(loc, diag::usedInOwnDefinition, enumCase->name);
  return makeIntValue(ctx, loc,
                      getDeclaredType(ctx, ref.with(enumCase->parent)),
                      substitute(ctx, enumCase->value, ref));
}

static Expr *referToGenericParam(Context &ctx, SourceLoc loc,
                                 GenericParamDecl *param) {
  Val *value = getParamValue(ctx, param);
  ensureGenerics(ctx, param->parent);
  if (!param->type)
    return ctx.fail(loc, diag::usedInOwnDefinition, param->name);
  return makeIntValue(ctx, loc,
                      param->isPack
                          ? cast<Type>(getExpansion(ctx, param->type, value))
                          : param->type,
                      value);
}

static Expr *referToOne(Context &ctx, SourceLoc loc,
                        const Candidate &candidate) {
  Decl *decl = candidate.ref.decl;
  noteUse(ctx, loc, decl);
  ctx.observe(&Observer::resolved, loc, candidate.ref);
  if (declaresType(decl)) {
    Type *type = getDeclaredType(ctx, candidate.ref);
    if (type->hasOpenedType && mentions(type, [](Val *part) {
          return isa<OpenedType>(part) && !part->decl;
        }))
      return ctx.fail(loc, diag::typeOfChangingValue, decl->name);
    return makeTypeExpr(ctx, loc,
                        ctx.env.function ? applyEqualities(ctx, type) : type);
  }
  if (isa<VarDeclBase>(decl))
    return referToVariable(ctx, loc, candidate);
  if (isa<EnumCaseDecl>(decl))
    return referToEnumCase(ctx, loc, candidate.ref);
  if (auto *param = dyn_cast<GenericParamDecl>(decl))
    return referToGenericParam(ctx, loc, param);
  if (isa<PropertyDecl>(decl))
    return makeStorage(ctx, loc, candidate.ref, candidate.self, {});
  return ctx.fail(loc, diag::undefinedName, decl->name);
}

/// Whether two declarations of a name, equally near, may differ in meaning.
static bool areRivals(Context &ctx, const Candidate &lhs,
                      const Candidate &rhs) {
  Decl *left = lhs.ref.decl, *right = rhs.ref.decl;
  // Two in one place are a redeclaration, which is reported there.
  if (left->parent == right->parent || left->has(Modifier::Extern) ||
      right->has(Modifier::Extern) || isa<NamespaceDecl>(left))
    return false;
  auto isSupplied = [](Decl *decl) {
    return decl->has(Modifier::Synthesized) || decl->getModule()->isCore;
  };
  if (left->isMember() && (isSupplied(left) || isSupplied(right) ||
                           hasNarrowerParent(ctx, left, right) ||
                           hasNarrowerParent(ctx, right, left)))
    return false;
  return !declaresType(left) || !declaresType(right) || left->isGeneric() ||
         right->isGeneric() ||
         getDeclaredType(ctx, lhs.ref) != getDeclaredType(ctx, rhs.ref);
}

/// Whether the use of `decl` has yet to choose among it and its like.
static bool isOverloadable(Decl *decl) {
  return isa<FunctionDecl, NamespaceDecl>(decl) ||
         (declaresType(decl) && decl->isGeneric());
}

Expr *referTo(Context &ctx, SourceLoc loc, Candidates candidates) {
  ctx.observe(&Observer::lookedUp, loc, candidates);
  if (!keepVisible(ctx, candidates, loc))
    return ctx.getErrorExpr(loc);
  // A forward declaration yields to the definition.
  auto getKey = [](const Candidate &candidate) {
    auto *structDecl = dyn_cast<StructDecl>(candidate.ref.decl);
    return std::pair(candidate.distance, structDecl && !structDecl->hasBody &&
                                             !structDecl->aliasExpr);
  };
  Candidate nearest = *llvm::min_element(
      candidates, [&](const Candidate &lhs, const Candidate &rhs) {
        return getKey(lhs) < getKey(rhs);
      });
  for (const Candidate &other : candidates)
    if (other.distance == nearest.distance && !isOverloadable(other.ref.decl) &&
        isa<ExtensionDecl>(other.ref.decl->parent) &&
        hasNarrowerParent(ctx, other.ref.decl, nearest.ref.decl))
      nearest = other;
  Decl *decl = nearest.ref.decl;
  if (isOverloadable(decl)) {
    auto *overloads = ctx.create<OverloadsExpr>(loc, nullptr);
    overloads->name = decl->name;
    llvm::copy_if(candidates, std::back_inserter(overloads->candidates),
                  [&](const Candidate &other) {
                    return other.ref.decl->kind == decl->kind ||
                           (declaresType(decl) &&
                            declaresType(other.ref.decl) &&
                            other.ref.decl->isGeneric());
                  });
    return overloads;
  }
  for (const Candidate &other : candidates) {
    if (other.distance != nearest.distance || !areRivals(ctx, nearest, other))
      continue;
    ctx.report(loc, diag::ambiguousName, decl->name);
    for (Decl *rival : {decl, other.ref.decl})
      ctx.report(rival->loc, diag::nameDeclaredHere, decl->name);
    return ctx.getErrorExpr(loc);
  }
  return referToOne(ctx, loc, nearest);
}

static Expr *checkThisType(Context &ctx, SourceLoc loc) {
  AggregateDecl *aggregate = getEnclosingAggregate(ctx);
  if (!aggregate || !aggregate->selfType)
    return ctx.fail(loc, diag::noThisType);
  return makeTypeExpr(ctx, loc, aggregate->selfType);
}

Expr *checkName(Context &ctx, NameExpr *name, bool wantsType) {
  if (name->name == "This")
    return checkThisType(ctx, name->loc);
  Candidates candidates;
  if (name->isGlobal)
    candidates =
        lookupQualified(ctx, getCurrentModule(ctx), name->name, name->loc);
  else if (wantsType)
    candidates = lookupTypeName(ctx, name->name, name->loc);
  if (candidates.empty() && !name->isGlobal)
    candidates = lookupName(ctx, name->name, name->loc);
  if (!candidates.empty())
    return referTo(ctx, name->loc, std::move(candidates));
  if (name->name.starts_with("FeedbackTexture"))
    return ctx.fail(name->loc, diag::unsupportedBuiltin, name->name);
  return reportMissingName(ctx, name);
}

} // namespace shader::frontend
