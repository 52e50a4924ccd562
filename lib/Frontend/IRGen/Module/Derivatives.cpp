// Describes how derivatives pass through a function.

#include "ModuleEmitter.h"

using namespace shader::frontend;

bool ModuleEmitter::carriesDerivative(Val *type) {
  if (isNoDiff(type))
    return false;
  Type *base = stripModifiers(type);
  if (std::optional<ScalarKind> scalar = getScalarKind(getComponentType(base)))
    return isFloatingPoint(*scalar);
  if (isa<Pack>(base))
    return llvm::any_of(base->operands, [&](Val *element) {
      return carriesDerivative(element);
    });
  return findWitness(checker, base, Builtin::IDifferentiable) ||
         findWitness(checker, base, Builtin::IDifferentiablePtrType);
}

/// The library's differentiable functions pass on whatever derivative a
/// composite holds, as its intrinsics do, so its containers need no constraint.
bool ModuleEmitter::passesAnyDerivative(FunctionDecl *function) {
  return function->getModule()->isCore &&
         getDifferentiability(checker, function) != Differentiability::None;
}

static bool hasNoDiffResult(FunctionDecl *function) {
  return function->has(Modifier::NoDiff) || isNoDiff(function->resultType) ||
         (isa<AccessorDecl>(function) &&
          function->parent->has(Modifier::NoDiff));
}

void ModuleEmitter::describeResult(ir::FuncOp op, FunctionDecl *function) {
  Val *type = function->resultType;
  bool isDetached = hasNoDiffResult(function);
  if (isVoid(type) || (!isDetached && carriesDerivative(type)))
    return;
  bool isPlain = !isDetached && isComposite(type);
  if (isPlain && passesAnyDerivative(function))
    return;
  op.setNoDiffResult(true);
  if (isPlain)
    op.setResultDecorationsAttr(
        ir::DecorationsAttr::get(context, {.plainType = true}));
}

void ModuleEmitter::describeDerivatives(ir::FuncOp op,
                                        const Definition &definition) {
  auto *function = cast<FunctionDecl>(definition.decl);
  Differentiability level = getDifferentiability(checker, function);
  if (definition.form == Form::Differentiable) {
    level = Differentiability::Backward;
    ir::FunctionDecorationsAttr::Values decorations =
        op.getDecorations().getValues();
    decorations.impliedDerivative = true;
    op.setDecorationsAttr(
        ir::FunctionDecorationsAttr::get(context, decorations));
  }
  if (level == Differentiability::None)
    return op.setNoDiffResult(hasNoDiffResult(function) &&
                              !isVoid(function->resultType));
  auto isMarked = [&](StringRef name) {
    return function->findInheritedAttribute(name) != nullptr;
  };
  if (hasOnlyBackwardDerivative(function) || isMarked("TreatAsDifferentiable"))
    op.setDifferentiability(ir::Differentiability::Assumed);
  else
    op.setDifferentiability(level == Differentiability::Forward
                                ? ir::Differentiability::Forward
                                : ir::Differentiability::Both);
  describeResult(op, function);

  if (function->findInheritedAttribute("PreferCheckpoint"))
    op.setCheckpointing(ir::Checkpointing::Store);
  if (Attribute *recompute =
          function->findInheritedAttribute("PreferRecompute")) {
    // The argument is `SideEffectBehavior.Warn` or `.Allow`.
    bool allowsEffects =
        !recompute->values.empty() && getConstant(recompute->values[0]) == 1;
    op.setCheckpointing(allowsEffects ? ir::Checkpointing::RecomputeEffects
                                      : ir::Checkpointing::Recompute);
  }
}

void ModuleEmitter::attachCustomDerivatives(ir::FuncOp op,
                                            const Definition &definition) {
  auto *function = cast<FunctionDecl>(definition.decl);
  auto lowerIfPresent = [&](DeclRef ref) {
    return ref ? lowerFunction(resolve(ref, definition.getSubstitution()))
               : mlir::Attribute();
  };
  op.setForwardDerivativeAttr(lowerIfPresent(function->forwardDerivative));
  op.setBackwardDerivativeAttr(lowerIfPresent(function->backwardDerivative));
  op.setPrimalSubstituteAttr(lowerIfPresent(function->primalSubstitute));
  op.setPropagatePassAttr(lowerIfPresent(function->propagatePass));
}

ir::ContextType ModuleEmitter::getContextType(DeclRef primal) {
  asksForDerivatives = true;
  return ir::ContextType::get(context, lowerFunction(primal),
                              builder.getDenseBoolArrayAttr(getDeclaredActivity(
                                  checker, cast<FunctionDecl>(primal.decl))));
}
