// Lets a generic use its `where To(From)` clauses. Each one adds a conformance
// of `Tuple<From, To>` to the core library's `__IConversion`, whose witness
// table is synthesized for any pair of types that convert.

#include "Caches.h"
#include "Calls/Calls.h"
#include "Conformance/Conformance.h"
#include "Conversions/Conversions.h"
#include "Decls/Decls.h"
#include "Types/Types.h"

namespace shader::frontend {

static constexpr llvm::StringLiteral requirementName = "__convert";

bool isConvertible(Context &ctx, Type *from, Type *to, bool isImplicit) {
  Expr *value = makePlaceholder(ctx, SourceLoc(), from);
  DiagnosticEngine::MuteScope mute(ctx.diags);
  if (isImplicit)
    return static_cast<bool>(tryConvert(ctx, value, to));
  return !isError(checkConstruction(ctx, {.args = {value}}, to));
}

ConstraintDecl *makeConversionConformance(Context &ctx,
                                          ConstraintDecl *constraint) {
  ValList types{constraint->subject, constraint->bound};
  return makeConformance(ctx, constraint->loc, constraint->parent,
                         getTupleType(ctx, types),
                         getBuiltinType(ctx, Builtin::Conversion, types));
}

/// The innermost generic whose parameters `type` mentions, or the core library.
static Decl *findGenericContext(Context &ctx, Type *type) {
  Decl *innermost = ctx.core;
  mentions(type, [&](Val *part) {
    if (isa<ParamType, ParamInt>(part) &&
        getAllParams(ctx, part->decl->parent).size() >=
            getAllParams(ctx, innermost).size())
      innermost = part->decl->parent;
    return false;
  });
  return innermost;
}

static ConstraintDecl *makeTable(Context &ctx, Type *pair,
                                 DeclType *interface) {
  SourceLoc loc = interface->decl->loc;
  auto *extension = ctx.create<ExtensionDecl>(loc);
  extension->parent = findGenericContext(ctx, pair);
  extension->selfType = pair;
  extension->genericsState = extension->signatureState =
      extension->definitionState = CheckState::Done;
  ConstraintDecl *table = makeConformance(ctx, loc, extension, pair, interface);
  extension->bases = {table};

  auto *function = ctx.create<FuncDecl>(loc);
  function->name = requirementName;
  function->modifiers.add(Modifier::Static);
  function->modifiers.add(Modifier::Synthesized);
  addAttribute(ctx, function, "Differentiable");
  function->resultType = cast<Type>(interface->operands[1]);
  extension->addMember(function);
  ParamDecl *value =
      addParam(ctx, function, "value", cast<Type>(interface->operands[0]));
  Expr *call = makeCall(ctx, makeTypeExpr(ctx, loc, function->resultType),
                        {makeVarRef(ctx, loc, value)});
  function->body = makeBlock(ctx, loc, makeReturn(ctx, loc, call));
  ctx.caches->witnesses
      .members[{table, cast<InterfaceDecl>(interface->decl)->members.front()}] =
      getIdentityRef(ctx, function);
  return table;
}

Witness *findConversionWitness(Context &ctx, Type *pair, DeclType *interface) {
  ConstraintDecl *table = ctx.caches->witnesses.conversionTables.lookup(pair);
  if (!table) {
    DeclScope scope(ctx, findGenericContext(ctx, pair));
    if (!isConvertible(ctx, stripModifiers(interface->operands[0]),
                       stripModifiers(interface->operands[1]),
                       /*isImplicit=*/false))
      return nullptr;
    table = makeTable(ctx, pair, interface);
    ctx.caches->witnesses.conversionTables[pair] = table;
  }
  ValList operands{pair, interface};
  llvm::append_range(operands, getIdentityRef(ctx, table).args);
  return ctx.ast.get<DeclaredWitness>(table, operands);
}

Expr *tryConvertByConstraint(Context &ctx, Expr *value, Type *type,
                             bool isCast) {
  for (Type *side : {value->type, type}) {
    for (ConstraintDecl *constraint : getConstraintsOn(side)) {
      ConstraintKind kind = constraint->constraintKind;
      if ((kind != ConstraintKind::ImplicitConversion &&
           !(isCast && kind == ConstraintKind::Conversion)) ||
          constraint->subject != value->type || constraint->bound != type)
        continue;
      Expr *pair =
          makeTypeExpr(ctx, value->loc, getTupleType(ctx, {value->type, type}));
      return checkCall(ctx, value->loc, makeMember(ctx, pair, requirementName),
                       {value});
    }
  }
  return nullptr;
}

} // namespace shader::frontend
