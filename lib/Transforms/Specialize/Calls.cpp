// Resolves function values, and turns every call into a direct one.

#include "BodyCloner.h"

#include "ShaderDialect/Dialect/AutodiffOps.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/SaveAndRestore.h"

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
      .Default([&](Operation *) {
        specializer.emitError() << "this function must be known at compile time";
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

LogicalResult BodyCloner::cloneCall(Operation *op, Attribute callee,
                                    ValueRange arguments,
                                    DerivativeFlowAttr flow) {
  if (!callee)
    return failure();
  Values operands;
  SmallVector<Attribute> passedFunctions;
  for (Value argument : arguments)
    if (isa<FunctionType>(argument.getType())
            ? !passedFunctions.emplace_back(lookupFunction(argument))
            : !operands.emplace_back(lookup(argument)))
      return failure();
  if (auto symbol = dyn_cast<FlatSymbolRefAttr>(callee))
    callee = builder.getAttr<InstanceAttr>(symbol, builder.getArrayAttr({}));
  if (auto key = dyn_cast<InstanceAttr>(callee))
    callee = appendArguments(key, passedFunctions);

  specializer.getSite().loc = op->getLoc();
  Instance *target = specializer.getCallee(callee);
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
  return define(op, call.getResults());
}
