// Moves long arrays with loops. Taken apart into scalars, they would take
// thousands of instructions.

#include "ShaderDialect/Conversion/SlangIRToLLVM/Converter.h"
#include "ShaderDialect/Dialect/Constants.h"

using namespace mlir;
using namespace mlir::slangir;
using to_llvm::Place;
using KernelConverter = to_llvm::Converter;

static bool isLargeValue(Type type) {
  constexpr uint64_t mostScalars = 64;
  return isa<ArrayType, StructType>(type) &&
         to_llvm::countLeaves(type) > mostScalars;
}

/// Whether memory may change between `load` and the last use of its value.
static bool outlivesWrite(LoadOp load) {
  size_t uses = llvm::range_size(load->getUses());
  for (Operation *op = load->getNextNode(); op && uses != 0;
       op = op->getNextNode()) {
    size_t here = llvm::count(op->getOperands(), load.getResult());
    uses -= here;
    bool isDeferred = here != 0 && op->getNumResults() == 1 &&
                      isLargeValue(op->getResult(0).getType());
    if (isDeferred || (uses != 0 && !isa<LoadOp>(op) && !isPure(op)))
      return true;
  }
  return uses != 0;
}

/// Returns whether the result of `op` is left whole, for its users to convert.
bool KernelConverter::holdLargeValue(Operation *op) {
  if (!isa<LoadOp, ConstantOp, SplatOp, ConstructOp, ExtractOp>(op) ||
      !isLargeValue(op->getResult(0).getType()))
    return false;
  Value result = op->getResult(0);
  if (auto part = dyn_cast<ExtractOp>(op);
      part && held.contains(part.getAggregate())) {
    Place place = getPlaceAt(held.at(part.getAggregate()), part.getPath());
    held[result] = place;
  } else if (auto load = dyn_cast<LoadOp>(op)) {
    Place place = getPlace(load.getRef());
    if (!place.isReadOnly && outlivesWrite(load)) {
      Place snapshot = createVariable(place.type, !place.isUniform());
      copy(place, snapshot, /*isMasked=*/false);
      place = snapshot;
    }
    held[result] = place;
  }
  return true;
}

/// Visits the matching parts of some places of one type: a struct's fields with
/// their numbers, and an array's elements in a loop, with the number 0.
void KernelConverter::forEachPart(
    ArrayRef<Place> wholes,
    function_ref<void(ArrayRef<Place>, int64_t)> visit) {
  Type type = wholes.front().type;
  auto visitPart = [&](int64_t index, Value counter) {
    SmallVector<Place, 2> parts;
    for (const Place &whole : wholes) {
      parts.push_back(getPart(whole, index));
      if (counter)
        addIndex(parts.back(), counter, true, getElementStride(whole));
    }
    visit(parts, index);
  };
  int64_t count = getElementCount(type).value_or(0);
  if (isa<ArrayType>(type))
    return b.count(b.getInt32(0), b.getInt32(count),
                   [&](Value counter) { visitPart(0, counter); });
  for (int64_t index : llvm::seq(count))
    visitPart(index, nullptr);
}

void KernelConverter::copy(const Place &from, const Place &to, bool isMasked) {
  if (!isLargeValue(to.type))
    return store(to, load(from), isMasked);
  forEachPart({from, to}, [&](ArrayRef<Place> parts, int64_t) {
    copy(parts[0], parts[1], isMasked);
  });
}

void KernelConverter::storeConstant(Attribute constant, const Place &to,
                                    bool isMasked) {
  if (isa<UndefAttr>(constant))
    return;
  if (!isLargeValue(to.type))
    return store(to, convertConstant(constant, to.type), isMasked);
  if (!isZeroConstant(constant))
    return copy(getConstantPlace(constant, to.type), to, isMasked);
  forEachPart(to, [&](ArrayRef<Place> parts, int64_t) {
    storeConstant(constant, parts[0], isMasked);
  });
}

void KernelConverter::storeValue(Value value, const Place &to, bool isMasked) {
  if (Attribute constant = getConstant(value))
    return storeConstant(constant, to, isMasked);
  if (auto place = held.find(value); place != held.end())
    return copy(Place(place->second), to, isMasked);
  Operation *op = value.getDefiningOp();
  if (!isLargeValue(to.type) || !isa_and_present<SplatOp, ConstructOp>(op))
    return store(to, get(value), isMasked);
  if (isa<SplatOp>(op))
    return forEachPart(to, [&](ArrayRef<Place> parts, int64_t) {
      storeValue(op->getOperand(0), parts[0], isMasked);
    });
  for (OpOperand &element : op->getOpOperands())
    storeValue(element.get(), getPart(to, element.getOperandNumber()),
               isMasked);
}
