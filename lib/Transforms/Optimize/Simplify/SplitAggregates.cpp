// Makes branches and loops pass the parts of aggregates one by one.
//
// An array is split only if none of its versions is indexed dynamically, since
// that would store the parts back to memory each time. Its versions are the
// values that inserts, branches and loops connect.

#include "../TypeShapes.h"
#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Transforms/Optimize/Regions.h"
#include "ShaderDialect/Transforms/Optimize/ValueNames.h"
#include "Steps.h"
#include "llvm/ADT/EquivalenceClasses.h"

using namespace mlir;
using namespace mlir::slangir;

namespace {

/// The results and arguments of one op that are to be split.
struct Plan {
  Operation *op;
  BitVector results, arguments;
};

class Splitter {
public:
  bool run(FuncOp function);

private:
  void record(Operation *op);
  void connect(ValueRange lhs, ValueRange rhs);
  bool shouldSplit(Value value) const;
  BitVector select(ValueRange values) const;
  void splitArguments(LoopOp loop, const BitVector &selected);
  void splitResults(Operation *op, const BitVector &selected);

  ExitMap exits;
  SmallVector<Operation *> regionOps;
  SmallVector<InsertOp> staticInserts;
  llvm::EquivalenceClasses<const void *> versions;
  /// A marker in the class of every array that is indexed dynamically.
  const void *const dynamic = this;
};

} // namespace

/// Splits nested structs too. A nested array stays whole until a later round,
/// when its own versions can be followed.
static void appendPartTypes(Type type, StringAttr name,
                            SmallVectorImpl<Type> &types,
                            SmallVectorImpl<StringAttr> &names) {
  auto record = dyn_cast<StructType>(type);
  for (int64_t index : llvm::seq(*getElementCount(type))) {
    Type part = getElementTypeAt(type, index);
    StringAttr partName;
    if (name)
      partName = StringAttr::get(
          type.getContext(),
          name.getValue() + "_" +
              (record ? Twine(record.getFields()[index].getName().getValue())
                      : Twine(index)));
    if (isPlainStruct(part)) {
      appendPartTypes(part, partName, types, names);
    } else {
      types.push_back(part);
      names.push_back(partName);
    }
  }
}

/// The types and names of the parts of the `selected` values.
static std::pair<SmallVector<Type>, SmallVector<StringAttr>>
getPartTypes(ValueRange values, const BitVector &selected) {
  SmallVector<Type> types;
  SmallVector<StringAttr> names;
  for (unsigned index : selected.set_bits())
    appendPartTypes(values[index].getType(), getValueName(values[index]), types,
                    names);
  return {types, names};
}

static void extractParts(OpBuilder &builder, Location loc, Value whole,
                         SmallVectorImpl<Value> &parts) {
  auto built = whole.getDefiningOp<ConstructOp>();
  for (int64_t index : llvm::seq(*getElementCount(whole.getType()))) {
    Value part = built
                     ? built.getOperand(index)
                     : ExtractOp::create(builder, loc, whole, PathStep(index));
    if (isPlainStruct(part.getType()))
      extractParts(builder, loc, part, parts);
    else
      parts.push_back(part);
  }
}

/// Builds a `type` from the front of `parts`, which it consumes.
static Value assemble(OpBuilder &builder, Location loc, Type type,
                      ValueRange &parts) {
  SmallVector<Value> elements;
  for (int64_t index : llvm::seq(*getElementCount(type))) {
    Type element = getElementTypeAt(type, index);
    if (isPlainStruct(element)) {
      elements.push_back(assemble(builder, loc, element, parts));
    } else {
      elements.push_back(parts.front());
      parts = parts.drop_front();
    }
  }
  return ConstructOp::create(builder, loc, type, elements);
}

/// Appends the parts of the `selected` operands to those of `op`.
static void passParts(Operation *op, const BitVector &selected) {
  OpBuilder builder(op);
  SmallVector<Value> parts;
  for (unsigned index : selected.set_bits())
    extractParts(builder, withoutValueNames(op->getLoc()),
                 op->getOperand(index), parts);
  appendOperands(op, parts);
}

/// Rebuilds each of the `selected` values from the `parts` that follow them.
static BitVector replaceWholes(OpBuilder &builder, ValueRange values,
                               BitVector selected) {
  ValueRange parts = values.drop_front(selected.size());
  for (unsigned index : selected.set_bits()) {
    Value whole = values[index];
    Location loc = withValueNames(whole.getLoc(), getValueName(whole));
    whole.replaceAllUsesWith(assemble(builder, loc, whole.getType(), parts));
  }
  selected.resize(values.size());
  return selected;
}

