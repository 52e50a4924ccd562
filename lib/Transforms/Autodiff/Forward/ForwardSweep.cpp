// Forward mode.

#include "ForwardSweep.h"

#include "../Emit/ControlFlow.h"
#include "../Types/Signature.h"
#include "Rules.h"
#include "ShaderDialect/Dialect/Precision.h"
#include "ShaderDialect/Transforms/Optimize/ValueNames.h"

namespace mlir::slangir::autodiff {

Values getSeeds(FuncOp flat, ArrayRef<Dual> duals) {
  Values seeds;
  for (auto [argument, dual] : llvm::zip(flat.getArguments(), duals))
    if (dual.tangent)
      seeds.push_back(argument);
  return seeds;
}

LogicalResult verifyPointerTangent(Context &context, CallOp call, Dual value,
                                   Type pair) {
  Type type = value.primal.getType();
  if (value.tangent || type == pair || !context.types.isPointerLike(type))
    return success();
  return emitError(call.getLoc())
         << "the derivative of '" << context.getCallee(call).getDisplayName()
         << "' needs a differential for this '" << getDisplayName(type)
         << "'; pass it to the differentiated function as a parameter";
}

Dual ForwardSweep::lookup(Value value) const {
  return {primals.lookup(value), tangents.lookup(value)};
}

void ForwardSweep::map(Value value, Dual dual) {
  primals.map(value, dual.primal);
  if (!dual.tangent || !activity.isActive(value))
    return;
  tangents[value] = dual.tangent;
  nameDerivative(dual.tangent, value);
}

Value ForwardSweep::getTangentOrZero(Value value) {
  Value tangent = tangents.lookup(value);
  return tangent ? tangent : context.types.createZero(builder, value.getType());
}

DenseMap<Value, Value> ForwardSweep::getTangents() const {
  DenseMap<Value, Value> result;
  for (auto [value, tangent] : tangents)
    result[primals.lookup(value)] = tangent;
  return result;
}

Value ForwardSweep::emitAggregateTangent(Operation *op) {
  TangentTypes &types = context.types;
  Type type = op->getResult(0).getType();
  auto getPath = [&](auto access) {
    Path path = access.getPath();
    for (PathStep &step : path)
      if (step.isDynamic())
        step.value = primals.lookup(step.value);
    return types.getPath(access.getAggregate().getType(), path);
  };

  if (auto extract = dyn_cast<ExtractOp>(op)) {
    std::optional<Path> path = getPath(extract);
    return path
               ? types.extract(builder, tangents.lookup(extract.getAggregate()),
                               *path, type)
               : Value();
  }
  if (auto insert = dyn_cast<InsertOp>(op)) {
    Value whole = getTangentOrZero(insert.getAggregate());
    std::optional<Path> path = getPath(insert);
    if (!path || !types.get(insert.getValue().getType()))
      return whole;
    return types.insert(builder, getTangentOrZero(insert.getValue()), whole,
                        *path);
  }

  Value opaque =
      types.isOpaque(type) ? types.createZero(builder, type) : Value();
  Values elements;
  for (auto [index, element] : llvm::enumerate(op->getOperands())) {
    auto path = types.getPath(type, PathStep(static_cast<int64_t>(index)));
    if (path && opaque)
      opaque = types.insert(builder, getTangentOrZero(element), opaque, *path);
    else if (path)
      elements.push_back(getTangentOrZero(element));
  }
  return opaque ? opaque
                : ConstructOp::create(builder, types.get(type), elements);
}

Value ForwardSweep::emitTangent(Operation *op, Operation *copy) {
  if (llvm::none_of(op->getOperands(),
                    [&](Value operand) { return tangents.contains(operand); }))
    return {};
  Value result = op->getResult(0);
  if (hasRule(op)) {
    PrecisionScope precision(builder, op);
    auto [tangent, isSaturated] =
        applyRule(builder, op, copy,
                  llvm::map_to_vector(
                      op->getOperands(),
                      [&](Value operand) { return tangents.lookup(operand); }),
                  infinities, RuleUse::Run);
    return (isSaturated.isZero() ? tangent : select(isSaturated, {}, tangent))
        .getValue();
  }
  if (auto select = dyn_cast<SelectOp>(op)) {
    Value ifTrue = getTangentOrZero(select.getTrueValue());
    Value ifFalse = getTangentOrZero(select.getFalseValue());
    return SelectOp::create(builder, primals.lookup(select.getCondition()),
                            ifTrue, ifFalse);
  }
  if (isa<ExtractOp, InsertOp, ConstructOp>(op))
    return emitAggregateTangent(op);

  // What remains is linear in its one operand: a conversion, splat or swizzle.
  Operation *linear = builder.clone(*op);
  linear->setLoc(builder.getLoc());
  linear->setOperand(0, tangents.lookup(op->getOperand(0)));
  linear->getResult(0).setType(context.types.get(result.getType()));
  return linear->getResult(0);
}

LogicalResult ForwardSweep::callDerivative(CallOp call) {
  FuncOp derivative = context.getDerivative(call, Sweep::Forward);
  if (failed(matchForward(context.getCallee(call), derivative)))
    return failure();
  Differentials differentials = context.getDifferentials(builder, derivative);
  Values arguments;
  for (auto [input, pair] :
       llvm::zip(call.getArguments(), derivative.getArgumentTypes())) {
    if (failed(verifyPointerTangent(context, call, lookup(input), pair)))
      return failure();
    arguments.push_back(differentials.join(lookup(input), pair));
  }
  auto paired = CallOp::create(builder, derivative, arguments);
  for (auto [result, pair] : llvm::zip(call.getResults(), paired.getResults()))
    map(result, differentials.split(pair, result.getType()));
  // The rule's own load would hide from an outer derivative where the value's
  // gradient goes.
  FuncOp callee = context.getCallee(call);
  if (context.isInner() && callee.getForwardDerivativeAttr() &&
      context.nesting.isSource(callee) &&
      context.effects.getSummary(callee).isRemovable())
    builder.clone(*call, primals);
  return success();
}

void ForwardSweep::copyExit(Operation *op) {
  Values extra;
  for (OpOperand &operand : op->getOpOperands())
    if (activity.isActive(getDestination(operand)))
      extra.push_back(getTangentOrZero(operand.get()));
  appendOperands(builder.clone(*op, primals), extra);
}

LogicalResult ForwardSweep::copyRegionOp(Operation *op,
                                         ReturnEmitter emitReturn) {
  auto getActive = [&](auto values) {
    return llvm::filter_to_vector(
        values, [&](Value value) { return activity.isActive(value); });
  };
  auto carried = getActive(op->getRegion(0).getArguments());
  Values inits = llvm::map_to_vector(carried, [&](BlockArgument argument) {
    return getTangentOrZero(op->getOperand(argument.getArgNumber()));
  });
  Operation *copy = builder.insert(op->cloneWithoutRegions(primals));
  appendOperands(copy, inits);

  for (auto [from, to] : llvm::zip(op->getRegions(), copy->getRegions())) {
    Block &block = to.emplaceBlock();
    for (BlockArgument argument : from.getArguments())
      primals.map(argument,
                  block.addArgument(argument.getType(), argument.getLoc()));
    for (auto [argument, init] : llvm::zip(carried, inits))
      map(argument,
          {primals.lookup(argument),
           block.addArgument(init.getType(), withoutValueNames(op->getLoc()))});
    OpBuilder::InsertionGuard guard(builder);
    builder.setInsertionPointToEnd(&block);
    if (failed(copyBlock(from.front(), emitReturn)))
      return failure();
  }

  auto results = getActive(op->getResults());
  Block *anchor = &copy->getRegion(0).front();
  ValueRange resultTangents =
      addResults(copy, llvm::map_to_vector(results, [&](Value result) {
                   return context.types.get(result.getType());
                 }));
  primals.map(op->getResults(), anchor->getParentOp()->getResults());
  for (auto [result, tangent] : llvm::zip(results, resultTangents))
    map(result, {primals.lookup(result), tangent});
  return success();
}

LogicalResult ForwardSweep::copyBlock(Block &block, ReturnEmitter emitReturn) {
  for (Operation &op : block) {
    builder.setLoc(withoutValueNames(op.getLoc()));
    if (isa<ReturnOp>(op)) {
      emitReturn(llvm::map_to_vector(
          op.getOperands(), [&](Value value) { return lookup(value); }));
    } else if (op.hasTrait<OpTrait::IsTerminator>()) {
      copyExit(&op);
    } else if (op.getNumRegions()) {
      if (failed(copyRegionOp(&op, emitReturn)))
        return failure();
    } else if (auto call = dyn_cast<CallOp>(op);
               call && activity.isActive(call)) {
      if (failed(callDerivative(call)))
        return failure();
    } else {
      Operation *copy = builder.clone(op, primals);
      if (op.getNumResults() == 1 && activity.isActive(op.getResult(0)))
        map(op.getResult(0), {copy->getResult(0), emitTangent(&op, copy)});
    }
  }
  return success();
}

LogicalResult ForwardSweep::run(Block &body, ArrayRef<Dual> arguments,
                                ReturnEmitter emitReturn) {
  for (auto [argument, dual] : llvm::zip(body.getArguments(), arguments))
    map(argument, dual);
  return copyBlock(body, emitReturn);
}

} // namespace mlir::slangir::autodiff
