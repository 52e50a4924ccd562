// Defines a context type, and the primal pass and the propagate pass that share
// it.

#include "DefineSplit.h"

#include "../Checkpoint/Checkpoint.h"
#include "../Checkpoint/Plan.h"
#include "../Custom/Linearity.h"
#include "../Reverse/Sweeps.h"
#include "../Types/Signature.h"
#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/ResourceOps.h"
#include "ShaderDialect/Transforms/Optimize/Transforms.h"
#include "ShaderDialect/Transforms/Optimize/ValueNames.h"

#include "mlir/IR/AttrTypeSubElements.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/xxhash.h"

namespace mlir::slangir::autodiff {
namespace {

class Splitter {
public:
  Splitter(Context &context, FuncOp primal, ArrayRef<bool> active)
      : context(context), primal(primal), active(active),
        builder(primal.getLoc(), primal.getContext()) {
    for (auto [position, isActive] : llvm::zip(getPositions(primal), active))
      if (Type type = getTypeAt(primal, position);
          isActive && type && context.types.get(type))
        gradients.push_back(position);
  }

  FailureOr<Reversal> emitSweeps(FuncOp flat);
  /// Returns the context's fields.
  Checkpoints cut();
  StructType getContextType() const { return contextType; }
  LogicalResult definePrimalPass(FuncOp pass);
  LogicalResult definePropagatePass(FuncOp pass);

private:
  int64_t getFingerprint();

