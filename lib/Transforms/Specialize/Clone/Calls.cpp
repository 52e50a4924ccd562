// Resolves function values, and turns every call into a direct one.

#include "BodyCloner.h"

#include "ShaderDialect/Dialect/AutodiffOps.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::specialize;

Attribute BodyCloner::lookupFunction(Value value) {
  if (Attribute function = functions.lookup(value))
    return function;
  if (Operation *op = value.getDefiningOp())
    return resolveFunction(op);
  specializer.emitError() << "this function must be known at compile time";
  return {};
}

Attribute BodyCloner::resolveFunction(Operation *op) {
  return TypeSwitch<Operation *, Attribute>(op)
      .Case([&](SpecializeOp generic) {
        return evaluate(builder.getAttr<InstanceAttr>(generic.getCalleeAttr(),
                                                      generic.getArguments()));
      })
      .Case([&](LookupWitnessOp lookup) {
        return evaluate(builder.getAttr<LookupAttr>(
            lookup.getWitness(), lookup.getKeyAttr(), lookup.getArguments()));
      })
      .Case([&](GenericValueOp value) { return evaluate(value.getValue()); })
      .Case([&](AssumeTypeOp assume) {
        return lookupFunction(assume.getInput());
      })
      .Case([&](ForwardDifferentiateOp forward) {
        return resolveDerivative(op, DerivativeMode::Forward,
                                 forward.getActiveAttr());
      })
      .Case([&](BackwardDifferentiateOp backward) {
        return resolveDerivative(op,
                                 backward.getWithValue()
                                     ? DerivativeMode::ValueAndBackward
                                     : DerivativeMode::Backward,
                                 backward.getActiveAttr());
      })
      .Case([&](PrimalPassOp pass) {
        return resolveDerivative(op, DerivativeMode::PrimalPass,
                                 pass.getActiveAttr());
      })
      .Case([&](PropagatePassOp pass) {
        return resolveDerivative(op, DerivativeMode::PropagatePass,
                                 pass.getActiveAttr());
      })
      .Default([&](Operation *) {
        specializer.emitError()
            << "this function must be known at compile time";
        return Attribute();
      });
}

Attribute BodyCloner::resolveDerivative(Operation *op, DerivativeMode mode,
                                        DenseBoolArrayAttr active) {
  Attribute key = lookupFunction(op->getOperand(0));
  Type type = key ? getValueType(op->getResult(0).getType()) : nullptr;
  Instance *primal = type ? specializer.getFunction(key) : nullptr;
  if (!primal)
    return {};
  Instance *derivative = specializer.getDerivatives().declare(
      *primal, mode, active, cast<FunctionType>(type));
  return derivative ? derivative->key : nullptr;
}

InstanceAttr BodyCloner::passArguments(InstanceAttr callee,
                                       ValueRange arguments, Values &operands) {
  SmallVector<Attribute> statics(arguments.size(), builder.getUnitAttr());
  for (auto [index, argument] : llvm::enumerate(arguments)) {
    auto known = knownCases.find(argument);
    if (isa<FunctionType>(argument.getType())) {
      if (!(statics[index] = lookupFunction(argument)))
        return {};
    } else if (known != knownCases.end() &&
               specializer.takesKnownCase(callee, index)) {
      statics[index] = known->second.held.toAttribute();
      operands.push_back(known->second.value);
    } else if (!operands.emplace_back(lookup(argument))) {
      return {};
    }
  }
  if (llvm::all_of(statics, llvm::IsaPred<UnitAttr>))
    return callee;
  return appendArguments(callee, {builder.getArrayAttr(statics)});
}

LogicalResult BodyCloner::cloneCall(Operation *op, Attribute callee,
                                    ValueRange arguments,
                                    DerivativeFlowAttr flow) {
  if (auto symbol = dyn_cast_if_present<FlatSymbolRefAttr>(callee))
    callee = builder.getAttr<InstanceAttr>(symbol, builder.getArrayAttr({}));
  Values operands;
  if (auto key = dyn_cast_if_present<InstanceAttr>(callee))
    callee = passArguments(key, arguments, operands);
  specializer.getSite().loc = op->getLoc();
  Instance *target = callee ? specializer.getCallee(callee) : nullptr;
  if (!target)
    return failure();
  FuncOp function = target->function;
  SmallVector<Type, 1> results;
  for (Type type : op->getResultTypes())
    if (!results.emplace_back(getValueType(type)))
      return failure();
  if (function.getArgumentTypes() != ValueRange(operands).getTypes() ||
      function.getResultTypes() != ArrayRef(results))
    return specializer.emitError()
           << "this call of type "
           << builder.getFunctionType(ValueRange(operands).getTypes(), results)
           << " does not match '" << function.getDisplayName() << "' of type "
           << function.getFunctionType();

  auto call = CallOp::create(builder, op->getLoc(), function, operands);
  call.setDerivativeFlowAttr(flow);
  if (auto indirect = dyn_cast<CallIndirectOp>(op))
    if (auto generic = indirect.getCallee().getDefiningOp<SpecializeOp>())
      if (generic.getStaticOnly() && deferred.contains(generic))
        call->setAttr(staticOnlyAttrName, builder.getUnitAttr());
  return define(op, call.getResults());
}
