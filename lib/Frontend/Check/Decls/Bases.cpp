// Checks what follows the `:` of a struct, enum, interface or extension. While
// that is under way, `bases` holds the entries that are checked so far.

#include "Caches.h"
#include "Decls/Decls.h"
#include "Hooks.h"
#include "ShaderDialect/Frontend/Diagnostics/Conformance.h"
#include "ShaderDialect/Support/Limits.h"
#include "Types/Types.h"

namespace shader::frontend {

bool isInheritance(const ConstraintDecl *constraint) {
  return constraint->constraintKind == ConstraintKind::Conformance &&
         constraint->subject ==
             cast<AggregateDecl>(constraint->parent)->selfType;
}

bool inheritsFrom(AggregateDecl *derived, AggregateDecl *base) {
  llvm::SmallPtrSet<Decl *, 16> seen;
  SmallVector<AggregateDecl *> pending{derived};
  auto visit = [&](Val *type) {
    if (seen.insert(type->decl).second)
      pending.push_back(cast<AggregateDecl>(type->decl));
  };
  while (!pending.empty()) {
    AggregateDecl *next = pending.pop_back_val();
    if (auto *structDecl = dyn_cast<StructDecl>(next);
        structDecl && structDecl->baseField)
      visit(structDecl->baseField->type);
    for (ConstraintDecl *entry : next->bases)
      if (entry->bound && isInheritance(entry))
        visit(entry->bound);
  }
  return seen.contains(base);
}

void checkExtensionTarget(Context &ctx, ExtensionDecl *extension) {
  ensureGenerics(ctx, extension);
  if (extension->selfType)
    return;
  DeclScope scope(ctx, extension);
  llvm::SaveAndRestore inProgress(ctx.caches->signaturesInProgress,
                                  ctx.caches->signaturesInProgress + 1);
  extension->selfType = ctx.ast.getErrorType();
  Type *target = stripModifiers(checkType(ctx, extension->targetExpr));
  if (isExistential(target))
    ctx.report(extension->loc, diag::extendsInterface, target);
  else if (isa<DeclType, ParamType>(target))
    extension->selfType = target;
  else if (!target->hasError)
    ctx.report(extension->loc, diag::cannotExtend, target);
}

/// An extension applies by matching, so that must give all its arguments.
static void checkExtensionParams(Context &ctx, ExtensionDecl *extension) {
  if (!extension->generics || extension->selfType->hasError)
    return;
  for (GenericParamDecl *param : extension->generics->params) {
    auto isIn = [&](Val *val) {
      return val &&
             mentions(val, [&](Val *part) { return part->decl == param; });
    };
    auto determines = [&](ConstraintDecl *constraint) {
      return isIn(constraint->bound) ||
             (constraint->constraintKind == ConstraintKind::Equality &&
              isIn(constraint->subject));
    };
    // Only a matrix's layout has a default that is not written.
    bool isLayout = param->defaultValue && !param->defaultExpr;
    if (!isIn(extension->selfType) && !isLayout &&
        llvm::none_of(extension->generics->constraints, determines))
      ctx.report(param->loc, diag::unusedExtensionParameter, param->name,
                 extension->selfType);
  }
}

static bool addConformance(Context &ctx, AggregateDecl *decl, SourceLoc loc,
                           Val *interface) {
  if (interface->hasError ||
      llvm::any_of(decl->bases, [&](ConstraintDecl *entry) {
        return entry->bound == interface;
      }))
    return false;
  decl->bases.push_back(
      makeConformance(ctx, loc, decl, decl->selfType, interface));
  return true;
}

static void addImpliedConformance(Context &ctx, AggregateDecl *decl,
                                  SourceLoc loc, Val *interface) {
  if (addConformance(ctx, decl, loc, interface))
    decl->bases.back()->modifiers.add(Modifier::Synthesized);
}

static void addInterfaceBase(Context &ctx, AggregateDecl *decl, SourceLoc loc,
                             DeclType *interface) {
  if (!addConformance(ctx, decl, loc, interface) || !isa<InterfaceDecl>(decl))
    return;
  ensureSignature(ctx, interface->decl);
  if (inheritsFrom(decl, decl)) {
    ctx.report(loc, diag::inheritsFromItself, decl->name);
    decl->bases.pop_back();
  }
}

static void addStructBase(Context &ctx, StructDecl *decl, SourceLoc loc,
                          Type *base) {
  if (decl->baseField || !decl->bases.empty())
    return ctx.report(loc, diag::baseStructNotFirst, base);
  if (decl->getModule()->languageVersion >= 2026)
    return ctx.report(loc, diag::structInheritanceRemoved);
  auto *field = ctx.create<VarDecl>(loc);
  field->name = "base";
  field->parent = decl;
  field->modifiers.add(Modifier::Synthesized);
  field->type = base;
  field->signatureState = field->definitionState = CheckState::Done;
  decl->baseField = field;
  ensureSignature(ctx, base->decl);
  if (inheritsFrom(decl, decl)) {
    ctx.report(loc, diag::inheritsFromItself, decl->name);
    decl->baseField = nullptr;
  }
}

static void checkBase(Context &ctx, AggregateDecl *decl,
                      ConstraintDecl *written) {
  SourceLoc loc = written->loc;
  Type *base = stripModifiers(checkType(ctx, written->boundExpr));
  std::optional<ScalarKind> kind = getScalarKind(base);
  auto *enumDecl = dyn_cast<EnumDecl>(decl);
  if (isExistential(base))
    for (DeclType *interface : getInterfaces(base))
      addInterfaceBase(ctx, decl, loc, interface);
  else if (enumDecl && !enumDecl->tagType && kind && !isFloatingPoint(*kind))
    enumDecl->tagType = base;
  else if (isa<StructDecl>(decl) && getUserStruct(base))
    addStructBase(ctx, cast<StructDecl>(decl), loc, base);
  else if (!base->hasError)
    ctx.report(loc, enumDecl ? diag::invalidTagType : diag::invalidBase, base);
  else if (isa<DeclType>(decl->selfType))
    ctx.caches->incomplete.insert(decl->selfType->decl);
}

bool checkInterfaceCount(Context &ctx, Decl *decl, size_t count) {
  if (count <= limits::inheritedInterfaces)
    return true;
  DiagnosticEngine::MuteScope unmute(ctx.diags, /*mute=*/false);
  ctx.report(decl->loc, diag::tooManyInterfaces, limits::inheritedInterfaces);
  ctx.caches->incomplete.insert(decl);
  return false;
}

/// Gives `decl` a table for each interface that its own inherit.
static void addInheritedConformances(Context &ctx, AggregateDecl *decl) {
  auto *structDecl = dyn_cast<StructDecl>(decl);
  if (structDecl && structDecl->baseField) {
    auto *base = cast<DeclType>(structDecl->baseField->type);
    for (ConstraintDecl *entry : cast<StructDecl>(base->decl)->bases)
      addImpliedConformance(ctx, decl, structDecl->baseField->loc,
                            substitute(ctx, entry->bound, base->getRef()));
  }
  for (size_t i = 0; i < decl->bases.size() &&
                     checkInterfaceCount(ctx, decl, decl->bases.size());
       ++i) {
    ConstraintDecl *table = decl->bases[i];
    auto *interface = cast<InterfaceDecl>(table->bound->decl);
    ensureSignature(ctx, interface);
    if (ctx.caches->incomplete.contains(interface))
      continue;
    ValList args(table->bound->operands);
    args.push_back(decl->selfType);
    for (ConstraintDecl *entry : interface->bases)
      if (isInheritance(entry))
        addImpliedConformance(ctx, decl, table->loc,
                              substitute(ctx, entry->bound, {entry, args}));
  }
}

/// Moves the constraints on `This` and on associated types to `bases`.
static void addConformerConstraints(Context &ctx, InterfaceDecl *interface) {
  SmallVector<ConstraintDecl *> constraints;
  for (Decl *member : interface->members)
    if (auto *associated = dyn_cast<AssociatedTypeDecl>(member))
      constraints.append(std::exchange(associated->constraints, {}));
  constraints.append(ctx.caches->conformerConstraints.lookup(interface));
  for (ConstraintDecl *constraint : constraints) {
    constraint->parent = interface;
    checkConstraint(ctx, constraint, interface->bases);
  }
}

static void finishEnum(Context &ctx, EnumDecl *decl) {
  if (!decl->tagType)
    decl->tagType = getScalarType(ctx, ScalarKind::Int32);
  addImpliedConformance(ctx, decl, decl->loc,
                        getBuiltinType(ctx, Builtin::EnumType));
  EnumCaseDecl *previous = nullptr;
  for (auto *enumCase :
       llvm::make_filter_range(decl->members, llvm::IsaPred<EnumCaseDecl>))
    ctx.caches->previousCases[enumCase] =
        std::exchange(previous, cast<EnumCaseDecl>(enumCase));
}

void checkAggregateSignature(Context &ctx, AggregateDecl *decl) {
  SmallVector<ConstraintDecl *, 1> written = std::exchange(decl->bases, {});
  if (auto *extension = dyn_cast<ExtensionDecl>(decl)) {
    checkExtensionTarget(ctx, extension);
    checkExtensionParams(ctx, extension);
  }
  auto *structDecl = dyn_cast<StructDecl>(decl);
  if (structDecl && structDecl->aliasExpr)
    structDecl->aliasType =
        stripModifiers(checkType(ctx, structDecl->aliasExpr));
  for (ConstraintDecl *base : written)
    checkBase(ctx, decl, base);
  if (auto *interface = dyn_cast<InterfaceDecl>(decl))
    return addConformerConstraints(ctx, interface);

  auto *enumDecl = dyn_cast<EnumDecl>(decl);
  if (enumDecl)
    finishEnum(ctx, enumDecl);
  addInheritedConformances(ctx, decl);
  if (enumDecl)
    synthesizeEnumMembers(ctx, enumDecl);
  else if (structDecl)
    lowerBitFields(ctx, structDecl);
}

} // namespace shader::frontend
