// Rewrites the uses of a place whose memory is not laid out as its type says.

#include "MemoryModel.h"

#include "../Editing.h"
#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/Ops.h"

using namespace mlir;
using namespace mlir::slangir;

/// An array with more parts than this is copied by a loop.
static constexpr int64_t unrolledParts = 64;

/// Counts scalars, vectors and matrices, up to just past the limit.
static int64_t countParts(Type type) {
  if (auto array = dyn_cast<ArrayType>(type))
    return std::min(array.getSize() * countParts(array.getElementType()),
                    unrolledParts + 1);
  auto record = dyn_cast<StructType>(type);
  if (!record)
    return 1;
  int64_t count = 0;
  for (FieldAttr field : record.getFields())
    if (count <= unrolledParts)
      count += countParts(field.getType());
  return count;
}

static bool isCopiedByLoop(Type type) {
  return isa<ArrayType>(type) && countParts(type) > unrolledParts;
}

static bool isSized(Type type) {
  if (auto array = dyn_cast<ArrayType>(type))
    return getElementCount(array) && isSized(array.getElementType());
  auto record = dyn_cast<StructType>(type);
  return !record || record.getFields().empty() ||
         isSized(record.getFields().back().getType());
}

/// Builds a loop from 0 to `count` that carries `initial`, unless that is null.
Value MemoryModel::forEachIndex(
    int64_t count, Value initial,
    function_ref<Value(Value index, Value carried)> step) {
  Type type = getUnsignedType(builder.getContext());
  SmallVector<Value, 2> inits{createZero(builder, loc, type)};
  if (initial)
    inits.push_back(initial);
  auto loop = LoopOp::create(builder, loc,
                             ValueRange(inits).drop_front().getTypes(), inits);
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointToStart(loop.getBody());
  ValueRange arguments = loop.getBody()->getArguments();
  Value index = arguments.front();
  auto test =
      IfOp::create(builder, loc, TypeRange(),
                   CompareOp::create(builder, loc, Predicate::Less, index,
                                     createInteger(builder, loc, type, count)));
  auto inside = OpBuilder::atBlockEnd(test.getThenBlock());
  YieldOp::create(inside, loc);
  inside.setInsertionPointToEnd(test.getElseBlock());
  BreakOp::create(inside, loc, arguments.drop_front(), IntegerAttr());

  Value carried = step(index, initial ? arguments.back() : Value());
  SmallVector<Value, 2> next{
      AddOp::create(builder, loc, index, createInteger(builder, loc, type, 1))};
  if (carried)
    next.push_back(carried);
  ContinueOp::create(builder, loc, next, IntegerAttr());
  return initial ? loop.getResult(0) : Value();
}

Value MemoryModel::load(Path &path, Type type) {
  if (isLeaf(path, type))
    return loadLeaf(path, type);
  auto loadPart = [&](PathStep step) {
    path.push_back(step);
    Value part = load(path, getElementTypeAt(type, step.index));
    path.pop_back();
    return part;
  };
  int64_t count = *getElementCount(type);
  if (isCopiedByLoop(type))
    return forEachIndex(count, createUndef(builder, loc, type),
                        [&](Value index, Value array) -> Value {
                          return InsertOp::create(builder, loc, loadPart(index),
                                                  array, PathStep(index));
                        });
  SmallVector<Value> parts;
  for (int64_t index : llvm::seq(count))
    parts.push_back(loadPart(index));
  return ConstructOp::create(builder, loc, type, parts);
}

void MemoryModel::store(Path &path, Value value) {
  Type type = value.getType();
  if (isLeaf(path, type))
    return storeLeaf(path, value);
  auto storePart = [&](PathStep step) {
    path.push_back(step);
    store(path, extractPath(builder, loc, value, step));
    path.pop_back();
    return Value();
  };
  int64_t count = *getElementCount(type);
  if (isCopiedByLoop(type))
    forEachIndex(count, Value(),
                 [&](Value index, Value) { return storePart(index); });
  else
    for (int64_t index : llvm::seq(count))
      storePart(index);
}

Value MemoryModel::loadLeaf(PathRef path, Type type) {
  return convert(builder, loc, LoadOp::create(builder, loc, getRef(path, type)),
                 type);
}

void MemoryModel::storeLeaf(PathRef path, Value value) {
  Value ref = getRef(path, value.getType());
  Type stored = cast<RefType>(ref.getType()).getValueType();
  StoreOp::create(builder, loc, convert(builder, loc, value, stored), ref);
}

LogicalResult MemoryModel::rewriteOther(OpOperand &use, PathRef path,
                                        Type type) {
  Value ref = isLeaf(path, type) ? getRef(path, type) : Value();
  if (!ref || ref.getType() != use.get().getType())
    return emitError(loc) << "a '" << getDisplayName(type)
                          << "' in this memory can only be read and written";
  use.set(ref);
  return success();
}

LogicalResult MemoryModel::rewriteUses(Value ref, Path &path) {
  Type type = cast<RefType>(ref.getType()).getValueType();
  for (OpOperand &use : llvm::make_early_inc_range(ref.getUses())) {
    Operation *user = use.getOwner();
    builder.setInsertionPoint(user);
    loc = user->getLoc();
    if (isa<LoadOp, StoreOp>(user) && !isSized(type))
      return emitError(loc, "an unsized array cannot be copied");
    if (auto access = dyn_cast<AccessOp>(user)) {
      Path longer = path;
      llvm::append_range(longer, access.getPath());
      if (failed(rewriteUses(access, longer)))
        return failure();
    } else if (auto read = dyn_cast<LoadOp>(user)) {
      read.replaceAllUsesWith(load(path, type));
    } else if (auto write = dyn_cast<StoreOp>(user)) {
      store(path, write.getValue());
    } else {
      if (failed(rewriteOther(use, path, type)))
        return failure();
      continue;
    }
    user->erase();
  }
  return success();
}

LogicalResult MemoryModel::rewriteUses(Value root) {
  Path path;
  return rewriteUses(root, path);
}
