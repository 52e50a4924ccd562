// Emits requests for derivatives, and ties types to their differentials.

#include "FunctionEmitter.h"

#include "ShaderDialect/Dialect/AutodiffOps.h"

using namespace shader::frontend;

void FunctionEmitter::annotate(Val *type) {
  if (needsAnnotations && type && !getScalarKind(type))
    annotateResolved(stripModifiers(resolve(type)));
}

void FunctionEmitter::annotateResolved(Type *type) {
  // Such a type means nothing at the start of the function.
  bool isLocal =
      type->hasOpenedType || (expansionDepth != 0 && type->isDependent);
  bool isAnnotatedOnce = !isLocal || isa<OpenedType>(type);
  if (getScalarKind(type) || isVoid(type) ||
      (isAnnotatedOnce && !annotatedTypes.insert(type).second))
    return;
  if (isa<VectorType, MatrixType, ArrayType>(type))
    return annotateResolved(stripModifiers(type->operands[0]));
  Builtin builtin = getBuiltin(type);
  bool isPair = builtin == Builtin::DifferentialPair ||
                builtin == Builtin::DifferentialPtrPair;
  if (isPair || isa<FuncType, Pack>(type))
    for (Val *operand : type->operands)
      if (isa<Type>(operand))
        annotateResolved(stripModifiers(operand));
  if (isa<FuncType, Pack>(type))
    return;

  Witness *witness = findWitness(checker, type, Builtin::IDifferentiable);
  bool isPointer = !witness;
  if (isPointer)
    witness = findWitness(checker, type, Builtin::IDifferentiablePtrType);
  if (!witness)
    return;
  module.annotatesTypes = true;
  mlir::OpBuilder::InsertionGuard guard(builder);
  if (!isLocal)
    builder.setInsertionPointToStart(&op.getBody().front());
  create<ir::DifferentiableTypeAnnotationOp>(module.lowerType(type),
                                             module.lower(witness), isPointer);
}

/// The types of the parameters of `callee` in the source, with `this` first
/// unless it is hidden.
static SmallVector<Val *> getVisibleParams(Context &checker, Expr *callee,
                                           bool hidesThis) {
  SmallVector<Val *> params(cast<FuncType>(callee->type)->getParams());
  auto *named = dyn_cast<DeclRefExpr>(callee);
  if (named && !hidesThis && isa<FunctionDecl>(named->ref.decl) &&
      named->ref.decl->isInstanceMember())
    params.insert(
        params.begin(),
        substitute(checker, getThisType(checker, named->ref.decl), named->ref));
  return params;
}

/// A parameter is active where the derivative's type differs from the primal's.
SmallVector<bool> FunctionEmitter::getActivity(DifferentiateExpr *expr,
                                               bool hidesThis) {
  auto *derivative = cast<FuncType>(expr->type);
  bool isForward = expr->mode == DerivativeMode::Forward;
  auto *named = dyn_cast<DeclRefExpr>(expr->operand);
  auto *decl = named ? dyn_cast<FunctionDecl>(named->ref.decl) : nullptr;
  SmallVector<Val *> params =
      getVisibleParams(checker, expr->operand, hidesThis);
  ArrayRef<Val *> rest = derivative->getParams();

  SmallVector<bool> active(hidesThis ? 1 : 0, false);
  for (auto [index, param] : llvm::enumerate(params)) {
    if (isForward || getDirection(param) != Direction::Out) {
      active.push_back(!rest.empty() && stripModifiers(rest.consume_front()) !=
                                            stripModifiers(param));
      continue;
    }
    // An `out` parameter gives way to its differential, or is dropped.
    Val *declared =
        decl ? decl->params[index + decl->params.size() - params.size()]->type
             : param;
    active.push_back(!isNoDiff(param) && module.carriesDerivative(declared) &&
                     !rest.empty());
    rest = rest.drop_front(active.back() ? 1 : 0);
  }
  Type *result = cast<FuncType>(expr->operand->type)->getResult();
  active.push_back(isForward ? stripModifiers(derivative->getResult()) !=
                                   stripModifiers(result)
                             : !rest.empty());
  return active;
}

mlir::Value FunctionEmitter::emitCallee(Expr *callee, bool hidesThis) {
  LocationScope at(*this, callee->loc);
  if (auto *derivative = dyn_cast<DifferentiateExpr>(callee))
    return emitDifferentiate(derivative, hidesThis);
  return emitValue(callee);
}

mlir::Value FunctionEmitter::emitDifferentiate(DifferentiateExpr *expr,
                                               bool hidesThis) {
  module.asksForDerivatives = true;
  Value primal = emitCallee(expr->operand, hidesThis);
  annotateResolved(resolve(expr->operand->type));
  annotateResolved(resolve(expr->type));

  auto type = cast<mlir::FunctionType>(lowerType(expr->type));
  bool isForward = expr->mode == DerivativeMode::Forward;
  if (hidesThis) {
    mlir::Type self = cast<mlir::FunctionType>(primal.getType()).getInput(0);
    if (auto place = dyn_cast<ir::RefType>(self);
        place && !isByReference(getSelfDirection(expr)))
      self = place.getValueType();
    SmallVector<mlir::Type> inputs = {self};
    llvm::append_range(inputs, type.getInputs());
    type = builder.getFunctionType(inputs, type.getResults());
  }
  if (expr->mode == DerivativeMode::Apply)
    return create<ir::PrimalPassOp>(
        type, primal,
        getDeclaredActivity(checker, cast<FunctionDecl>(getPrimal(expr).decl)));
  SmallVector<bool> active = getActivity(expr, hidesThis);
  if (isForward)
    return create<ir::ForwardDifferentiateOp>(type, primal, active);
  return create<ir::BackwardDifferentiateOp>(
      type, primal, active, expr->mode == DerivativeMode::ValueAndBackward);
}

/// `callee` is the `operator()` of a context.
mlir::Value FunctionEmitter::emitPropagate(DeclRef callee,
                                           ArrayRef<Value> arguments) {
  DeclRef primal = callee.with(callee.decl->parent->parent);
  Value pass = create<ir::PropagatePassOp>(
      module.lowerSignature(callee), emitFunctionValue(primal, Form::Plain),
      module.getContextType(primal).getActive());
  return createIndirectCall(pass, arguments, ir::DerivativeFlow::Through);
}
