// Converts constants, and the ops that only regroup scalars.

#include "ShaderDialect/Conversion/SlangIRToLLVM/Converter.h"
#include "ShaderDialect/Dialect/Constants.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::slangir;
using to_llvm::Leaves;
using KernelConverter = to_llvm::Converter;

Leaves KernelConverter::get(Value value) {
  if (auto known = values.find(value); known != values.end())
    return known->second;
  if (auto place = held.find(value); place != held.end())
    return load(place->second);
  // A large value is built only where it is needed whole.
  return convertValueOp(value.getDefiningOp());
}

Leaves KernelConverter::get(ValueRange sources) {
  Leaves leaves;
  for (Value source : sources)
    llvm::append_range(leaves, get(source));
  return leaves;
}

void KernelConverter::bind(ValueRange sources, ValueRange leaves) {
  for (Value source : sources) {
    uint64_t count = countLeaves(source.getType());
    values[source] = leaves.take_front(count);
    leaves = leaves.drop_front(count);
  }
}

Value KernelConverter::conform(Value value, Type type) {
  if (isa<VectorType>(type))
    return b.broadcast(value);
  return isVector(value) ? b.getLane(value, b.getFirstLane(mask)) : value;
}

/// An undefined value is zero, since LLVM would let it spoil a whole branch.
Leaves KernelConverter::convertConstant(Attribute constant, Type type) {
  if (auto integer = dyn_cast_if_present<IntegerAttr>(constant))
    return {b.getInteger(getLeafType(type), getIntegerValue(integer))};
  if (auto real = dyn_cast_if_present<FloatAttr>(constant))
    return {b.getConstant(real)};
  Leaves leaves;
  if (auto elements = dyn_cast_if_present<ArrayAttr>(constant)) {
    for (auto [index, element] : llvm::enumerate(elements))
      llvm::append_range(
          leaves,
          convertConstant(element,
                          getElementTypeAt(type, static_cast<int64_t>(index))));
    return leaves;
  }
  for (Type leaf : getLeafTypes(type))
    leaves.push_back(b.getZero(leaf));
  return leaves;
}

template <typename Range>
static Range getElementLeaves(Range whole, Type type, int64_t index) {
  return whole.slice(to_llvm::getLeafOffset(type, index),
                     to_llvm::countLeaves(getElementTypeAt(type, index)));
}

static Value isElement(to_llvm::Builder &b, Value index, int64_t element) {
  return b.compare(LLVM::ICmpPredicate::eq, b.resize(index, 32),
                   b.getInt32(element));
}

Leaves KernelConverter::extract(ArrayRef<Value> whole, Type type,
                                PathRef path) {
  if (path.empty())
    return Leaves(whole);
  auto getElement = [&](int64_t index) {
    return extract(getElementLeaves(whole, type, index),
                   getElementTypeAt(type, index), path.drop_front());
  };
  int64_t count = getElementCount(type).value_or(0);
  if (!path.front().isDynamic())
    return getElement(std::min(path.front().index, count - 1));
  Leaves chosen = getElement(0);
  for (int64_t index : llvm::seq<int64_t>(1, count)) {
    Value isChosen = isElement(b, getScalar(path.front().value), index);
    for (auto [leaf, other] : llvm::zip(chosen, getElement(index)))
      leaf = b.select(isChosen, other, leaf);
  }
  return chosen;
}

void KernelConverter::insert(MutableArrayRef<Value> whole, Type type,
                             PathRef path, ArrayRef<Value> part,
                             Value condition) {
  if (path.empty()) {
    for (auto [leaf, other] : llvm::zip(whole, part))
      leaf = condition ? b.select(condition, other, leaf) : other;
    return;
  }
  auto setElement = [&](int64_t index, Value isChosen) {
    insert(getElementLeaves(whole, type, index), getElementTypeAt(type, index),
           path.drop_front(), part, b.both(condition, isChosen));
  };
  int64_t count = getElementCount(type).value_or(0);
  if (path.front().isDynamic())
    for (int64_t index : llvm::seq(count))
      setElement(index, isElement(b, getScalar(path.front().value), index));
  else if (path.front().index < count)
    setElement(path.front().index, nullptr);
}

Leaves KernelConverter::convertValueOp(Operation *op) {
  if (isa<ConstructOp, NonUniformOp>(op))
    return get(op->getOperands());
  Type type = op->getResult(0).getType();
  if (auto constant = dyn_cast<ConstantOp>(op))
    return convertConstant(constant.getValue(), type);
  if (auto part = dyn_cast<ExtractOp>(op)) {
    Value whole = part.getAggregate();
    if (auto place = held.find(whole); place != held.end())
      return load(getPlaceAt(place->second, part.getPath()));
    return extract(get(whole), whole.getType(), part.getPath());
  }
  if (auto update = dyn_cast<InsertOp>(op)) {
    Leaves whole = get(update.getAggregate());
    insert(whole, type, update.getPath(), get(update.getValue()), nullptr);
    return whole;
  }
  Leaves input = get(op->getOperand(0)), leaves;
  if (auto swizzle = dyn_cast<SwizzleOp>(op))
    for (int64_t component : swizzle.getComponents())
      leaves.push_back(input[component]);
  while (leaves.size() < countLeaves(type))
    llvm::append_range(leaves, input);
  return leaves;
}
