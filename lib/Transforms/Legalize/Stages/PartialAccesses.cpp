// Reads and writes parts of the patches, streams and arrays of a mesh.
//
// An array of structs is a struct of arrays on Vulkan, so the index of the
// vertex moves behind the field: `vertices[i].color.x` is
// `vertices.color[i].x`.

#include "StageInterface.h"

#include "../Editing.h"
#include "Parts.h"
#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Layout/SystemValues.h"

using namespace mlir;
using namespace mlir::slangir;

/// The leaf that `path` leads to or into, or null if it spans several.
const StageInterface::Leaf *StageInterface::findLeaf(const Part &part) const {
  const Leaf *leaf = llvm::find_if(leaves, [&](const Leaf &leaf) {
    return leaf.parameter == part.parameter &&
           PathRef(part.path).take_front(leaf.path.size()) ==
               PathRef(leaf.path);
  });
  return leaf == leaves.end() ? nullptr : leaf;
}

StageInterface::Part StageInterface::Part::at(PathRef steps) const {
  Part inner = *this;
  if (inner.isArray && !steps.empty()) {
    inner.isArray = false;
    inner.vertex.push_back(steps.front());
    inner.type = getElementTypeAt(inner.type, 0);
    steps = steps.drop_front();
  }
  llvm::append_range(inner.path, steps);
  return inner;
}

static size_t findDynamicStep(PathRef path) {
  return llvm::find_if(path, std::mem_fn(&PathStep::isDynamic)) - path.begin();
}

Value StageInterface::readPart(const Part &part) {
  PathRef path = part.path;
  if (const Leaf *leaf = part.isArray ? nullptr : findLeaf(part))
    return extractPath(builder, loc, read(*leaf, part.vertex),
                       path.drop_front(leaf->path.size()));
  // The index picks among several globals.
  if (size_t step = findDynamicStep(path); step != path.size()) {
    Part whole = part;
    whole.path.truncate(step);
    return extractPath(builder, loc, readPart(whole), path.drop_front(step));
  }
  Type type = getTypeAtPath(part.type, path);
  SmallVector<Value> elements;
  for (int64_t index : llvm::seq(getElementCount(type).value_or(0)))
    elements.push_back(readPart(part.at(PathStep(index))));
  if (elements.empty())
    return createUndef(builder, loc, type);
  return ConstructOp::create(builder, loc, type, elements);
}

/// Tests a dynamic index against each value that it may have.
void StageInterface::writeChosenPart(const Part &part, size_t step,
                                     Value value) {
  Value index = part.path[step].value;
  Type array = getTypeAtPath(part.type, PathRef(part.path).take_front(step));
  for (int64_t element : llvm::seq(*getElementCount(array))) {
    Value number = createInteger(builder, loc, index.getType(), element);
    auto test = IfOp::create(
        builder, loc, TypeRange(),
        CompareOp::create(builder, loc, Predicate::Equal, index, number));
    OpBuilder::InsertionGuard guard(builder);
    builder.setInsertionPointToEnd(test.getElseBlock());
    YieldOp::create(builder, loc);
    builder.setInsertionPointToEnd(test.getThenBlock());
    Part chosen = part;
    chosen.path[step] = element;
    writePart(chosen, value);
    YieldOp::create(builder, loc);
  }
}

void StageInterface::writePart(const Part &part, Value value) {
  const Leaf *leaf = part.isArray ? nullptr : findLeaf(part);
  size_t step = findDynamicStep(part.path);
  if (!leaf) {
    if (step != part.path.size())
      return writeChosenPart(part, step, value);
    for (int64_t index :
         llvm::seq(getElementCount(value.getType()).value_or(0)))
      writePart(part.at(PathStep(index)),
                extractPath(builder, loc, value, PathStep(index)));
    return;
  }
  Path inner(PathRef(part.path).drop_front(leaf->path.size()));
  GlobalOp global = leaf->global;
  Type element = getTypeAtPath(global.getType(), part.vertex);
  if (inner.empty() || !isAggregate(element))
    return write(*leaf, value, part.vertex);
  const SystemValue *system = leaf->layout->systemValue;
  if (system && system->shape == SystemValue::Shape::Joined) {
    // GLSL sizes these arrays by their constant indices.
    if (step != part.path.size())
      return writeChosenPart(part, step, value);
    inner.front().index += leaf->first;
  }
  Path path = part.vertex;
  llvm::append_range(path, inner);
  Value ref = getRef(global, path);
  StoreOp::create(builder, loc,
                  convert(builder, loc, value, stripReference(ref.getType())),
                  ref);
}

LogicalResult StageInterface::redirectParts() {
  for (unsigned index : accessedInParts) {
    const SourceParameter &parameter = signature[index];
    const RoleInfo &info =
        getRoleInfo(getRole(parameter.attribute.getDecorations()));
    Part whole{index, stripReference(parameter.type), info.isArray()};
    auto readAt = [&](OpBuilder &at, Location location, PathRef path, Type) {
      builder.restoreInsertionPoint(at.saveInsertionPoint());
      loc = location;
      return readPart(whole.at(path));
    };
    auto rewrite = [&](Operation *op, PathRef path) {
      builder.setInsertionPoint(op);
      loc = op->getLoc();
      if (auto store = dyn_cast<StoreOp>(op))
        return writePart(whole.at(path), store.getValue());
      bool appends =
          cast<IntrinsicOp>(op).getIntrinsic() == Intrinsic::AppendVertex;
      if (appends)
        writePart(whole, op->getOperand(1));
      IntrinsicOp::create(builder, loc, TypeRange(),
                          appends ? Intrinsic::EmitVertex
                                  : Intrinsic::EndPrimitive,
                          ValueRange());
    };
    if (!info.isOutputPlace())
      readInParts(parameter.argument, readAt);
    else if (failed(writeInParts(parameter, rewrite)))
      return failure();
  }
  return success();
}
