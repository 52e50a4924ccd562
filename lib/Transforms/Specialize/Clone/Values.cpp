// Clones the ops whose form depends on the generic arguments: those on packs,
// on globals and on compile-time values.

#include "BodyCloner.h"

#include "ShaderDialect/Dialect/Constants.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::specialize;

LogicalResult BodyCloner::cloneExpand(ExpandOp op, ArrayRef<Type> types) {
  std::optional<int64_t> count =
      specializer.getEvaluator().evaluateCount(op.getCount(), *bindings);
  if (!count)
    return failure();
  Values elements;
  for (int64_t index = 0; index < *count && !hasExited(); ++index) {
    Bindings inner = bindings->fork();
    inner.bind(op.getIndexAttr(),
               getCompileTimeInteger(op.getContext(), index));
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
  return define(op,
                ConstructOp::create(builder, loc, type, spliced).getResult());
}

LogicalResult BodyCloner::cloneGlobalRef(GlobalRefOp op) {
  Attribute key = evaluate(builder.getAttr<InstanceAttr>(
      op.getGlobalAttr(),
      op.getArguments().value_or(builder.getArrayAttr({}))));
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
  if (LateIntegers &late = specializer.getLateIntegers();
      late.contains(value) && type.isIntOrFloat())
    return define(op, late.build(builder, loc, value, type));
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
  FailureOr<Path> path =
      getConcretePath(stripReference(whole.getType()), staticPath,
                      operands.drop_front(wholeIndex + 1));
  if (failed(path))
    return failure();
  Location loc = op->getLoc();
  if (isa<InsertOp>(op))
    return define(
        op,
        InsertOp::create(builder, loc, operands[0], whole, *path).getResult());
  if (isa<RefType>(whole.getType()))
    return define(op, AccessOp::create(builder, loc, whole, *path).getResult());
  return define(op, ExtractOp::create(builder, loc, whole, *path).getResult());
}
