// Traces the argument of `EvaluateAttribute...` and `GetAttributeAtVertex` back
// to an input, since Vulkan's forms of them take the input's variable.

#include "StageInterface.h"

#include "../Editing.h"

using namespace mlir;
using namespace mlir::slangir;

/// What `op` gives for all of `leaf`, or null if it cannot take that.
Value StageInterface::reread(IntrinsicOp op, Leaf &leaf) {
  Type type = leaf.layout->type;
  if (leaf.layout->systemValue || isa<ArrayType>(type))
    return {};
  bool isFlat =
      bitEnumContainsAny(leaf.varying.interpolation, Interpolation::Flat);
  if (op.getIntrinsic() == Intrinsic::GetAttributeAtVertex) {
    if (!isFlat)
      return {};
    makePerVertex(leaf.global);
    Value ref = accessPath(builder, loc, getRef(leaf.global),
                           PathStep(op.getOperand(1)));
    return convert(builder, loc, LoadOp::create(builder, loc, ref), type);
  }
  if (isa<MatrixType>(type))
    return {};
  // A flat input is the same everywhere.
  if (isFlat)
    return extractPath(builder, loc, signature[leaf.parameter].argument,
                       leaf.path);
  Value input = read(leaf);
  Operation *whole = builder.clone(*op);
  whole->setOperand(0, input);
  whole->getResult(0).setType(type);
  return whole->getResult(0);
}

/// What `op` gives for the part of `value` at `path`; null unless that comes
/// straight from the inputs.
Value StageInterface::reread(IntrinsicOp op, Value value, PathRef path) {
  if (auto extract = value.getDefiningOp<ExtractOp>()) {
    Path longer = extract.getPath();
    llvm::append_range(longer, path);
    return reread(op, extract.getAggregate(), longer);
  }
  if (Operation *source = value.getDefiningOp()) {
    if (!isa<SwizzleOp, ConstructOp, SplatOp>(source))
      return {};
    SmallVector<Value, 4> parts;
    for (Value operand : source->getOperands())
      if (!parts.emplace_back(reread(op, operand, {})))
        return {};
    Operation *copy = builder.clone(*source);
    copy->setOperands(parts);
    return extractPath(builder, loc, copy->getResult(0), path);
  }
  for (Leaf &leaf : leaves) {
    if (signature[leaf.parameter].argument != value ||
        path.take_front(leaf.path.size()) != PathRef(leaf.path))
      continue;
    Value whole = reread(op, leaf);
    return whole ? extractPath(builder, loc, whole,
                               path.drop_front(leaf.path.size()))
                 : Value();
  }
  return {};
}

LogicalResult StageInterface::redirectRereads() {
  SmallVector<IntrinsicOp> ops;
  function.walk([&](IntrinsicOp op) {
    if (op.getInfo().rereadsInput)
      ops.push_back(op);
  });
  for (IntrinsicOp op : ops) {
    builder.setInsertionPoint(op);
    loc = op.getLoc();
    Value value = getStageInfo(*function.getStage()).shadesPixels
                      ? reread(op, op.getOperand(0), {})
                      : Value();
    if (!value)
      return emitError(loc,
                       op.getIntrinsic() == Intrinsic::GetAttributeAtVertex
                           ? "only a 'nointerpolation' input of a fragment "
                             "shader has a value at each vertex"
                           : "only an input of a fragment shader can be "
                             "evaluated elsewhere in the pixel");
    op.getResult(0).replaceAllUsesWith(value);
    op.erase();
  }
  return success();
}
