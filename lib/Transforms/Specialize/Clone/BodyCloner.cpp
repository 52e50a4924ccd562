// Clones the blocks and the control flow of a template.

#include "BodyCloner.h"

#include "ShaderDialect/Dialect/AutodiffOps.h"
#include "ShaderDialect/Dialect/Constants.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::specialize;

BodyCloner::BodyCloner(Specializer &specializer, Instance &instance)
    : specializer(specializer), instance(instance),
      builder(specializer.getContext()) {}

LogicalResult BodyCloner::run() {
  Bindings arguments = instance.getBindings();
  bindings = &arguments;
  Block &source = instance.source.as<FuncOp>().getBody().front();
  Block &target = instance.function.getBody().emplaceBlock();
  const Type *nextType = instance.function.getArgumentTypes().begin();
  for (BlockArgument argument : source.getArguments()) {
    Attribute passed = instance.getStaticArgument(argument.getArgNumber());
    if (isa<FunctionType>(argument.getType())) {
      functions[argument] = passed;
      continue;
    }
    Value clone = target.addArgument(*nextType++, argument.getLoc());
    if (std::optional<Case> held = Case::fromAttribute(passed))
      knownCases[argument] = {*held, clone};
    else
      values[argument] = clone;
  }
  return failure(failed(cloneBlock(source, target)) ||
                 failed(checkAssertions()));
}

LogicalResult BodyCloner::checkAssertions() {
  Interpreter::Values known;
  bool allHold = true;
  for (StaticAssertOp assertion : assertions) {
    auto holds =
        dyn_cast_if_present<IntegerAttr>(specializer.getInterpreter().evaluate(
            assertion.getCondition(), Interpreter::Effort::Everything, known));
    specializer.getSite().loc = assertion.getLoc();
    if (!holds && specializer.getInterpreter().hasRunOut()) {
      specializer.reportLongEvaluation();
      return failure();
    }
    // The condition may still become constant after inlining.
    if (!holds)
      continue;
    if (holds.getValue().isZero()) {
      specializer.emitError() << assertion.getFailureMessage();
      allHold = false;
    }
    assertion.erase();
  }
  return success(allHold);
}

//===----------------------------------------------------------------------===//
// Values
//===----------------------------------------------------------------------===//

Value BodyCloner::lookup(Value value) {
  if (Value clone = values.lookup(value))
    return clone;
  auto known = knownCases.find(value);
  return known != knownCases.end() ? buildKnownCase(value, known->second)
                                   : lookupDispatched(value);
}

void BodyCloner::forget(Value value) {
  values.erase(value);
  knownCases.erase(value);
}

LogicalResult BodyCloner::define(Operation *op, ValueRange results) {
  for (auto [result, clone] : llvm::zip(op->getResults(), results))
    values[result] = clone;
  return success();
}

Attribute BodyCloner::evaluate(Attribute value) {
  return specializer.getEvaluator().evaluate(value, *bindings);
}

Type BodyCloner::getValueType(Type type) {
  return specializer.getValueType(type, *bindings);
}

std::optional<int64_t> BodyCloner::getKnownInteger(Value clone) {
  auto integer =
      dyn_cast_if_present<IntegerAttr>(specializer.getInterpreter().evaluate(
          clone, Interpreter::Effort::Expressions, constants));
  return integer ? std::optional(getIntegerValue(integer)) : std::nullopt;
}

//===----------------------------------------------------------------------===//
// Blocks
//===----------------------------------------------------------------------===//

bool BodyCloner::hasExited() {
  Block *block = builder.getInsertionBlock();
  return !block->empty() && block->back().hasTrait<OpTrait::IsTerminator>();
}

LogicalResult BodyCloner::cloneAllButTerminator(Block &source) {
  for (auto next = source.begin(); &*next != &source.back() && !hasExited();) {
    Operation *op = &*next;
    Openings openings = getOpenings(op);
    if (openings.empty() ? (++next, failed(cloneOp(op)))
                         : failed(cloneDispatched(next, openings)))
      return failure();
  }
  return success(!specializer.isAborted());
}

LogicalResult BodyCloner::cloneBlock(Block &source, Block &target) {
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointToEnd(&target);
  if (failed(cloneAllButTerminator(source)))
    return failure();
  return hasExited() ? success() : cloneOp(&source.back());
}

LogicalResult BodyCloner::inlineBlock(Block &source, Values &yielded) {
  if (failed(cloneAllButTerminator(source)))
    return failure();
  if (hasExited())
    return success();
  if (!isa<YieldOp>(source.back()))
    return cloneOp(&source.back());
  for (Value operand : source.back().getOperands())
    if (!yielded.emplace_back(lookup(operand)))
      return failure();
  return success();
}

//===----------------------------------------------------------------------===//
// Ops
//===----------------------------------------------------------------------===//

LogicalResult BodyCloner::cloneOp(Operation *op) {
  specializer.getSite().loc = op->getLoc();
  if (!bindings->empty() && failed(specializer.countOperation()))
    return failure();
  if (auto make = dyn_cast<MakeExistentialOp>(op))
    return cloneMakeExistential(make);
  if (auto create = dyn_cast<CreateExistentialOp>(op))
    if (Type type = getValueType(create.getType());
        type && !isa<ExistentialType>(type))
      return specializer.emitError()
             << "a dynamic object must have an interface type, not '"
             << getDisplayName(type) << "'";
  if (!knownCases.empty() && followKnownCase(op))
    return success();
  if (auto call = dyn_cast<CallOp>(op))
    return cloneCall(op, call.getCalleeAttr(), call.getArguments(),
                     call.getDerivativeFlowAttr());
  if (auto call = dyn_cast<CallIndirectOp>(op))
    return cloneCall(op, lookupFunction(call.getCallee()), call.getArguments(),
                     call.getDerivativeFlowAttr());
  if (op->getNumResults() == 1 &&
      isa<FunctionType>(op->getResult(0).getType())) {
    Attribute function = resolveFunction(op);
    functions[op->getResult(0)] = function;
    return success(function != nullptr);
  }

  SmallVector<Type, 2> types;
  for (Type type : op->getResultTypes())
    if (!types.emplace_back(getValueType(type)))
      return failure();
  Values operands;
  for (Value operand : op->getOperands())
    if (!operands.emplace_back(lookup(operand)))
      return failure();
  return cloneConcrete(op, types, operands);
}

