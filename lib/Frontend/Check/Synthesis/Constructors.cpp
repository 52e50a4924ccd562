// The constructor of a struct that declares none, and the statements that every
// declared constructor starts with.
//
// The synthesized constructor takes the fields in order, those of a base struct
// first, leaving out the ones that are less visible than the struct. The last
// parameters are optional for as long as their fields have a default, so it is
// usually the default constructor too.

#include "Calls/Calls.h"
#include "Conversions/Conversions.h"
#include "Synthesis/Synthesis.h"
#include "Types/Types.h"

using namespace shader::frontend;

static bool isDeclaredConstructor(Decl *decl) {
  return isa<ConstructorDecl>(decl) && !decl->has(Modifier::Synthesized);
}

static bool needsNoArguments(Decl *decl) {
  auto *constructor = dyn_cast<ConstructorDecl>(decl);
  return constructor && !constructor->generics &&
         llvm::all_of(constructor->params,
                      [](ParamDecl *param) { return param->init; });
}

static Type *getFieldType(Context &ctx, Type *owner, VarDecl *field) {
  return getValueType(ctx, cast<DeclType>(owner)->getRef().with(field));
}

/// Whether `{}` makes a `type`. A resource has no such value.
static bool hasDefaultValue(Context &ctx, Type *type) {
  while (auto *array = dyn_cast<ArrayType>(type))
    type = array->getElement();
  StructDecl *decl = getStructDecl(type);
  if (!decl || decl->builtin != Builtin::None)
    return true;
  if (decl->getModule()->isCore && decl->findAttribute("__intrinsic_type"))
    return decl->name == "Atomic" || getHandleTarget(type);
  return llvm::any_of(
      lookupMember(ctx, type, ConstructorDecl::declName),
      [](const Candidate &found) { return needsNoArguments(found.ref.decl); });
}

namespace {
class MemberwiseBuilder {
public:
  MemberwiseBuilder(Context &ctx, StructDecl *decl)
      : ctx(ctx), decl(decl), loc(decl->loc),
        constructor(createMember<ConstructorDecl>(
            ctx, ConstructorDecl::declName, decl)) {}

  /// Null if a base struct declares constructors, which this would bypass.
  ConstructorDecl *build();

private:
  Expr *construct(Type *type);
  Expr *getDefault(Type *owner, VarDecl *field, Type *type);
  bool isParameter(VarDecl *field) const;

  Context &ctx;
  StructDecl *decl;
  SourceLoc loc;
  ConstructorDecl *constructor;
  /// Whether the parameters are exactly the struct's own fields.
  bool isDirect = true;
};
} // namespace

bool MemberwiseBuilder::isParameter(VarDecl *field) const {
  // The words that hold bit fields start at zero.
  if (field->has(Modifier::Synthesized) && field->init)
    return false;
  Modifier visibility = getVisibility(field);
  return visibility == Modifier::Public ||
         (visibility == Modifier::Internal &&
          getVisibility(decl) != Modifier::Public);
}

/// The checked default of a field of `owner`, or null.
Expr *MemberwiseBuilder::getDefault(Type *owner, VarDecl *field, Type *type) {
  return field->init || hasDefaultValue(ctx, type)
             ? makeFieldDefault(ctx, loc, owner, field)
             : nullptr;
}

/// Adds the parameters for the fields of `type`, and makes one from them.
Expr *MemberwiseBuilder::construct(Type *type) {
  StructDecl *owner = getStructDecl(type);
  if (llvm::any_of(owner->members, isDeclaredConstructor))
    return nullptr;
  ExprList parts;
  for (VarDecl *field : getFields(ctx, owner)) {
    Type *fieldType = getFieldType(ctx, type, field);
    bool isBase = field == owner->baseField;
    isDirect &= !isBase && isParameter(field);
    if (isBase) {
      parts.push_back(construct(fieldType));
      if (!parts.back())
        return nullptr;
    } else if (isParameter(field)) {
      ParamDecl *param = addParam(ctx, constructor, field->name, fieldType);
      param->init = getDefault(type, field, fieldType);
      parts.push_back(makeVarRef(ctx, loc, param));
    } else if (Expr *value = getDefault(type, field, fieldType)) {
      parts.push_back(value);
    } else {
      return nullptr;
    }
  }
  return makeConstruct(ctx, loc, type, parts);
}

ConstructorDecl *MemberwiseBuilder::build() {
  constructor->parent = decl;
  Expr *value = construct(decl->selfType);
  if (!value)
    return nullptr;
  bool isOptional = true;
  for (ParamDecl *param : llvm::reverse(constructor->params)) {
    isOptional &= param->init != nullptr;
    if (!isOptional)
      param->init = nullptr;
  }

  addAttribute(ctx, constructor, "Differentiable");
  if (isDirect) {
    addAttribute(ctx, constructor, "__intrinsic_op")->arguments = {
        makeName(ctx, loc, "construct")};
    return constructor;
  }
  addAttribute(ctx, constructor, "ForceInline");
  Expr *assignment = makeAssign(ctx, ctx.create<ThisExpr>(loc), value);
  constructor->body = makeBlock(ctx, loc, {makeExprStmt(ctx, assignment)});
  return constructor;
}

void shader::frontend::synthesizeConstructors(Context &ctx, StructDecl *decl) {
  if (!decl->hasBody || decl->findAttribute("__intrinsic_type"))
    return;
  if (ConstructorDecl *constructor = MemberwiseBuilder(ctx, decl).build())
    decl->addMember(constructor);
}

SmallVector<Stmt *>
shader::frontend::synthesizeFieldInitializers(Context &ctx,
                                              ConstructorDecl *constructor) {
  Type *type = getThisType(ctx, constructor);
  StructDecl *decl = getStructDecl(type);
  if (!decl || constructor->has(Modifier::Synthesized))
    return {};

  SourceLoc loc = constructor->loc;
  SmallVector<Stmt *> statements;
  for (VarDecl *field : getFields(ctx, decl)) {
    Type *fieldType = getFieldType(ctx, type, field);
    bool constructsItself = field == decl->baseField ||
                            (getUserStruct(field->type) &&
                             !getWrittenConstructors(ctx, fieldType).empty());
    if (!field->init && !(constructsItself && hasDefaultValue(ctx, fieldType)))
      continue;
    Expr *value = makeFieldDefault(ctx, loc, type, field);
    // In place, an initializer sees the constructor's `this`.
    if (field->init && constructor->parent == decl &&
        field->definitionState == CheckState::Done)
      value = field->init;
    Expr *target =
        makeField(ctx, checkExpr(ctx, ctx.create<ThisExpr>(loc)), field);
    statements.push_back(makeExprStmt(ctx, makeAssign(ctx, target, value)));
  }
  return statements;
}