  Context &context;
  FuncOp primal;
  ArrayRef<bool> active;
  Builder builder;
  /// The primal's parameters, and its result, that have a gradient.
  SmallVector<Position> gradients;
  /// Takes the primal's inputs, then the gradients of its results. Before the
  /// cut it returns the primal's results, then the gradients of its inputs;
  /// afterwards those results, then the context.
  OwningOpRef<FuncOp> first;
  /// Takes the context, then the gradients of the results.
  OwningOpRef<FuncOp> second;
  StructType contextType;
  int64_t fingerprint = 0;
};

} // namespace

FailureOr<Reversal> Splitter::emitSweeps(FuncOp flat) {
  auto types = llvm::to_vector(primal.getArgumentTypes());
  for (Position position : gradients)
    if (position.result)
      types.push_back(context.types.get(getTypeAt(primal, position)));
  first = createScratchFunction(builder, primal, types);

  // Checkpointing decides for results of ops, so each input becomes one.
  SmallVector<Dual> inputs;
  for (auto [parameter, position] :
       llvm::zip(primal.getSourceParameters(), getPositions(primal)))
    if (position.input) {
      inputs.push_back(
          {DetachOp::create(builder, first->getArgument(*position.input)), {}});
      if (!parameter.getName().empty())
        suggestValueName(inputs.back().primal, parameter.getName());
    }
  Sweeps sweeps(context, *first, builder);
  FailureOr<Values> results = sweeps.emitPrimal(flat, inputs);
  if (failed(results))
    return failure();

  Values activeInputs;
  SmallVector<Dual> outputs;
  for (auto [input, result] : gradients) {
    if (input)
      activeInputs.push_back(inputs[*input].primal);
    if (result)
      outputs.push_back({(*results)[*result],
                         first->getArgument(inputs.size() + outputs.size())});
  }
  if (failed(sweeps.emitReverse(activeInputs, outputs)))
    return failure();
  Values returned;
  for (Value input : activeInputs) {
    Value gradient = sweeps.takeGradient(input);
    returned.push_back(
        gradient ? gradient
                 : context.types.createZero(builder, input.getType()));
  }
  finishScratchFunction(builder, returned);

  // This op holds the primal's results, and marks the place of the cut.
  builder.setInsertionPoint(sweeps.getReverseStart());
  SaveOp::create(builder, /*stack=*/0, *results);
  Reversal reversal = sweeps.finish();
  reversal.isSplit = true;
  return reversal;
}

/// A hash of the code that fills and reads the context.
int64_t Splitter::getFingerprint() {
  std::string text;
  first->getBody().walk([&](Operation *op) {
    text += op->getName().stripDialect();
    for (Type type : op->getResultTypes())
      text += std::to_string(getByteSize(type));
  });
  return static_cast<uint32_t>(llvm::xxh3_64bits(text)) | 1;
}

Checkpoints Splitter::cut() {
  eliminateDeadCode(*first, context.effects);
  fingerprint = getFingerprint();
  Block &body = first->front();
  SaveOp save = *body.getOps<SaveOp>().begin();
  unsigned arity = primal.getNumArguments();
  second = createScratchFunction(builder, primal,
                                 first->getArgumentTypes().drop_front(arity));
  Block &reverse = second->front();
  second->setFunctionType(builder.getFunctionType(second->getArgumentTypes(),
                                                  first->getResultTypes()));
  reverse.getOperations().splice(reverse.end(), body.getOperations(),
                                 std::next(save->getIterator()), body.end());
  for (auto [from, to] :
       llvm::zip(body.getArguments().drop_front(arity), reverse.getArguments()))
    from.replaceAllUsesWith(to);
  body.eraseArguments(arity, body.getNumArguments() - arity);

  llvm::MapVector<Value, SmallVector<OpOperand *>> residuals;
  second->getBody().walk([&](Operation *op) {
    for (OpOperand &use : op->getOpOperands())
      if (use.get().getParentBlock() == &body)
        residuals[use.get()].push_back(&use);
  });

  builder.setInsertionPointToEnd(&body);
  Values values{createCounterConstant(builder, fingerprint)};
  llvm::append_range(values, llvm::make_first_range(residuals));
  Checkpoints fields;
  llvm::StringSet<> names;
  for (Value value : values) {
    StringAttr source = getValueName(value);
    std::string name = source ? source.str() : "value";
    if (fields.empty())
      name = "fingerprint";
    while (!names.insert(name).second)
      name += "_" + std::to_string(fields.size());
    fields.push_back({Checkpoint::Role::Field, value.getType(), value.getLoc(),
                      builder.getStringAttr(name)});
  }
  contextType = StructType::get(
      builder.getStringAttr(primal.getDisplayName() + ".Context"),
      llvm::map_to_vector(fields, [](const Checkpoint &field) {
        return FieldAttr::get(field.name, field.type);
      }));

  Values results = save.getResiduals();
  save.erase();
  results.push_back(ConstructOp::create(builder, contextType, values));
  first->setFunctionType(
      builder.getFunctionType(primal.getArgumentTypes(), {}));
  finishScratchFunction(builder, results);

  Value saved = reverse.insertArgument(0U, contextType, builder.getLoc());
  second->setFunctionType(builder.getFunctionType(reverse.getArgumentTypes(),
                                                  second->getResultTypes()));
  builder.setInsertionPointToStart(&reverse);
  for (auto [index, residual] : llvm::enumerate(residuals)) {
    Value field = ExtractOp::create(builder, saved,
                                    PathRef{static_cast<int64_t>(index) + 1});
    suggestValueName(field, getValueName(residual.first));
    for (OpOperand *use : residual.second)
      use->set(field);
  }
  return fields;
}

LogicalResult Splitter::definePrimalPass(FuncOp pass) {
  bool returns = getPositions(primal).back().result.has_value();
  if (!isPrimalPass(pass, primal, contextType) ||
      pass.getResultTypes().front() == contextType)
    return reportMismatch(primal, pass);
  Builder builder = startBody(pass);
  auto call = CallOp::create(builder, *first, pass.getArguments());
  Type tuple = pass.getResultTypes().front();
  Type elements = getElementTypeAt(tuple, 0);
  Value result = returns ? call.getResult(0)
                         : createZero(builder, builder.getLoc(),
                                      getElementTypeAt(elements, 0));
  Value both = ConstructOp::create(builder, elements,
                                   Values{result, call.getResults().back()});
  Values results{ConstructOp::create(builder, tuple, both)};
  llvm::append_range(results,
                     call.getResults().drop_front(returns).drop_back());
  ReturnOp::create(builder, results);
  inlineCall(call, *first);
  return success();
}

LogicalResult Splitter::definePropagatePass(FuncOp pass) {
  FailureOr<PropagateSignature> signature =
      matchPropagate(primal, active, pass);
  if (failed(signature))
    return failure();
  if (getTypeAt(pass, signature->context) != contextType ||
      signature->context.result)
    return reportMismatch(primal, pass);
  Builder builder = startBody(pass);
  Differentials differentials = context.getDifferentials(builder, pass);
  Value saved = pass.getArgument(signature->context.input.value_or(0));
  Values arguments{saved};
  for (auto [unused, position, type] : signature->gradients)
    if (position.input && context.types.get(type)) {
      Value gradient =
          differentials.toTangent(type, pass.getArgument(*position.input));
      arguments.push_back(gradient ? gradient
                                   : context.types.createZero(builder, type));
    }

  // A context that another version of the function filled, or that nothing did,
  // would give plausible numbers.
  CallOp call;
  Term found(builder, ExtractOp::create(builder, saved, PathRef{int64_t(0)}));
  IfOp checked = createIf(
      builder, equal(found, static_cast<double>(fingerprint)).getValue(),
      [&]() -> Values {
        call = CallOp::create(builder, *second, arguments);
        return call.getResults();
      },
      [&]() -> Values {
        return llvm::map_to_vector(second->getResultTypes(), [&](Type type) {
          return createNaN(builder, type);
        });
      });

  Values results;
  unsigned next = 0;
  for (auto [unused, position, type] : signature->gradients)
    if (position.result)
      results.push_back(differentials.toDifferential(
          type, context.types.get(type) ? checked.getResult(next++) : Value(),
          getTypeAt(pass, position)));
  ReturnOp::create(builder, results);
  inlineCall(call, *second);
  return success();
}

/// A resource handle cannot be stored, so a context that holds one may not be
/// put in a buffer.
static LogicalResult verifyStorable(ModuleOp module, FuncOp primal,
                                    StructType type) {
  if (isStorable(type))
    return success();
  auto isContext = [&](Type part) { return part == type; };
  auto isBufferOfContexts = [&](Type part) {
    auto buffer = dyn_cast<BufferType>(part);
    return buffer && holdsType(buffer.getElementType(), isContext);
  };
  WalkResult walk = module.walk([&](Operation *op) -> WalkResult {
    auto global = dyn_cast<GlobalOp>(op);
    if (global ? holdsType(global.getType(), isBufferOfContexts)
               : isa<BufferRefOp, DerefOp>(op) &&
                     holdsType(stripReference(op->getResult(0).getType()),
                               isContext))
      return emitError(op->getLoc())
             << "the context of '" << primal.getDisplayName()
             << "' cannot be in a buffer, since it holds a resource that the "
                "function takes as an argument; use a global resource there";
    return WalkResult::advance();
  });
  return failure(walk.wasInterrupted());
}

LogicalResult defineSplit(Context &context, ContextDefinitionOp definition,
                          FuncOp primal, FuncOp flat, ArrayRef<FuncOp> passes,
                          uint64_t tapeBudget, CheckpointReport &report) {
  ContextType opaque = definition.getType();
  auto module = cast<ModuleOp>(definition->getParentOp());
  Splitter splitter(context, primal, opaque.getActive());
  FailureOr<Reversal> reversal = splitter.emitSweeps(flat);
  if (failed(reversal))
    return failure();
  FailureOr<Checkpoints> checkpoints =
      placeCheckpoints(context, *reversal, tapeBudget);
  if (failed(checkpoints))
    return failure();
  report.add(primal, std::move(*checkpoints));
  report.add(primal, splitter.cut());

  StructType type = splitter.getContextType();
  if (holdsType(type, [&](Type part) { return part == opaque; }))
    return emitError(primal.getLoc())
           << "the context of '" << primal.getDisplayName()
           << "' would have to hold itself";
  definition.erase();
  AttrTypeReplacer replacer;
  replacer.addReplacement([&](ContextType other) -> std::optional<Type> {
    return other == opaque ? std::optional<Type>(type) : std::nullopt;
  });
  replacer.recursivelyReplaceElementsIn(module, /*replaceAttrs=*/true,
                                        /*replaceLocs=*/false,
                                        /*replaceTypes=*/true);
  for (FuncOp pass : passes)
    if (failed(pass.getDerivativeAttr().getMode() == DerivativeMode::PrimalPass
                   ? splitter.definePrimalPass(pass)
                   : splitter.definePropagatePass(pass)))
      return failure();
  return verifyStorable(module, primal, type);
}

} // namespace mlir::slangir::autodiff
