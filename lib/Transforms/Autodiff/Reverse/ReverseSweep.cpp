// Reverse mode, for branches and calls.

#include "ReverseSweep.h"

#include "../Custom/BackwardRules.h"
#include "../Forward/ForwardSweep.h"
#include "../Types/Signature.h"
#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/Precision.h"
#include "ShaderDialect/Transforms/Optimize/ValueNames.h"
#include "Transpose.h"

#include "llvm/Support/SaveAndRestore.h"

namespace mlir::slangir::autodiff {

/// A run of ops under one mask gets a branch in place of selects once it has
/// this many products, or any call. Such branches nest at most `deepestRun`
/// deep.
static constexpr unsigned productsPerBranch = 8;
static constexpr unsigned deepestRun = 3;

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
  SmallVector<int32_t, 1> gradients;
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
    if (parameter.active && result && !context.types.isPointerLike(primalType))
      gradients.push_back(static_cast<int32_t>(index));
    if (failed(verifyPointerTangent(context, call, dual, type)))
      return failure();
    if (parameter.givesAdjoint() && isFloatShaped(primalType) &&
        !readsPrimal(derivative, index))
      dual.primal = createUndef(builder, builder.getLoc(), primalType);
    arguments.push_back(input ? differentials.join(dual, type)
                              : differentials.toDifferential(dual, type));
  }

  auto backward = CallOp::create(builder, derivative, arguments);
  reversal.calls[backward] = std::move(gradients);
  orderedCalls +=
      classifyBackward(context, context.getCallee(call)) == BackwardKind::Any;
  for (const BackwardParameter &parameter : *signature) {
    if (!parameter.givesAdjoint())
      continue;
    Value input = call.getOperand(parameter.primal.input.value_or(0));
    Value pair = backward.getResult(parameter.derivative.result.value_or(0));
    add(input,
        Adjoint::unknown(differentials.split(pair, input.getType()).tangent));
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
    reversal.blocks[&block] = builder.getInsertionBlock();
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
  // A loop carries a mask itself, and an additive rule is harmless with zeros.
  auto call = dyn_cast<CallOp>(op);
  bool needsMask = call && classifyBackward(context, context.getCallee(call)) ==
                               BackwardKind::Linear;
  SetVector<Value> masks;
  for (Adjoint &adjoint : results) {
    if (!adjoint)
      continue;
    if (needsMask && !isAggregate(adjoint.value.getType()))
      adjoint = adjoints.maskGaps(adjoint);
    adjoint = adjoints.withScalarMask(adjoint);
    masks.insert(needsMask || adjoint.kind == MaskKind::Choice ? adjoint.mask
                                                               : Value());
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
      adjoint = {adjoint.value, {}, /*isClean=*/true, adjoint.gaps};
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
    if (Adjoint &adjoint = results.back();
        adjoint.mask && adjoint.kind == MaskKind::Saturation &&
        !infinities.mayBeInfinite(result)) {
      builder.setLoc(withoutValueNames(op->getLoc()));
      adjoint = {adjoints.resolve(adjoint, result.getType()),
                 {},
                 /*isClean=*/true,
                 adjoint.gaps};
    }
    // An adjoint that already has uses belongs to another primal, and keeps
    // that name.
    if (results.back().value.use_empty())
      nameDerivative(results.back().value, result);
  }
  if (!isReached && !activity.isRequired(op))
    return;

  builder.setLoc(withoutValueNames(op->getLoc()));
  PrecisionScope precision(builder, op);
  if (isa<ConditionalOpInterface>(op))
    reverseBranch(op, results);
  else if (isa<LoopOp, CallOp>(op))
    reverseIfNeeded(op, std::move(results));
  else
    propagateAdjoint(builder, context.types, adjoints, infinities, op,
                     results.front(),
                     [&](Value value) { return activity.isActive(value); });
}

/// Finds the run of ops that ends at `last` and gets all its adjoints from
/// `last`, going back no further than `begin`. Returns its first op, and
/// whether it has enough products to be worth a branch.
std::pair<Block::iterator, bool> ReverseSweep::findRun(Block::iterator begin,
                                                       Block::iterator last) {
  auto isPlain = [&](Operation &op) {
    return op.getNumRegions() == 0 && !activity.isRequired(&op);
  };
  if (!isPlain(*last))
    return {last, false};
  unsigned products = 0;
  Block::iterator first = last;
  for (; first != begin; --first) {
    Operation &op = *std::prev(first);
    if (!isPlain(op) || llvm::any_of(op.getResults(), [&](Value result) {
          return static_cast<bool>(adjoints.lookup(result));
        }))
      break;
    if (auto call = dyn_cast<CallOp>(op))
      products += activity.isActive(call) ? productsPerBranch : 0;
    else if (isa<MulOp, DivOp, IntrinsicOp>(op) && op.getNumResults() == 1)
      products += activity.isActive(op.getResult(0));
  }
  return {first, products >= productsPerBranch};
}

/// Reverses `ops` under one test of the last one's mask. A row of a dense
/// layer behind a ReLU would otherwise select once for each of its weights.
void ReverseSweep::reverseRun(llvm::iterator_range<Block::iterator> ops) {
  Value result = std::prev(ops.end())->getResult(0);
  builder.setLoc(withoutValueNames(result.getLoc()));
  Adjoint adjoint = adjoints.take(result);
  llvm::SaveAndRestore nested(runDepth, runDepth + 1);
  adjoints.branch(
      IfOp::create(builder, TypeRange(), adjoint.mask), [&](unsigned region) {
        if (region != 0)
          return;
        adjoints.add(result,
                     {adjoint.value, {}, /*isClean=*/true, adjoint.gaps});
        sweep(ops);
      });
}

void ReverseSweep::sweep(llvm::iterator_range<Block::iterator> ops) {
  auto mayStartRun = [&](Operation &op) {
    if (op.getNumResults() != 1 || runDepth == deepestRun)
      return false;
    Adjoint adjoint = adjoints.lookup(op.getResult(0));
    return adjoint.mask && adjoint.kind == MaskKind::Choice &&
           adjoint.value.getType().isFloat();
  };
  for (Block::iterator end = ops.end(); end != ops.begin();) {
    Block::iterator first = std::prev(end);
    bool isWorthBranch = false;
    if (mayStartRun(*first))
      std::tie(first, isWorthBranch) = findRun(ops.begin(), first);
    if (isWorthBranch)
      reverseRun({first, end});
    else
      for (Operation &op : llvm::reverse(llvm::make_range(first, end)))
        reverseOp(&op);
    end = first;
  }
}

FailureOr<Reversal>
ReverseSweep::run(llvm::iterator_range<Block::iterator> ops) {
  sweep(ops);
  if (hadError)
    return failure();
  return std::move(reversal);
}

} // namespace mlir::slangir::autodiff
