// Builds the code that makes, opens, loads and stores tagged unions.

#include "UnionBuilder.h"

#include "../ValueTypes.h"

#include "ShaderDialect/Dialect/Constants.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::specialize;

/// The longest array whose elements each get code of their own.
static constexpr int64_t unrolledElements = 64;

Value UnionBuilder::mapInLoop(Location loc, ArrayType type, Type result,
                              ElementBuilder getElement) {
  Type counter = getIntegerType(32, /*isSigned=*/true);
  auto getInteger = [&](int64_t value) {
    return createInteger(*this, loc, counter, value);
  };
  auto loop = LoopOp::create(
      *this, loc, result,
      ValueRange{getInteger(0), createUndef(*this, loc, result)});
  InsertionGuard guard(*this);
  setInsertionPointToEnd(loop.getBody());
  Value index = loop.getBody()->getArgument(0);
  Value array = loop.getBody()->getArgument(1);
  createLoopTest(*this, loc,
                 CompareOp::create(*this, loc, Predicate::Less, index,
                                   getInteger(type.getSize())),
                 array);
  Value element = getElement(type.getElementType(), index);
  ContinueOp::create(
      *this, loc,
      ValueRange{AddOp::create(*this, loc, index, getInteger(1)),
                 InsertOp::create(*this, loc, element, array, Path{index})});
  return loop.getResult(0);
}

Value UnionBuilder::mapElements(Location loc, Type type, Type result,
                                ElementBuilder getElement) {
  if (isa<ArrayType>(type) && getElementCount(type) > unrolledElements)
    return mapInLoop(loc, cast<ArrayType>(type), result, getElement);
  SmallVector<Value> elements;
  for (int64_t index = 0; index < getElementCount(type).value_or(0); ++index)
    elements.push_back(getElement(getElementTypeAt(type, index), index));
  return ConstructOp::create(*this, loc, result, elements);
}

//===----------------------------------------------------------------------===//
// In registers
//===----------------------------------------------------------------------===//

void UnionBuilder::split(Location loc, Type type, Value value,
                         SmallVectorImpl<Value> &leaves) {
  if (!unions.isSplit(type))
    return leaves.push_back(value);
  for (int64_t index = 0; index < *getElementCount(type); ++index)
    split(loc, getElementTypeAt(type, index),
          ExtractOp::create(*this, loc, value, Path{index}), leaves);
}

Value UnionBuilder::join(Location loc, Type type, ArrayRef<Value> &leaves) {
  if (!unions.isSplit(type))
    return leaves.consume_front();
  return mapElements(loc, type, unions.lower(type), [&](Type field, PathStep) {
    return join(loc, field, leaves);
  });
}

Value UnionBuilder::makeCase(Location loc, ExistentialType type, unsigned tag,
                             Value held) {
  const TaggedUnion &layout = unions.get(type);
  UnionCase chosen = layout.cases[tag - 1];
  SmallVector<Value> leaves, fields(layout.slotTypes.size());
  split(loc, chosen.op.getType(), held, leaves);
  fields[0] = createInteger(*this, loc, getElementTypeAt(layout.type, 0), tag);
  for (auto [slot, leaf] : llvm::zip(chosen.slots, leaves))
    fields[slot] = leaf;
  for (auto [field, slot] : llvm::zip(fields, layout.slotTypes))
    if (!field)
      field = unions.holdsResource(slot)
                  ? createUndef(*this, loc, unions.lower(slot))
                  : createZero(*this, loc, unions.lower(slot));
  return ConstructOp::create(*this, loc, layout.type, fields);
}

Value UnionBuilder::getCase(Location loc, ExistentialType type, unsigned tag,
                            Value whole) {
  UnionCase chosen = unions.get(type).cases[tag - 1];
  auto leaves = llvm::map_to_vector(chosen.slots, [&](int64_t slot) -> Value {
    return ExtractOp::create(*this, loc, whole, Path{slot});
  });
  ArrayRef<Value> remaining = leaves;
  return join(loc, chosen.op.getType(), remaining);
}

Value UnionBuilder::addTangents(Location loc, Type type, Value lhs, Value rhs) {
  if (isFloatShaped(type))
    return AddOp::create(*this, loc, lhs, rhs);
  if (!isAggregate(lhs.getType()))
    return lhs;
  DifferentiableTypeOp info = unions.getDifferentiable(type);
  if (info && info.getAdd())
    return CallOp::create(*this, loc, lhs.getType(), info.getAddAttr(),
                          ValueRange{lhs, rhs}, DerivativeFlowAttr())
        .getResult(0);

  SmallVector<Type> slots;
  if (ExistentialType existential = getExistentialOfTangent(type))
    for (Type slot : llvm::drop_begin(unions.get(existential).slotTypes))
      if (Type differential = unions.getDifferential(slot))
        slots.push_back(differential);
  return mapElements(loc, lhs.getType(), lhs.getType(), [&](Type, PathStep at) {
    Value left = ExtractOp::create(*this, loc, lhs, Path{at});
    Value right = ExtractOp::create(*this, loc, rhs, Path{at});
    return addTangents(
        loc, slots.empty() ? getElementTypeAt(type, at.index) : slots[at.index],
        left, right);
  });
}

