// Completes a conformance to IDifferentiable, and ties each field to the field
// of `Differential` that holds its derivative.
//
// A struct is its own `Differential` if every field is. Otherwise it gets a
// nested struct of that name, with a field for each one that has a derivative.

#include "Lookup/Lookup.h"
#include "Synthesis/Synthesis.h"

#include "ShaderDialect/Frontend/Diagnostics/Attributes.h"

using namespace shader::frontend;

static constexpr llvm::StringLiteral differentialName = "Differential";

namespace {
struct PrimalField {
  VarDecl *decl;
  Type *type;
  /// Null if the field has no derivative.
  Type *differential;
};
} // namespace

static SmallVector<PrimalField> collectFields(Context &ctx, Type *type) {
  SmallVector<PrimalField> fields;
  StructDecl *decl = getStructDecl(type);
  if (!decl)
    return fields;
  for (VarDecl *field : getFields(ctx, decl)) {
    Type *fieldType =
        getValueType(ctx, cast<DeclType>(type)->getRef().with(field));
    fields.push_back({field, fieldType,
                      field->has(Modifier::NoDiff) || fieldType->hasError
                          ? nullptr
                          : getDifferentialType(ctx, fieldType)});
  }
  return fields;
}

/// The member that `owner`, or the struct that it extends, declares itself.
static DeclRef findDeclared(Context &ctx, AggregateDecl *owner,
                            StringRef name) {
  if (ArrayRef<Decl *> found = owner->lookup(name); !found.empty())
    return getIdentityRef(ctx, owner).with(found.front());
  StructDecl *extended = getStructDecl(owner->selfType);
  if (!extended || extended->lookup(name).empty())
    return {};
  return cast<DeclType>(owner->selfType)
      ->getRef()
      .with(extended->lookup(name).front());
}

static void addBase(Context &ctx, StructDecl *decl, Type *type) {
  auto *base = ctx.create<ConstraintDecl>(decl->loc);
  base->parent = decl;
  base->boundExpr = makeTypeExpr(ctx, decl->loc, type);
  decl->bases.push_back(base);
}

static void addDifferentialStruct(Context &ctx, AggregateDecl *owner,
                                  ArrayRef<PrimalField> fields) {
  auto *decl = createMember<StructDecl>(ctx, differentialName, owner);
  owner->addMember(decl);
  for (const PrimalField &field : fields) {
    if (!field.differential)
      continue;
    if (field.decl == cast<StructDecl>(field.decl->parent)->baseField) {
      addBase(ctx, decl, field.differential);
      continue;
    }
    auto *member = createMember<VarDecl>(ctx, field.decl->name, owner);
    member->loc = field.decl->loc;
    member->typeExpr = makeTypeExpr(ctx, member->loc, field.differential);
    decl->addMember(member);
  }
  addBase(ctx, decl, getBuiltinType(ctx, Builtin::IDifferentiable));
}

static Type *getOrAddDifferential(Context &ctx, AggregateDecl *owner,
                                  ArrayRef<PrimalField> fields) {
  if (!findDeclared(ctx, owner, differentialName)) {
    if (llvm::all_of(fields, [](const PrimalField &field) {
          return field.differential == field.type;
        }))
      addTypeAlias(ctx, owner, differentialName, owner->selfType);
    else
      addDifferentialStruct(ctx, owner, fields);
  }
  // Anything but a type is reported as an unmet requirement.
  DeclRef declared = findDeclared(ctx, owner, differentialName);
  if (!declared || !declaresType(declared.decl) || declared.decl->isGeneric())
    return ctx.ast.getErrorType();
  return getDeclaredType(ctx, declared);
}

//===----------------------------------------------------------------------===//
// The fields of the derivatives
//===----------------------------------------------------------------------===//

/// The name that `[DerivativeMember(Type.name)]` gives; else the field's own.
static StringRef getDerivativeName(VarDecl *field) {
  Attribute *attribute = field->findAttribute("DerivativeMember");
  if (!attribute || attribute->arguments.size() != 1)
    return field->name;
  if (auto *member = dyn_cast<MemberExpr>(attribute->arguments.front()))
    return member->name;
  auto *name = dyn_cast<NameExpr>(attribute->arguments.front());
  return name ? name->name : StringRef();
}

/// `Type.name` is matched by its spelling alone, and so is never looked up.
static void observeTarget(Context &ctx, Expr *written, VarDecl *target) {
  ctx.observe(&Observer::resolved, written->loc, DeclRef{target, {}});
  if (auto *member = dyn_cast<MemberExpr>(written))
    ctx.observe(&Observer::resolved, member->base->loc,
                DeclRef{target->parent, {}});
}

static void linkField(Context &ctx, const PrimalField &field,
                      Type *differential,
                      const llvm::DenseMap<StringRef, PrimalField> &targets) {
  VarDecl *decl = field.decl;
  Attribute *attribute = decl->findAttribute("DerivativeMember");
  SourceLoc loc = attribute ? attribute->loc : decl->loc;
  if (!field.differential) {
    if (attribute && !field.type->hasError)
      ctx.report(loc, diag::derivativeMemberNotDifferentiable, decl->name);
    return;
  }
  auto found = targets.find(getDerivativeName(decl));
  if (found != targets.end() && attribute && attribute->arguments.size() == 1)
    observeTarget(ctx, attribute->arguments.front(), found->second.decl);
  if (found == targets.end() && attribute)
    ctx.report(loc, diag::invalidDerivativeMember, differential);
  else if (found == targets.end())
    ctx.report(loc, diag::missingDerivativeMember, decl->name, differential);
  else if (found->second.type != field.differential)
    ctx.report(loc, diag::derivativeMemberType, decl->name, field.differential,
               found->first, found->second.type);
  else
    decl->differentialField = found->second.decl;
}

