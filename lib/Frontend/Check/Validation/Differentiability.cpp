// Says which functions may be differentiated, and with respect to what.

#include "Check.h"

using namespace shader::frontend;

static Differentiability getDeclaredDifferentiability(Decl *decl) {
  Differentiability result = Differentiability::None;
  for (Attribute *attribute : decl->modifiers.attributes) {
    if (llvm::is_contained({"Differentiable", "BackwardDifferentiable",
                            "TreatAsDifferentiable", "MaybeDifferentiable",
                            "BackwardDerivative", "PrimalSubstitute"},
                           attribute->name))
      return Differentiability::Backward;
    if (llvm::is_contained({"ForwardDifferentiable", "ForwardDerivative"},
                           attribute->name))
      result = Differentiability::Forward;
  }
  return result;
}

Differentiability
shader::frontend::getDifferentiability(Context &ctx, FunctionDecl *function) {
  if (function->backwardDerivative || function->primalSubstitute)
    return Differentiability::Backward;
  Differentiability result = getDeclaredDifferentiability(function);
  if (function->forwardDerivative)
    result = std::max(result, Differentiability::Forward);
  if (isa<AccessorDecl>(function))
    result = std::max(result, getDeclaredDifferentiability(function->parent));
  if (function->definition && function->definition != function)
    result = std::max(result, getDifferentiability(ctx, function->definition));
  return result;
}

bool shader::frontend::hasOnlyBackwardDerivative(FunctionDecl *function) {
  auto isMarked = [&](ArrayRef<StringRef> names) {
    return llvm::any_of(names, [&](StringRef name) {
      return function->findInheritedAttribute(name);
    });
  };
  return (function->backwardDerivative || isMarked({"BackwardDerivative"})) &&
         !function->forwardDerivative && !function->primalSubstitute &&
         !isMarked({"Differentiable", "ForwardDifferentiable",
                    "BackwardDifferentiable", "TreatAsDifferentiable",
                    "ForwardDerivative", "PrimalSubstitute"});
}

bool shader::frontend::hasDifferentiableThis(Context &ctx,
                                             FunctionDecl *method) {
  if (!method->isInstanceMember() ||
      method->findInheritedAttribute("NoDiffThis"))
    return false;
  Type *type = getThisType(ctx, method);
  return findWitness(ctx, type, Builtin::IDifferentiable) ||
         findWitness(ctx, type, Builtin::IDifferentiablePtrType);
}