void Splitter::splitArguments(LoopOp loop, const BitVector &selected) {
  Block *body = loop.getBody();
  auto [types, names] = getPartTypes(body->getArguments(), selected);
  for (auto [type, name] : llvm::zip(types, names))
    body->addArgument(type, withValueNames(loop.getLoc(), name));
  OpList continues = exits.get(loop).continues;
  passParts(loop, selected);
  for (Operation *next : continues)
    passParts(next, selected);
  auto builder = OpBuilder::atBlockBegin(body);
  eraseCarried(loop, replaceWholes(builder, body->getArguments(), selected),
               continues);
}

void Splitter::splitResults(Operation *op, const BitVector &selected) {
  auto [types, names] = getPartTypes(op->getResults(), selected);
  OpList sources = exits.getSources(op);
  for (Operation *source : sources)
    passParts(source, selected);
  op = appendResults(op, types, names);
  OpBuilder builder(op->getNextNode());
  eraseResults(op, replaceWholes(builder, op->getResults(), selected), sources);
}

void Splitter::connect(ValueRange lhs, ValueRange rhs) {
  for (auto [left, right] : llvm::zip(lhs, rhs))
    if (isa<ArrayType>(left.getType()) && !getConstant(right))
      versions.unionSets(left.getAsOpaquePointer(), right.getAsOpaquePointer());
}

void Splitter::record(Operation *op) {
  if (auto extract = dyn_cast<ExtractOp>(op)) {
    if (!extract.getIndices().empty())
      versions.unionSets(dynamic, extract.getAggregate().getAsOpaquePointer());
  } else if (auto insert = dyn_cast<InsertOp>(op)) {
    if (!isa<ArrayType>(insert.getType()))
      return;
    connect(insert.getResult(), insert.getAggregate());
    if (insert.getIndices().empty())
      staticInserts.push_back(insert);
    else
      versions.unionSets(dynamic, insert.getResult().getAsOpaquePointer());
  } else if (op->getNumRegions() > 0) {
    regionOps.push_back(op);
    for (Operation *source : exits.getSources(op))
      connect(op->getResults(), source->getOperands());
    if (auto loop = dyn_cast<LoopOp>(op)) {
      connect(loop.getBody()->getArguments(), loop.getInits());
      for (Operation *next : exits.get(loop).continues)
        connect(loop.getBody()->getArguments(), next->getOperands());
    }
  } else {
    exits.add(op);
  }
}

bool Splitter::shouldSplit(Value value) const {
  Type type = value.getType();
  if (!isa<ArrayType>(type))
    return isPlainStruct(type);
  return isSmall(type) &&
         !versions.isEquivalent(dynamic, value.getAsOpaquePointer());
}

BitVector Splitter::select(ValueRange values) const {
  BitVector selected(values.size());
  for (auto [index, value] : llvm::enumerate(values))
    selected[index] = shouldSplit(value);
  return selected;
}

/// Makes the parts of the array that `insert` changes known to the simplifier.
static void exposeParts(InsertOp insert) {
  OpBuilder builder(insert);
  Location loc = withoutValueNames(insert.getLoc());
  SmallVector<Value> parts;
  extractParts(builder, loc, insert.getAggregate(), parts);
  ValueRange rest = parts;
  insert.getAggregateMutable().set(
      assemble(builder, loc, insert.getType(), rest));
}

bool Splitter::run(FuncOp function) {
  function.getBody().walk([&](Operation *op) { record(op); });
  // Decide everything first, since splitting replaces values.
  SmallVector<Plan> plans;
  for (Operation *op : regionOps) {
    Plan plan = {op, select(op->getResults()),
                 select(op->getRegion(0).getArguments())};
    if (plan.results.any() || plan.arguments.any())
      plans.push_back(std::move(plan));
  }
  llvm::erase_if(staticInserts, [&](InsertOp insert) {
    return !shouldSplit(insert) ||
           insert.getAggregate().getDefiningOp<InsertOp>() ||
           insert.getStaticPath().front() >= *getElementCount(insert.getType());
  });

  for (Plan &plan : plans) {
    if (plan.arguments.any())
      splitArguments(cast<LoopOp>(plan.op), plan.arguments);
    if (plan.results.any())
      splitResults(plan.op, plan.results);
  }
  llvm::for_each(staticInserts, exposeParts);
  return !plans.empty() || !staticInserts.empty();
}

bool slangir::splitAggregates(FuncOp function) {
  return Splitter().run(function);
}