static void linkFields(Context &ctx, ArrayRef<PrimalField> fields,
                       Type *differential) {
  llvm::DenseMap<StringRef, PrimalField> targets;
  if (StructDecl *decl = getStructDecl(differential)) {
    DeclRef ref = cast<DeclType>(differential)->getRef();
    for (VarDecl *field : getFields(ctx, decl))
      targets[field->name] = {field, getValueType(ctx, ref.with(field)),
                              nullptr};
  }
  for (const PrimalField &field : fields)
    linkField(ctx, field, differential, targets);
}

//===----------------------------------------------------------------------===//
// dzero and dadd
//===----------------------------------------------------------------------===//

/// Calls the method of `type` that has the name of `method`, on the parameters
/// of `method`, or on a `field` of each.
static Expr *delegate(Context &ctx, FuncDecl *method, Type *type,
                      VarDecl *field = nullptr) {
  ExprList args;
  for (ParamDecl *param : method->params) {
    Expr *whole = makeVarRef(ctx, method->loc, param);
    args.push_back(field ? makeField(ctx, whole, field) : whole);
  }
  Expr *owner = makeTypeExpr(ctx, method->loc, type);
  return makeCall(ctx, makeMember(ctx, owner, method->name), args);
}

static BlockStmt *makeFieldwiseBody(Context &ctx, FuncDecl *method, Type *type,
                                    ArrayRef<PrimalField> fields) {
  SourceLoc loc = method->loc;
  auto *result = ctx.create<VarDecl>(loc);
  result->name = "result";
  result->parent = method;
  result->typeExpr = makeTypeExpr(ctx, loc, type);
  result->init = ctx.create<DefaultExpr>(loc, type);
  auto *declaration = ctx.create<DeclStmt>(loc);
  declaration->decls = {result};

  SmallVector<Stmt *> statements = {declaration};
  for (const PrimalField &field : fields) {
    if (field.differential != field.type)
      continue;
    Expr *target = makeField(ctx, makeVarRef(ctx, loc, result), field.decl);
    // It is made here, so a `const` field takes a value too.
    target->isLValue = true;
    Expr *value = delegate(ctx, method, field.type, field.decl);
    statements.push_back(makeExprStmt(ctx, makeAssign(ctx, target, value)));
  }
  statements.push_back(makeReturn(ctx, loc, makeVarRef(ctx, loc, result)));
  return makeBlock(ctx, loc, statements);
}

/// Adds the method `name`, which takes `arity` differentials and gives one. It
/// works field by field on a type that is its own differential, and otherwise
/// leaves the work to that differential.
static void addMethod(Context &ctx, AggregateDecl *owner, StringRef name,
                      unsigned arity, Type *differential,
                      ArrayRef<PrimalField> fields) {
  if (findDeclared(ctx, owner, name))
    return;
  SourceLoc loc = owner->loc;
  auto *method = createMember<FuncDecl>(ctx, name, owner);
  method->modifiers.add(Modifier::Static);
  method->resultExpr = makeTypeExpr(ctx, loc, differential);
  addAttribute(ctx, method, "Differentiable");
  owner->addMember(method);
  static constexpr llvm::StringLiteral paramNames[] = {"a", "b"};
  for (StringRef param : ArrayRef(paramNames).take_front(arity))
    addParam(ctx, method, param, differential);

  method->body =
      differential == owner->selfType
          ? makeFieldwiseBody(ctx, method, differential, fields)
          : makeBlock(
                ctx, loc,
                {makeReturn(ctx, loc, delegate(ctx, method, differential))});
}

void shader::frontend::synthesizeDifferential(Context &ctx,
                                              AggregateDecl *decl) {
  if (decl->getModule()->isCore || decl->selfType->hasError)
    return;
  SmallVector<PrimalField> fields = collectFields(ctx, decl->selfType);
  Type *differential = getOrAddDifferential(ctx, decl, fields);
  addMethod(ctx, decl, "dzero", 0, differential, fields);
  addMethod(ctx, decl, "dadd", 2, differential, fields);
  if (!differential->hasError)
    linkFields(ctx, fields, differential);
}

VarDecl *shader::frontend::getDifferentialField(Context &ctx, VarDecl *field) {
  auto *owner = cast<StructDecl>(field->parent);
  // The library's containers hold whatever derivative their contents have.
  if (owner->builtin == Builtin::DifferentialPair ||
      owner->builtin == Builtin::Conditional ||
      (owner->builtin == Builtin::Optional && field->name == "value") ||
      (owner->getModule()->isCore && field->name == "__values"))
    return field;
  ensureSignature(ctx, owner);
  getDifferentialType(ctx, owner->selfType);
  return field->differentialField;
}
