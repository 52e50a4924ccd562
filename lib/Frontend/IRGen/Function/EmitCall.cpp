// Emits calls of functions and of function values.

#include "FunctionEmitter.h"

#include "ShaderDialect/Dialect/AutodiffOps.h"

#include "llvm/ADT/TypeSwitch.h"

using namespace shader::frontend;

mlir::Value FunctionEmitter::pass(const Place &place, Direction direction,
                                  mlir::Type type, Writebacks &writebacks) {
  if (!isByReference(direction))
    return load(place);
  if (place.value && isa<ir::RefType>(place.value.getType()))
    return place.value;
  Value copy = createVar(type);
  if (direction != Direction::Out)
    store(load(place), copy);
  if (place.write)
    writebacks.emplace_back(place, copy);
  return copy;
}

void FunctionEmitter::writeBack(const Writebacks &writebacks) {
  for (const auto &[place, copy] : writebacks)
    store(load(copy), place);
}

mlir::Value FunctionEmitter::emitArgument(Expr *argument, Direction direction,
                                          Writebacks &writebacks) {
  if (!isByReference(direction))
    return emitValue(argument);
  Place place = emitPlace(argument, direction == Direction::Out ? Use::Write
                                                                : Use::Modify);
  annotate(argument->type);
  return pass(place, direction, lowerType(argument->type), writebacks);
}

mlir::Value FunctionEmitter::emitDefaultArgument(DeclRef callee, size_t index) {
  return emitInitialValue(cast<CallableDecl>(callee.decl)->params[index],
                          callee);
}

/// The `init` of a parameter or field, under the generic arguments of `owner`.
mlir::Value FunctionEmitter::emitInitialValue(VarDeclBase *variable,
                                              DeclRef owner) {
  ensureDefinition(checker, variable);
  if (!mayInline())
    return createZero(lowerType(variable->type));
  llvm::SaveAndRestore inside(inliningDepth, inliningDepth + 1);
  llvm::SaveAndRestore underOwner(
      substitution, owner.args.empty() ? DeclRef() : resolve(owner));
  mlir::Type type = isa<VarDecl>(variable)
                        ? lowerType(getThisType(checker, variable))
                        : builder.getI1Type();
  auto refuse = [&] {
    return reportUnsupported(
        "an initializer that reads another field without a constructor", type);
  };
  llvm::SaveAndRestore withoutObject(thisPlace, Place(refuse, nullptr));
  return emitValue(variable->init);
}

mlir::Value FunctionEmitter::emitInvoke(InvokeExpr *call) {
  DeclRef primal = getPrimal(call->callee);
  Writebacks writebacks;
  Values arguments;
  if (call->self)
    arguments.push_back(
        emitArgument(call->self, getSelfDirection(call->callee), writebacks));
  ArrayRef<Val *> params = cast<FuncType>(call->callee->type)->getParams();
  bool isDirect = primal && isa<DeclRefExpr>(call->callee);
  for (auto [index, argument] : llvm::enumerate(call->args)) {
    Direction direction =
        isDirect
            ? cast<FunctionDecl>(primal.decl)->params[index]->getDirection()
            : getDirection(params[index]);
    if (argument)
      arguments.push_back(emitArgument(argument, direction, writebacks));
    else
      arguments.push_back(pass(emitDefaultArgument(primal, index), direction,
                               lowerType(params[index]), writebacks));
  }

  Value result;
  if (isDirect) {
    if (getIntrinsicName(cast<FunctionDecl>(primal.decl)) == "reinterpret" &&
        primal.decl->getModule()->isCore)
      arguments[0] = keepMajorness(arguments[0], call->args[0]);
    result = emitCall(resolve(primal), std::move(arguments));
  } else {
    Value callee =
        emitCallee(call->callee, /*hidesThis=*/call->self != nullptr);
    result = createIndirectCall(callee, arguments,
                                isUnderNoDiff ? ir::DerivativeFlow::Suppressed
                                              : ir::DerivativeFlow::Through);
  }
  writeBack(writebacks);
  return result;
}

mlir::Value FunctionEmitter::emitCall(DeclRef callee, Values arguments) {
  if (auto *owner = dyn_cast<StructDecl>(callee.decl->parent);
      owner && owner->isContext)
    return emitPropagate(callee, arguments);
  if (isDifferentiable && (!function || function->wrapped.decl != callee.decl))
    callee = findExtended(checker, callee);
  auto *decl = cast<FunctionDecl>(callee.decl);
  if (!getIntrinsicName(decl).empty()) {
    ensureDefinition(checker, decl);
    if (!hasCustomDerivative(decl))
      return emitIntrinsic(callee, std::move(arguments));
  }
  if (!isDifferentiable)
    return createCall(callee, Form::Plain, arguments,
                      ir::DerivativeFlow::Through);

  // What satisfies a requirement may take derivatives that it does not.
  if (decl->isRequirement())
    for (auto [param, argument] :
         llvm::zip(llvm::reverse(decl->params), llvm::reverse(arguments)))
      if (param->has(Modifier::NoDiff) && !isa<ir::RefType>(argument.getType()))
        argument = create<ir::DetachOp>(argument);
  auto *defined = cast<FunctionDecl>(module.getDefiningDecl(decl));
  ir::DerivativeFlow flow = ir::DerivativeFlow::Through;
  Form form = Form::Plain;
  if (isUnderNoDiff) {
    flow = ir::DerivativeFlow::Suppressed;
  } else if (getDifferentiability(checker, defined) ==
             Differentiability::None) {
    if (hasImpliedDerivative(defined))
      form = Form::Differentiable;
    else
      flow = ir::DerivativeFlow::Unavailable;
  }
  Value result = createCall(callee, form, arguments, flow);
  // Likewise, it may give one where this function knows of none.
  if (decl->isRequirement() && result && ir::isGenericType(result.getType()) &&
      !module.carriesDerivative(
          resolve(substitute(checker, decl->resultType, callee)))) {
    result =
        create<ir::DetachOp>(result, /*unasked=*/builder.getStringAttr(""));
  }
  return result;
}

