// Clones the blocks, the control flow and the data of a template.

#include "BodyCloner.h"

#include "ShaderDialect/Dialect/AutodiffOps.h"
#include "ShaderDialect/Dialect/Constants.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/SaveAndRestore.h"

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
  const auto *nextFunction =
      instance.key.getArguments().begin() + instance.source.parameters.size();
  const Type *nextType = instance.function.getArgumentTypes().begin();
  for (BlockArgument argument : source.getArguments()) {
    if (isa<FunctionType>(argument.getType()))
      functions[argument] = *nextFunction++;
    else
      values[argument] = target.addArgument(*nextType++, argument.getLoc());
  }
  return failure(failed(cloneBlock(source, target)) ||
                 failed(checkAssertions()));
}

LogicalResult BodyCloner::checkAssertions() {
  Interpreter::Values known;
  bool allHold = true;
  for (StaticAssertOp assertion : assertions) {
    auto holds = dyn_cast_if_present<IntegerAttr>(
        specializer.getInterpreter().evaluate(
            assertion.getCondition(), Interpreter::Effort::Everything, known));
    specializer.getSite().loc = assertion.getLoc();
    StringRef message = assertion.getMessage();
    if (!holds)
      specializer.emitError() << "the condition of a 'static_assert' must be "
                                 "known at compile time";
    else if (holds.getValue().isZero())
      specializer.emitError() << "static assertion failed"
                              << (message.empty() ? "" : ": ") << message;
    allHold &= holds && !holds.getValue().isZero();
    assertion.erase();
  }
  return success(allHold);
}

//===----------------------------------------------------------------------===//
// Values
//===----------------------------------------------------------------------===//

