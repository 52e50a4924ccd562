// Builds the expressions for values and aggregates, and sends each other op to
// its own file.

#include "ShaderDialect/Conversion/SlangIRToEmitC/Converter.h"
#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/EmitSL/Ops.h"
#include "ShaderDialect/Dialect/TargetOps.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::to_emitc;

Value Converter::getIndex(PathStep step) {
  Type type = b.getIntegerType(32, /*isSigned=*/true);
  std::optional<int64_t> known =
      step.isDynamic() ? getConstantInteger(step.value) : step.index;
  if (known && *known >= 0 && *known <= INT32_MAX)
    return b.literal(type, llvm::itostr(*known));
  Value index = get(step.value);
  return step.value.getType().isInteger(32) ? index : b.cast(type, index);
}

Value Converter::getPart(Value base, Type type, PathRef path) {
  bool isPlace = isa<emitc::LValueType>(base.getType());
  for (PathStep step : path) {
    Type element = getElementTypeAt(type, step.index);
    Type result = isPlace ? b.getPlaceType(element) : b.convertType(element);
    // A constant index that is out of range would not compile.
    std::optional<int64_t> known =
        step.isDynamic() ? getConstantInteger(step.value) : step.index;
    if (known)
      step = *known >= 0 && *known < getElementCount(type).value_or(INT32_MAX)
                 ? *known
                 : 0;
    if (auto record = dyn_cast<StructType>(type))
      base = emitsl::MemberOp::create(
          b, result, base, spelling.getFieldNames(record)[step.index]);
    else if (isa<VecType>(type) && !step.isDynamic())
      base = emitsl::MemberOp::create(b, result, base,
                                      StringRef("xyzw").substr(step.index, 1));
    else
      base = emitsl::IndexOp::create(b, result, base, getIndex(step));
    type = element;
  }
  return base;
}

//===----------------------------------------------------------------------===//
// Values of the source
//===----------------------------------------------------------------------===//

Value Converter::get(Value value) {
  if (const Variable *variable = variables->get(value)) {
    Value choice = takeBackChoice(value);
    return choice ? choice : b.load(getPlace(variable));
  }
  if (Value parameter = locals.lookup(value))
    return parameter;
  if (Attribute constant = getConstant(value))
    return b.literal(value.getType(),
                     spelling.getConstantExpression(constant, value.getType()));
  return language->compute(value.getDefiningOp());
}

SmallVector<Value, 4> Converter::get(ValueRange values) {
  return llvm::map_to_vector<4>(values,
                                [&](Value value) { return get(value); });
}

SmallVector<Value, 4> Converter::getPresent(ArrayRef<Value> values) {
  return get(llvm::filter_to_vector(values, std::identity()));
}

Value Converter::getInitializer(Value value) {
  if (Attribute constant = getConstant(value))
    return b.literal(value.getType(),
                     spelling.getConstant(constant, value.getType()));
  return get(value);
}

//===----------------------------------------------------------------------===//
// Aggregates
//===----------------------------------------------------------------------===//

Value Converter::swizzle(Value vector, ArrayRef<int64_t> components) {
  Type type = vector.getType();
  if (llvm::equal(components, llvm::seq(*getElementCount(type))))
    return get(vector);
  std::string letters;
  for (int64_t component : components)
    letters += "xyzw"[component];
  type = getScalarType(type);
  if (components.size() > 1)
    type = VecType::get(type, components.size());
  return emitsl::MemberOp::create(b, b.convertType(type), get(vector), letters);
}

Value Converter::constructVector(ConstructOp op) {
  SmallVector<Value, 4> parts;
  for (ValueRange rest = op.getElements(); !rest.empty();) {
    Value vector = getComponent(rest.front()).first;
    SmallVector<int64_t, 4> components;
    for (Value element : rest) {
      auto [source, component] = getComponent(element);
      if (!vector || source != vector)
        break;
      components.push_back(component);
    }
    parts.push_back(vector ? swizzle(vector, components) : get(rest.front()));
    rest = rest.drop_front(std::max<size_t>(components.size(), 1));
  }
  return parts.size() == 1 ? b.cast(op.getType(), parts.front())
                           : b.construct(op.getType(), parts);
}

Value Converter::compute(ConstructOp op) {
  if (isa<VecType>(op.getType()))
    return constructVector(op);
  return b.construct(op.getType(),
                     llvm::map_to_vector(op.getElements(), [&](Value element) {
                       return getInitializer(element);
                     }));
}

Value Converter::compute(SplatOp op) {
  if (isa<VecType>(op.getType()))
    return b.cast(op.getType(), get(op.getInput()));
  if (isa<MatrixType>(op.getType()))
    return refuse(op, "a matrix is filled by rows; run "
                      "slangir-expand-operations first");
  return b.construct(
      op.getType(),
      get(SmallVector<Value>(*getElementCount(op.getType()), op.getInput())));
}

Value Converter::compute(SwizzleOp op) {
  return b.cast(op.getType(), swizzle(op.getInput(), op.getComponents()));
}

Value Converter::computeCommon(Operation *op) {
  return TypeSwitch<Operation *, Value>(op)
      .Case<AddOp, SubOp, MulOp, DivOp, RemOp, NegOp, NotOp, AndOp, OrOp, XorOp,
            ShlOp, ShrOp>([&](Operation *) { return computeOperator(op); })
      .Case([&](ExtractOp extract) {
        Value aggregate = extract.getAggregate();
        return getPart(get(aggregate), aggregate.getType(), extract.getPath());
      })
      .Case([&](CompareOp compare) {
        return computeComparison(compare, compare.getPredicate());
      })
      .Case<CastOp, BitcastOp>([&](auto conversion) {
        return b.cast(conversion.getType(), get(conversion.getInput()));
      })
      .Case([&](DiscardOp) {
        emitsl::JumpOp::create(b, "discard", Value());
        return Value();
      })
      .Case<LoadOp, IntrinsicOp, ConstructOp, SplatOp, SwizzleOp, SelectOp,
            StoreOp, CallOp, TargetCodeOp, PreludeOp>(
          [&](auto typed) { return compute(typed); })
      .Default([&](Operation *) {
        return refuse(op, language->traits.name + " has no '" +
                              op->getName().stripDialect() + "'");
      });
}