/// Whether `ref` has an opened type where its user has written a parameter.
static bool specializesOnOpenedType(DeclRef ref) {
  auto *owner = dyn_cast_if_present<AggregateDecl>(ref.decl->parent);
  bool extendsInterface =
      owner && (isa<InterfaceDecl>(owner) || isExistential(owner->selfType));
  return !extendsInterface && !ref.decl->getModule()->isCore &&
         llvm::any_of(ref.args, [](Val *arg) { return arg->hasOpenedType; });
}

mlir::Value FunctionEmitter::emitFunctionValue(DeclRef ref, Form form) {
  mlir::FunctionType type = module.lowerSignature(ref, form);
  if (ref.decl->isRequirement()) {
    auto lookup = cast<ir::LookupAttr>(module.lowerFunction(ref));
    return create<ir::LookupWitnessOp>(type, lookup.getWitness(),
                                       lookup.getKey(), lookup.getArguments());
  }
  ir::InstanceAttr instance = module.getInstance(ref, form);
  bool isStaticOnly = function &&
                      function->getModule()->languageVersion >= 2025 &&
                      specializesOnOpenedType(ref);
  return create<ir::SpecializeOp>(
      type, instance.getSymbol(), instance.getArguments(),
      isStaticOnly ? builder.getUnitAttr() : nullptr);
}

/// The default is left out, so that the IR stays short.
static ir::DerivativeFlowAttr getFlowAttr(mlir::MLIRContext *context,
                                          ir::DerivativeFlow flow) {
  return flow == ir::DerivativeFlow::Through
             ? nullptr
             : ir::DerivativeFlowAttr::get(context, flow);
}

mlir::Value FunctionEmitter::createIndirectCall(Value callee,
                                                ArrayRef<Value> arguments,
                                                ir::DerivativeFlow flow) {
  auto type = dyn_cast<mlir::FunctionType>(callee.getType());
  if (!type)
    return {};
  auto call = create<ir::CallIndirectOp>(type.getResults(), callee, arguments,
                                         getFlowAttr(module.context, flow));
  return call.getNumResults() == 0 ? Value() : call.getResult(0);
}

/// An array keeps its size when it is passed as `T[]`. This puts each such size
/// in the place of the callee's next generic argument that says "unsized".
template <typename Op>
static void passArraySizes(Op callee, ArrayRef<mlir::Type> arguments) {
  mlir::FunctionType type = callee.getType();
  if (type.getInputs() == arguments)
    return;
  SmallVector<mlir::Attribute> genericArgs(callee.getArguments().getValue());
  mlir::Attribute unsized =
      ir::getCompileTimeInteger(callee.getContext(), ArrayType::unsized);
  auto slot = genericArgs.rbegin();
  for (auto [input, given] :
       llvm::zip(llvm::reverse(type.getInputs()), llvm::reverse(arguments))) {
    ir::ArrayType declared = getArrayType(input), actual = getArrayType(given);
    if (!declared || declared.isSized() || !actual)
      continue;
    slot = std::find(slot, genericArgs.rend(), unsized);
    if (slot != genericArgs.rend())
      *slot++ = actual.isSized() ? actual.getSizeAttr() : unsized;
  }
  callee.setArgumentsAttr(
      mlir::ArrayAttr::get(callee.getContext(), genericArgs));
  callee.getResult().setType(type.clone(arguments, type.getResults()));
}

mlir::Value FunctionEmitter::createCall(DeclRef callee, Form form,
                                        ArrayRef<Value> arguments,
                                        ir::DerivativeFlow flow) {
  auto *decl = dyn_cast<FunctionDecl>(callee.decl);
  if (!callee.args.empty() || (decl && llvm::any_of(decl->params, isUnsized))) {
    Value value = emitFunctionValue(callee, form);
    llvm::TypeSwitch<mlir::Operation *>(value.getDefiningOp())
        .Case<ir::SpecializeOp, ir::LookupWitnessOp>([&](auto named) {
          passArraySizes(named, llvm::to_vector(mlir::TypeRange(arguments)));
        });
    return createIndirectCall(value, arguments, flow);
  }
  auto call =
      create<ir::CallOp>(module.lowerSignature(callee, form).getResults(),
                         module.getInstance(callee, form).getSymbol(),
                         arguments, getFlowAttr(module.context, flow));
  return call.getNumResults() == 0 ? Value() : call.getResult(0);
}
