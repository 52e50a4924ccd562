// Relates a function's inputs and results to those of its derivatives.

#include "Signature.h"

#include "ShaderDialect/Transforms/Optimize/ValueNames.h"

namespace mlir::slangir::autodiff {

SmallVector<Position> getPositions(FuncOp function) {
  SmallVector<ParameterAttr> parameters = function.getSourceParameters();
  size_t written = llvm::count_if(parameters, [](ParameterAttr parameter) {
    return parameter.getDirection() != Direction::In;
  });
  Position returned;
  unsigned input = 0;
  unsigned result = 0;
  if (function.getNumResults() > written)
    returned.result = result++;

  SmallVector<Position> positions;
  for (ParameterAttr parameter : parameters) {
    Position &position = positions.emplace_back();
    if (parameter.getDirection() != Direction::Out)
      position.input = input++;
    if (parameter.getDirection() != Direction::In)
      position.result = result++;
  }
  positions.push_back(returned);
  return positions;
}

Type getTypeAt(FuncOp function, Position position) {
  if (position.input)
    return function.getArgumentTypes()[*position.input];
  return position.result ? function.getResultTypes()[*position.result] : Type();
}

SmallVector<bool> getActivity(FuncOp function) {
  SmallVector<bool> active;
  for (ParameterAttr parameter : function.getSourceParameters())
    active.push_back(!parameter.getNoDiff());
  active.push_back(getPositions(function).back().result &&
                   !function.getNoDiffResult());
  return active;
}

static bool isSameOrPaired(Type type, Type pair) {
  if (type == pair)
    return true;
  auto record = dyn_cast<StructType>(pair);
  if (!record)
    return false;
  if (record.getKind() == StructKind::Pack)
    return getElementCount(type) == getElementCount(pair);
  return record.getFields().size() == 2 && getElementTypeAt(pair, 0) == type;
}

LogicalResult reportMismatch(FuncOp primal, FuncOp derivative) {
  return emitError(derivative.getLoc())
         << "'" << derivative.getDisplayName()
         << "' does not have the signature of a derivative of '"
         << primal.getDisplayName() << "'";
}

LogicalResult matchForward(FuncOp primal, FuncOp derivative) {
  if (llvm::equal(primal.getArgumentTypes(), derivative.getArgumentTypes(),
                  isSameOrPaired) &&
      llvm::equal(primal.getResultTypes(), derivative.getResultTypes(),
                  isSameOrPaired))
    return success();
  return reportMismatch(primal, derivative);
}

FailureOr<BackwardSignature> matchBackward(FuncOp primal, FuncOp derivative) {
  SmallVector<ParameterAttr> parameters = primal.getSourceParameters();
  SmallVector<Position> positions = getPositions(derivative);
  ArrayRef<Position> remaining = ArrayRef(positions).drop_back();
  DerivativeAttr request = derivative.getDerivativeAttr();
  auto isPassed = [&](size_t index) {
    if (index == parameters.size())
      return !remaining.empty();
    if (request && index < request.getActive().asArrayRef().size())
      return request.getActive()[index];
    return !parameters[index].getNoDiff();
  };

  BackwardSignature signature;
  for (auto [index, position] : llvm::enumerate(getPositions(primal))) {
    if (!position.input && !(position.result && isPassed(index)))
      continue;
    if (remaining.empty())
      return reportMismatch(primal, derivative);
    BackwardParameter parameter{position, remaining.consume_front(), true};
    if (!parameter.derivative.input)
      return reportMismatch(primal, derivative);
    if (position.input) {
      Type type = primal.getArgumentTypes()[*position.input];
      Type pair = derivative.getArgumentTypes()[*parameter.derivative.input];
      if (!isSameOrPaired(type, pair))
        return reportMismatch(primal, derivative);
      parameter.active = type != pair;
    }
    signature.push_back(parameter);
  }
  if (!remaining.empty())
    return reportMismatch(primal, derivative);
  return signature;
}

bool isSplitPass(FuncOp function) {
  DerivativeAttr derivative = function.getDerivativeAttr();
  return derivative && (derivative.getMode() == DerivativeMode::PrimalPass ||
                        derivative.getMode() == DerivativeMode::PropagatePass);
}

bool isPrimalPass(FuncOp pass, FuncOp primal, Type contextType) {
  bool returns = getPositions(primal).back().result.has_value();
  if (pass.getArgumentTypes() != primal.getArgumentTypes() ||
      pass.getNumResults() == 0 ||
      pass.getResultTypes().drop_front() !=
          primal.getResultTypes().drop_front(returns))
    return false;
  Type tuple = pass.getResultTypes().front();
  if (tuple == contextType)
    return !returns;
  return getTypeAtPath(tuple, Path{int64_t(0), int64_t(1)}) == contextType &&
         (!returns || getTypeAtPath(tuple, Path{int64_t(0), int64_t(0)}) ==
                          primal.getResultTypes().front());
}

FailureOr<PropagateSignature>
matchPropagate(FuncOp primal, ArrayRef<bool> active, FuncOp propagate) {
  PropagateSignature signature;
  SmallVector<Position> others;
  for (auto [parameter, position] :
       llvm::zip(propagate.getSourceParameters(), getPositions(propagate))) {
    if (parameter.getDecorations().getPrimalContext())
      signature.context = position;
    else
      others.push_back(position);
  }
  ArrayRef<Position> remaining = others;
  for (auto [position, isActive] : llvm::zip(getPositions(primal), active)) {
    if (!isActive)
      continue;
    if (remaining.empty() || !getTypeAt(primal, position) ||
        remaining.front().input.has_value() != position.result.has_value() ||
        remaining.front().result.has_value() != position.input.has_value())
      return reportMismatch(primal, propagate);
    signature.gradients.push_back(
        {position, remaining.consume_front(), getTypeAt(primal, position)});
  }
  if (!remaining.empty() || !signature.context.input ||
      getPositions(propagate).back().result)
    return reportMismatch(primal, propagate);
  return signature;
}

static Type getInternalPair(Type type, TangentTypes &types) {
  Type tangent = types.get(type);
  if (!tangent)
    return type;
  OpBuilder builder(type.getContext());
  return StructType::get(type.getContext(),
                         builder.getStringAttr("TangentPair"),
                         builder.getTypeArrayAttr(type),
                         {FieldAttr::get(builder.getStringAttr("p"), type),
                          FieldAttr::get(builder.getStringAttr("d"), tangent)},
                         /*decorations=*/nullptr);
}

FuncOp declareInternalDerivative(FuncOp primal, DerivativeMode mode,
                                 TangentTypes &types) {
  MLIRContext *context = primal.getContext();
  OpBuilder builder(context);
  auto pair = [&](Type type) { return getInternalPair(type, types); };
  SmallVector<ParameterAttr> source = primal.getSourceParameters();
  bool isForward = mode == DerivativeMode::Forward;

  SmallVector<bool> active;
  SmallVector<Attribute> parameters;
  SmallVector<Type> inputs;
  SmallVector<Type> results;
  for (auto [index, position] : llvm::enumerate(getPositions(primal))) {
    Type type = getTypeAt(primal, position);
    active.push_back(type && types.get(type));
    if (!position.input && !active.back())
      continue;
    bool isPaired = position.input && active.back();
    inputs.push_back(position.input ? pair(type) : types.get(type));
    if (isPaired)
      results.push_back(inputs.back());
    parameters.push_back(ParameterAttr::get(
        context,
        index < source.size() ? source[index].getName()
                              : builder.getStringAttr("d_result"),
        isPaired ? Direction::InOut : Direction::In, !active.back(),
        /*decorations=*/nullptr));
  }
  if (isForward) {
    inputs = llvm::map_to_vector(primal.getArgumentTypes(), pair);
    results = llvm::map_to_vector(primal.getResultTypes(), pair);
    parameters.assign(source.begin(), source.end());
  }

  StringRef suffix = isForward ? "_fwd" : "_bwd";
  auto derivative = FuncOp::create(builder, primal.getLoc(),
                                   (primal.getName() + suffix).str(),
                                   builder.getFunctionType(inputs, results));
  derivative.setSourceName((primal.getDisplayName() + suffix).str());
  derivative.setParametersAttr(builder.getArrayAttr(parameters));
  derivative.setValueForm(true);
  derivative.setDerivativeAttr(DerivativeAttr::get(
      context, mode, FlatSymbolRefAttr::get(primal.getSymNameAttr()),
      builder.getDenseBoolArrayAttr(active)));
  return derivative;
}

Builder startBody(FuncOp function) {
  Block *body = function.addEntryBlock();
  unsigned input = 0;
  for (ParameterAttr parameter : function.getSourceParameters()) {
    if (parameter.getDirection() == Direction::Out)
      continue;
    BlockArgument argument = body->getArgument(input++);
    if (!parameter.getName().empty())
      suggestValueName(argument, parameter.getName());
  }
  return Builder::atBlockEnd(function.getLoc(), body);
}

} // namespace mlir::slangir::autodiff