Value BodyCloner::lookup(Value value) {
  Value clone = values.lookup(value);
  return clone ? clone : lookupDispatched(value);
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
  return integer ? std::optional(getCompileTimeValue(integer)) : std::nullopt;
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
      .Case<LoadOp, StoreOp, VarOp>(
          [&](auto) { return copy(op, types, operands); })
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
      .Case<IfOp, SwitchOp>(
          [&](auto) { return cloneBranch(op, types, operands[0]); })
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
      .Case([&](MakeExistentialOp make) {
        return cloneMakeExistential(make, types[0], operands[0]);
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
        return specializer.emitError()
               << "cannot specialize '" << op->getName()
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

LogicalResult BodyCloner::cloneBranch(Operation *op, ArrayRef<Type> types,
                                      Value selector) {
  if (std::optional<int64_t> known = getKnownInteger(selector)) {
    Region &taken = isa<IfOp>(op) ? op->getRegion(*known ? 0 : 1)
                                  : getTakenCase(cast<SwitchOp>(op), *known);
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

LogicalResult BodyCloner::cloneExpand(ExpandOp op, ArrayRef<Type> types) {
  std::optional<int64_t> count =
      specializer.getEvaluator().evaluateCount(op.getCount(), *bindings);
  if (!count)
    return failure();
  Values elements;
  for (int64_t index = 0; index < *count && !hasExited(); ++index) {
    Bindings inner = bindings->fork();
    inner.bind(op.getIndexAttr(), getCompileTimeInteger(op.getContext(), index));
    llvm::SaveAndRestore nested(bindings, &inner);
    if (failed(inlineBlock(op.getRegion().front(), elements)))
      return failure();
  }
  if (types.empty() || hasExited())
    return success();
  return cloneConstruct(op, types[0], elements);
}

LogicalResult BodyCloner::cloneConstruct(Operation *op, Type type,
                                         ValueRange elements) {
  Location loc = op->getLoc();
  Values spliced;
  for (Value element : elements) {
    Type given = element.getType();
    if (!isLoweredPack(given) ||
        getElementTypeAt(type, spliced.size()) == given) {
      spliced.push_back(element);
      continue;
    }
    for (int64_t index = 0; index < *getElementCount(given); ++index)
      spliced.push_back(ExtractOp::create(builder, loc, element, Path{index}));
  }
  return define(op, ConstructOp::create(builder, loc, type, spliced).getResult());
}

LogicalResult BodyCloner::cloneGlobalRef(GlobalRefOp op) {
  Attribute key = evaluate(builder.getAttr<InstanceAttr>(
      op.getGlobalAttr(), op.getArguments().value_or(builder.getArrayAttr({}))));
  GlobalOp global =
      key ? specializer.getGlobal(cast<InstanceAttr>(key)) : nullptr;
  if (!global)
    return failure();
  return define(op,
                GlobalRefOp::create(builder, op.getLoc(), global).getResult());
}

/// A compile-time integer or a pack of them as a constant of `type`, or null.
static Attribute getConstantOfType(Attribute value, Type type) {
  if (auto integer = dyn_cast<IntegerAttr>(value)) {
    int64_t number = integer.getValue().getSExtValue();
    if (auto integerType = dyn_cast<IntegerType>(type))
      return getIntegerConstant(integerType, number);
    return isa<FloatType>(type) ? getSplatConstant(type, number) : nullptr;
  }
  auto pack = dyn_cast<ArrayAttr>(value);
  if (!pack || getElementCount(type) != static_cast<int64_t>(pack.size()))
    return {};
  SmallVector<Attribute> elements;
  for (auto [index, element] : llvm::enumerate(pack))
    if (!elements.emplace_back(
            getConstantOfType(element, getElementTypeAt(type, index))))
      return {};
  return getAggregateConstant(type.getContext(), elements);
}

LogicalResult BodyCloner::cloneGenericValue(GenericValueOp op, Type type) {
  Location loc = op.getLoc();
  Attribute value = evaluate(op.getValue());
  if (!value)
    return failure();
  // A specialization constant may be a generic argument.
  if (auto symbol = dyn_cast<InstanceAttr>(value)) {
    GlobalOp global = specializer.getGlobal(symbol);
    if (!global)
      return failure();
    Value loaded =
        LoadOp::create(builder, loc, GlobalRefOp::create(builder, loc, global));
    if (loaded.getType() != type)
      loaded = CastOp::create(builder, loc, type, loaded);
    return define(op, loaded);
  }
  if (Attribute constant = getConstantOfType(value, type))
    return define(op, createConstant(builder, loc, type, constant));
  return specializer.emitError()
         << "'" << getDisplayName(value) << "' is not a value of type '"
         << getDisplayName(type) << "'";
}

LogicalResult BodyCloner::cloneAssumeType(AssumeTypeOp op, Type type,
                                          Value input) {
  if (input.getType() == type)
    return define(op, input);
  if (isa<RefType>(type))
    return define(op, VarOp::create(builder, op.getLoc(), type).getResult());
  return define(op, createUndef(builder, op.getLoc(), type));
}

LogicalResult BodyCloner::cloneMakeExistential(MakeExistentialOp op, Type type,
                                               Value input) {
  // An existential may itself be the generic argument that is being wrapped.
  if (input.getType() == type)
    return define(op, input);
  Type held =
      specializer.getEvaluator().evaluate(op.getInput().getType(), *bindings);
  auto witnesses = cast_if_present<ArrayAttr>(evaluate(op.getWitnesses()));
  if (!held || !witnesses)
    return failure();
  FailureOr<unsigned> tag = specializer.getCases().getTag(
      cast<ExistentialType>(type), {held, witnesses});
  if (failed(tag))
    return failure();
  return define(
      op, MakeCaseOp::create(builder, op.getLoc(), type, input, *tag).getResult());
}

FailureOr<Path> BodyCloner::getConcretePath(Type whole,
                                            ArrayRef<int64_t> staticPath,
                                            ValueRange indices) {
  Path path = joinPath(staticPath, indices);
  Type type = whole;
  for (PathStep &step : path) {
    if (step.isDynamic() && isa<StructType>(type)) {
      std::optional<int64_t> index = getKnownInteger(step.value);
      if (!index)
        return specializer.emitError()
               << "an index into a pack must be known at compile time";
      step = *index;
    }
    Type part = getElementTypeAt(type, step.index);
    if (!part)
      return specializer.emitError() << "'" << getDisplayName(type)
                                     << "' has no element " << step.index;
    type = part;
  }
  return path;
}

LogicalResult BodyCloner::clonePathOp(Operation *op,
                                      ArrayRef<int64_t> staticPath,
                                      ValueRange operands) {
  unsigned wholeIndex = isa<InsertOp>(op) ? 1 : 0;
  Value whole = operands[wholeIndex];
  auto ref = dyn_cast<RefType>(whole.getType());
  FailureOr<Path> path =
      getConcretePath(ref ? ref.getValueType() : whole.getType(), staticPath,
                      operands.drop_front(wholeIndex + 1));
  if (failed(path))
    return failure();
  Location loc = op->getLoc();
  if (isa<InsertOp>(op))
    return define(op, InsertOp::create(builder, loc, operands[0], whole, *path)
                          .getResult());
  if (ref)
    return define(op, AccessOp::create(builder, loc, whole, *path).getResult());
  return define(op, ExtractOp::create(builder, loc, whole, *path).getResult());
}