//===----------------------------------------------------------------------===//
// In memory
//===----------------------------------------------------------------------===//

Value UnionBuilder::convert(Location loc, Type type, Value value, Form form) {
  Type result =
      form == Form::Memory ? unions.lowerStored(type) : unions.lower(type);
  if (result == value.getType())
    return value;
  if (auto existential = dyn_cast<ExistentialType>(type)) {
    auto call =
        CallOp::create(*this, loc, getConverter(loc, existential, form), value);
    call.setDerivativeFlow(DerivativeFlow::Suppressed);
    return call.getResult(0);
  }
  return mapElements(loc, type, result, [&](Type element, PathStep index) {
    return convert(loc, element,
                   ExtractOp::create(*this, loc, value, Path{index}), form);
  });
}

Value UnionBuilder::createStored(Location loc, ExistentialType type, Value id,
                                 Value bytes) {
  Type stored = unions.lowerStored(type);
  Type pair = getElementTypeAt(stored, IdField);
  Value zero = createZero(*this, loc, id.getType());
  Value typeInfo = createZero(*this, loc, pair);
  Value ids = ConstructOp::create(*this, loc, pair, ValueRange{id, zero});
  Value payload =
      BitcastOp::create(*this, loc, getElementTypeAt(stored, PayloadField),
                        bytes, /*as_stored=*/true);
  return ConstructOp::create(*this, loc, stored,
                             ValueRange{typeInfo, ids, payload});
}

Value UnionBuilder::createFromId(Location loc, ExistentialType type, Value id,
                                 Value bytes) {
  return convert(loc, type, createStored(loc, type, id, bytes),
                 Form::Registers);
}

FuncOp UnionBuilder::getConverter(Location loc, ExistentialType type,
                                  Form form) {
  if (FuncOp known = converters.lookup({type, form}))
    return known;
  Type from = unions.lower(type), to = unions.lowerStored(type);
  if (form == Form::Registers)
    std::swap(from, to);
  std::string name =
      (form == Form::Memory ? "pack_" : "unpack_") + getDisplayName(type);
  InsertionGuard guard(*this);
  clearInsertionPoint();
  auto function = FuncOp::create(*this, loc, name, getFunctionType(from, to));
  function.setSourceName(name);
  symbols.insert(function);
  converters[{type, form}] = function;

  Block *body = function.addEntryBlock();
  setInsertionPointToEnd(body);
  ReturnOp::create(*this, loc,
                   convertCases(loc, type, body->getArgument(0), form));
  return function;
}

SmallVector<unsigned> UnionBuilder::getStorableTags(ExistentialType type,
                                                    Form form) {
  failedToConvert |= failed(unions.verifySizes(type));
  SmallVector<unsigned> tags;
  for (auto [index, held] : llvm::enumerate(unions.get(type).cases)) {
    ExistentialCaseOp op = held.op;
    if (!unions.holdsResource(op.getType())) {
      tags.push_back(index + 1);
    } else if (form == Form::Memory || op.getDynamic()) {
      failedToConvert = true;
      emitError(op.getLoc())
          << "'" << getDisplayName(op.getType())
          << "' holds a resource, so it cannot be stored as the bytes of a '"
          << getDisplayName(type) << "'";
    }
  }
  return tags;
}

Value UnionBuilder::convertCases(Location loc, ExistentialType type,
                                 Value value, Form form) {
  bool isStore = form == Form::Memory;
  Type result = isStore ? unions.lowerStored(type) : unions.lower(type);
  const TaggedUnion &layout = unions.get(type);
  SmallVector<unsigned> tags = getStorableTags(type, form);
  if (tags.empty())
    return createZero(*this, loc, result);

  // As in slangc, an id that names no case reads as the last.
  SmallVector<Attribute> labels;
  for (unsigned tag : llvm::drop_end(tags))
    labels.push_back(
        getDenseI64ArrayAttr(isStore ? tag : layout.cases[tag - 1].id));
  Value selector = ExtractOp::create(*this, loc, value,
                                     isStore ? Path{0} : Path{IdField, 0});
  auto branch =
      SwitchOp::create(*this, loc, result, selector, getArrayAttr(labels));
  for (auto [tag, region] : llvm::zip(tags, branch.getCases())) {
    InsertionGuard guard(*this);
    setInsertionPointToEnd(&region.front());
    UnionCase held = layout.cases[tag - 1];
    Type heldType = held.op.getType();
    Value converted;
    if (isStore) {
      Value bytes =
          convert(loc, heldType, getCase(loc, type, tag, value), form);
      converted = createStored(
          loc, type, createInteger(*this, loc, selector.getType(), held.id),
          bytes);
    } else {
      Value bytes = BitcastOp::create(
          *this, loc, unions.lowerStored(heldType),
          ExtractOp::create(*this, loc, value, Path{PayloadField}),
          /*as_stored=*/true);
      converted = makeCase(loc, type, tag, convert(loc, heldType, bytes, form));
    }
    YieldOp::create(*this, loc, converted);
  }
  return branch.getResult(0);
}
