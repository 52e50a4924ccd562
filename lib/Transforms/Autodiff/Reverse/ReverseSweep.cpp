// Reverse mode, for branches and calls.

#include "ReverseSweep.h"

#include "../Analysis/Singularities.h"
#include "../Forward/ForwardSweep.h"
#include "../Types/Signature.h"
#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/Precision.h"
#include "ShaderDialect/Transforms/Optimize/ValueNames.h"
#include "Transpose.h"

namespace mlir::slangir::autodiff {

void ReverseSweep::add(Value primal, Adjoint adjoint) {
  if (activity.isActive(primal))
    adjoints.add(primal, adjoint);
}

//===----------------------------------------------------------------------===//
// Calls
//===----------------------------------------------------------------------===//

/// Whether a backward derivative reads the value in a pair, rather than only
/// hand it back. If not, that value needs no checkpoint.
static bool readsPrimal(FuncOp derivative, unsigned input) {
  if (derivative.isDeclaration())
    return true;
  auto isOnlyReturned = [](Operation *op) {
    return llvm::all_of(op->getUsers(), llvm::IsaPred<ReturnOp>);
  };
  return !llvm::all_of(
      derivative.getArgument(input).getUsers(), [&](Operation *user) {
        if (auto insert = dyn_cast<InsertOp>(user))
          return isOnlyReturned(insert);
        auto extract = dyn_cast<ExtractOp>(user);
        if (!extract)
          return isa<ReturnOp>(user);
        return extract.getStaticPath().front() != 0 ||
               llvm::all_of(extract->getUsers(), [&](Operation *pair) {
                 return isa<ConstructOp>(pair) && isOnlyReturned(pair) &&
                        pair->getOperands().back() != extract.getResult();
               });
      });
}

LogicalResult ReverseSweep::reverseCall(CallOp call,
                                        ArrayRef<Adjoint> results) {
  FuncOp derivative = context.getDerivative(call, Sweep::Reverse);
  FailureOr<BackwardSignature> signature =
      matchBackward(context.getCallee(call), derivative);
  if (failed(signature))
    return failure();
  Differentials differentials = context.getDifferentials(builder, derivative);

  Values arguments;
  for (const BackwardParameter &parameter : *signature) {
    unsigned index = arguments.size();
    Type type = derivative.getArgumentTypes()[index];
    auto [input, result] = parameter.primal;
    Dual dual{input ? call.getOperand(*input)
                    : call.getResult(result.value_or(0)),
              {}};
    Type primalType = dual.primal.getType();
    if (context.types.isPointerLike(primalType))
      dual.tangent = pointers.lookup(dual.primal);
    else if (parameter.active && result && results[*result])
      dual.tangent = adjoints.resolve(results[*result], primalType);
    if (failed(verifyPointerTangent(context, call, dual, type)))
      return failure();
    if (parameter.givesAdjoint() && isFloatShaped(primalType) &&
        !readsPrimal(derivative, index))
      dual.primal = createUndef(builder, builder.getLoc(), primalType);
    arguments.push_back(input ? differentials.join(dual, type)
                              : differentials.toDifferential(dual, type));
  }

  auto backward = CallOp::create(builder, derivative, arguments);
  orderedCalls += !context.onlyAccumulates(derivative);
  for (const BackwardParameter &parameter : *signature) {
    if (!parameter.givesAdjoint())
      continue;
    Value input = call.getOperand(parameter.primal.input.value_or(0));
    Value pair = backward.getResult(parameter.derivative.result.value_or(0));
    add(input, {differentials.split(pair, input.getType()).tangent});
  }
  return success();
}

//===----------------------------------------------------------------------===//
// Control flow
//===----------------------------------------------------------------------===//

void ReverseSweep::reverseBranch(Operation *op, ArrayRef<Adjoint> results) {
  Operation *reversed = nullptr;
  if (auto choice = dyn_cast<SwitchOp>(op))
    reversed = SwitchOp::create(builder, TypeRange(), choice.getSelector(),
                                choice.getLabels());
  else
    reversed = IfOp::create(builder, TypeRange(), op->getOperand(0));
  adjoints.branch(reversed, [&](unsigned index) {
    Block &block = op->getRegion(index).front();
    mirror.blocks[&block] = builder.getInsertionBlock();
    for (auto [value, adjoint] :
         llvm::zip(block.getTerminator()->getOperands(), results))
      add(value, adjoint);
    sweep(block.without_terminator());
  });
}

/// Reverses a loop or a call, under a test of whether any adjoint reached it.
void ReverseSweep::reverseIfNeeded(Operation *op, ResultAdjoints results) {
  auto reverse = [&] {
    if (auto loop = dyn_cast<LoopOp>(op))
      reverseLoop(loop, results);
    else if (failed(reverseCall(cast<CallOp>(op), results)))
      hadError = true;
  };
  SetVector<Value> masks;
  for (Adjoint &adjoint : results) {
    adjoint = adjoints.withScalarMask(adjoint);
    if (adjoint)
      masks.insert(adjoint.mask);
  }
  if (activity.isRequired(op) || masks.contains(Value()))
    return reverse();
  Value reached = masks.front();
  for (Value mask : llvm::drop_begin(masks))
    reached = adjoints.either(reached, mask);
  if (!reached)
    return reverse();

  for (Adjoint &adjoint : results)
    if (adjoint.mask == reached)
      adjoint = {adjoint.value};
  adjoints.branch(IfOp::create(builder, TypeRange(), reached),
                  [&](unsigned region) {
                    if (region == 0)
                      reverse();
                  });
}

void ReverseSweep::reverseOp(Operation *op) {
  ResultAdjoints results;
  bool isReached = false;
  for (Value result : op->getResults()) {
    results.push_back(adjoints.take(result));
    if (!results.back())
      continue;
    isReached = true;
    // A value that was passed on from elsewhere is not this one's to name.
    if (results.back().value.use_empty())
      nameDerivative(results.back().value, result);
  }
  if (!isReached && !activity.isRequired(op))
    return;

  builder.setLoc(withoutValueNames(op->getLoc()));
  PrecisionScope precision(builder, op);
  if (isa<IfOp, SwitchOp>(op))
    reverseBranch(op, results);
  else if (isa<LoopOp, CallOp>(op))
    reverseIfNeeded(op, std::move(results));
  else
    propagateAdjoint(builder, context.types, adjoints, op, results.front(),
                     [&](Value value) { return activity.isActive(value); });
}

void ReverseSweep::sweep(llvm::iterator_range<Block::iterator> ops) {
  for (Operation &op : llvm::reverse(ops))
    reverseOp(&op);
}

FailureOr<Mirror> ReverseSweep::run(llvm::iterator_range<Block::iterator> ops) {
  singular = findSingularValues(*ops.begin()->getBlock());
  sweep(ops);
  if (hadError)
    return failure();
  return std::move(mirror);
}

} // namespace mlir::slangir::autodiff