LogicalResult BodyCloner::cloneConcrete(Operation *op, ArrayRef<Type> types,
                                        Values &operands) {
  Location loc = op->getLoc();
  return TypeSwitch<Operation *, LogicalResult>(op)
      .Case([&](VarOp var) {
        constantVariables.erase(var);
        return copy(op, types, operands);
      })
      .Case([&](LoadOp load) {
        Value constant = constantVariables.lookup(load.getRef());
        return constant ? define(op, constant) : copy(op, types, operands);
      })
      .Case([&](StoreOp store) {
        // Folding such a variable may be what ends a generic's recursion.
        if (!instance.source.parameters.empty() &&
            isa<IntegerType>(operands[0].getType()) &&
            isOnlyAssignment(store) && getKnownInteger(operands[0]))
          constantVariables[store.getRef()] = operands[0];
        return copy(op, types, operands);
      })
      .Case([&](ConstantOp constant) {
        if (constant.getType() == types[0])
          return copy(op, types, operands);
        Attribute value = retypeConstant(constant.getValue(), types[0]);
        return define(op, createConstant(builder, loc, types[0], value));
      })
      .Case<AccessOp, ExtractOp, InsertOp>([&](auto part) {
        if (part.getIndices().empty())
          return copy(op, types, operands);
        return clonePathOp(op, part.getStaticPath(), operands);
      })
      .Case([&](LoopOp loop) { return cloneLoop(loop, types, operands); })
      .Case([&](ExpandOp expand) { return cloneExpand(expand, types); })
      .Case([&](GlobalRefOp ref) { return cloneGlobalRef(ref); })
      .Case([&](ConstructOp) { return cloneConstruct(op, types[0], operands); })
      .Case<SplatOp, CastOp, BitcastOp>([&](auto) {
        return operands[0].getType() == types[0] ? define(op, operands[0])
                                                 : copy(op, types, operands);
      })
      .Case([&](GenericValueOp value) {
        return cloneGenericValue(value, types[0]);
      })
      .Case([&](AssumeTypeOp assume) {
        return cloneAssumeType(assume, types[0], operands[0]);
      })
      .Case([&](StaticAssertOp assertion) {
        assertions.push_back(StaticAssertOp::create(builder, loc, operands[0],
                                                    assertion.getMessage()));
        return success();
      })
      .Case([&](OpenExistentialOp) {
        return define(op, CaseValueOp::create(builder, loc, types[0],
                                              operands[0], boundTags[op])
                              .getResult());
      })
      .Case([&](DifferentiableTypeAnnotationOp annotation) {
        Attribute witness = evaluate(annotation.getWitness());
        if (witness)
          specializer.getDerivatives().annotate(witness,
                                                annotation.getPointer());
        return success(witness != nullptr);
      })
      .Default([&](Operation *) -> LogicalResult {
        if (op->getNumRegions() == 0)
          return copy(op, types, operands);
        if (auto branch = dyn_cast<ConditionalOpInterface>(op))
          return cloneBranch(branch, types, operands[0]);
        return specializer.emitError() << "cannot specialize '" << op->getName()
                                       << "'; the module must be linked first";
      });
}

/// Copies `op`, and leaves its regions empty.
LogicalResult BodyCloner::copy(Operation *op, ArrayRef<Type> types,
                               ValueRange operands) {
  Operation *clone = builder.insert(Operation::create(
      op->getLoc(), op->getName(), types, operands, op->getRawDictionaryAttrs(),
      op->getPropertiesStorage(), /*successors=*/{}, op->getNumRegions()));
  return define(op, clone->getResults());
}

LogicalResult BodyCloner::cloneBranch(ConditionalOpInterface op,
                                      ArrayRef<Type> types, Value selector) {
  if (std::optional<int64_t> known = getKnownInteger(selector)) {
    Region &taken = op.getTakenRegion(*known);
    Values yielded;
    return failed(inlineBlock(taken.front(), yielded)) ? failure()
                                                       : define(op, yielded);
  }
  (void)copy(op, types, selector);
  Operation &clone = builder.getInsertionBlock()->back();
  for (auto [source, target] : llvm::zip(op->getRegions(), clone.getRegions()))
    if (failed(cloneBlock(source.front(), target.emplaceBlock())))
      return failure();
  return success();
}

LogicalResult BodyCloner::cloneLoop(LoopOp op, ArrayRef<Type> types,
                                    ValueRange inits) {
  Attribute bound = op.getMaxItersAttr();
  if (bound && !(bound = evaluate(bound)))
    return failure();
  (void)copy(op, types, inits);
  auto loop = cast<LoopOp>(builder.getInsertionBlock()->back());
  loop.setMaxItersAttr(bound);
  Block &body = loop.getRegion().emplaceBlock();
  for (auto [argument, init] : llvm::zip(op.getBody()->getArguments(), inits))
    values[argument] = body.addArgument(init.getType(), argument.getLoc());
  return cloneBlock(*op.getBody(), body);
}
