// Lets a reverse sweep use a handwritten primal pass and its context.

#include "HandwrittenPasses.h"

#include "../Analysis/Dataflow.h"
#include "../Types/Signature.h"
#include "ShaderDialect/Dialect/Constants.h"

namespace mlir::slangir::autodiff {

/// The link takes the context, then a tangent for each active input. It returns
/// a struct of one for each active result, if there is any.
static FuncOp createLink(Context &context, FuncOp primal, Type contextType,
                         const PropagateSignature &signature) {
  Builder builder(primal.getLoc(), primal.getContext());
  SmallVector<Type> inputs{contextType};
  SmallVector<FieldAttr> outputs;
  for (auto [position, propagate, type] : signature.gradients) {
    Type tangent = context.types.get(type);
    if (tangent && position.input)
      inputs.push_back(tangent);
    if (tangent && position.result)
      outputs.push_back(FieldAttr::get(
          builder.getStringAttr("d" + Twine(outputs.size())), tangent));
  }
  SmallVector<Type> results;
  if (!outputs.empty())
    results.push_back(
        StructType::get(builder.getStringAttr("Gradients"), outputs));

  auto link = FuncOp::create(builder, (primal.getName() + ".link").str(),
                             builder.getFunctionType(inputs, results));
  link.setSourceName(primal.getDisplayName());
  link.setValueForm(true);
  context.symbols.insert(link, std::next(primal->getIterator()));
  builder.setInsertionPointToEnd(link.addEntryBlock());
  ReturnOp::create(builder, llvm::map_to_vector(results, [&](Type type) {
                     return createZero(builder, builder.getLoc(), type);
                   }));
  return link;
}

static void defineLinkDerivative(Context &context, FuncOp link,
                                 FuncOp propagate,
                                 const PropagateSignature &signature) {
  FuncOp rule = context.declareInternal(link, Sweep::Reverse);
  rule.removeDerivativeAttr();
  link.setBackwardDerivativeAttr(SymbolRefAttr::get(rule));
  Builder builder = startBody(rule);
  Differentials internal = context.getDifferentials(builder, rule);
  Differentials user = context.getDifferentials(builder, propagate);

  Type contextType = link.getArgumentTypes().front();
  Value saved = internal.split(rule.getArgument(0), contextType).primal;
  Values arguments(propagate.getNumArguments(), saved);
  int64_t output = 0;
  for (auto [primal, position, type] : signature.gradients) {
    if (!position.input)
      continue;
    Value gradient;
    if (context.types.get(type))
      gradient = ExtractOp::create(builder, rule.getArguments().back(),
                                   PathRef{output++});
    arguments[*position.input] =
        user.toDifferential(type, gradient, getTypeAt(propagate, position));
  }
  auto call = CallOp::create(builder, propagate, arguments);

  // Each input that is paired comes back with its gradient.
  Values pairs;
  if (context.types.get(contextType))
    pairs.push_back(
        internal.join({saved, {}}, rule.getArgumentTypes().front()));
  unsigned input = 1;
  for (auto [primal, position, type] : signature.gradients) {
    Type tangent = context.types.get(type);
    if (!tangent || !position.result)
      continue;
    Value pair = rule.getArgument(input++);
    pairs.push_back(
        internal.join({internal.split(pair, tangent).primal,
                       user.toTangent(type, call.getResult(*position.result))},
                      pair.getType()));
  }
  ReturnOp::create(builder, pairs);
}

LogicalResult callPrimalPass(Context &context, CallOp call) {
  FuncOp primal = context.getCallee(call);
  FuncOp pass = context.getDerivative(call, Sweep::Reverse);
  FuncOp propagate = context.resolve(pass.getPropagatePassAttr());
  FailureOr<PropagateSignature> signature =
      matchPropagate(primal, getActivity(primal), propagate);
  if (failed(signature))
    return failure();
  Type contextType = getTypeAt(propagate, signature->context);
  if (!isPrimalPass(pass, primal, contextType))
    return reportMismatch(primal, pass);
  FuncOp &link = context.propagateLinks[primal];
  if (!link) {
    link = createLink(context, primal, contextType, *signature);
    defineLinkDerivative(context, link, propagate, *signature);
  }

  Builder builder(call.getLoc(), call);
  auto applied = CallOp::create(builder, pass, call.getArguments());
  applied->setDiscardableAttr(primalPassAttrName, builder.getUnitAttr());
  Value tuple = applied.getResult(0);
  auto getElement = [&](int64_t index) -> Value {
    return ExtractOp::create(builder, tuple, Path{int64_t(0), index});
  };
  Values results = applied.getResults().drop_front();
  if (results.size() < call.getNumResults())
    results.insert(results.begin(), getElement(0));

  Values arguments{tuple.getType() == contextType ? tuple : getElement(1)};
  for (auto [position, unused, type] : signature->gradients)
    if (Type tangent = context.types.get(type); tangent && position.input)
      arguments.push_back(AttachTangentOp::create(
          builder, createZero(builder, builder.getLoc(), tangent),
          call.getOperand(*position.input)));
  auto linked = CallOp::create(builder, link, arguments);
  int64_t output = 0;
  for (auto [position, unused, type] : signature->gradients)
    if (context.types.get(type) && position.result)
      results[*position.result] = AttachTangentOp::create(
          builder, results[*position.result],
          ExtractOp::create(builder, linked.getResult(0), PathRef{output++}));
  call.replaceAllUsesWith(results);
  call.erase();
  return success();
}

} // namespace mlir::slangir::autodiff
