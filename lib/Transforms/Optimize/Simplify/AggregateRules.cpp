// The simplifier's rules for aggregates.
//
// A struct or small array that is built piece by piece becomes a `construct`,
// whose parts are then found in one step. No rule makes an op read an older
// version of an array, since that would keep the array from changing in place.

#include "../TypeShapes.h"
#include "ShaderDialect/Dialect/AutodiffOps.h"
#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Transforms/Optimize/ValueNames.h"
#include "Simplifier.h"

#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::slangir;

/// The longest chain of inserts to search for one part.
static constexpr unsigned searchedInserts = 64;

static bool isOpaqueStruct(Type type) {
  return isa<StructType>(type) && !isPlainStruct(type);
}

/// Makes the constant indices of `path` static. One out of range stays dynamic.
static bool resolveIndices(Path &path, Type type) {
  bool changed = false;
  for (PathStep &step : path) {
    std::optional<int64_t> index;
    if (step.isDynamic())
      index = getConstantInteger(step.value);
    if (index && *index >= 0 &&
        *index < getElementCount(type).value_or(INT32_MAX)) {
      step = *index;
      changed = true;
    }
    type = getElementTypeAt(type, step.index);
  }
  return changed;
}

static Path concatenate(PathRef first, PathRef second) {
  Path path(first);
  llvm::append_range(path, second);
  return path;
}

static bool areDisjoint(PathRef lhs, PathRef rhs) {
  return llvm::any_of(llvm::zip(lhs, rhs), [](auto steps) {
    auto [left, right] = steps;
    return !left.isDynamic() && !right.isDynamic() && left.index != right.index;
  });
}

static bool startsWith(PathRef path, PathRef prefix) {
  return path.take_front(prefix.size()) == prefix;
}

static bool hasElement(Type type, PathStep step) {
  return !step.isDynamic() && step.index < getElementCount(type).value_or(0);
}

//===----------------------------------------------------------------------===//
// Reading parts
//===----------------------------------------------------------------------===//

Value Simplifier::getPart(Location loc, Value aggregate, PathRef path) {
  if (Value part = findPart(loc, aggregate, path))
    return part;
  return make<ExtractOp>(loc, aggregate, path);
}

Value Simplifier::findInsertedPart(Location loc, InsertOp insert,
                                   PathRef path) {
  Value older = insert;
  for (unsigned step = 0; insert && step < searchedInserts; ++step) {
    Path written = insert.getPath();
    if (startsWith(path, written))
      return getPart(loc, insert.getValue(), path.drop_front(written.size()));
    if (!areDisjoint(path, written))
      break;
    older = insert.getAggregate();
    insert = older.getDefiningOp<InsertOp>();
  }
  if (insert)
    return {};
  if (!holdsArray(older.getType()) || getConstant(older))
    return getPart(loc, older, path);
  return older.getDefiningOp<ExtractOp>() ? Value()
                                          : findPart(loc, older, path);
}

/// Loads just the field or element, but a vector or matrix whole.
Value Simplifier::narrowLoad(Location loc, LoadOp load, PathRef path) {
  size_t steps = 0;
  for (Type type = load.getType();
       steps < path.size() && isa<StructType, ArrayType>(type); ++steps)
    type = getElementTypeAt(type, path[steps].index);
  if (steps == 0 || !isReadOnly(load.getRef()))
    return {};
  Value place = make<AccessOp>(loc, load.getRef(), path.take_front(steps));
  return getPart(loc, make<LoadOp>(loc, place), path.drop_front(steps));
}

/// The part at `path`, if it can be had without extracting from `aggregate`.
Value Simplifier::findPart(Location loc, Value aggregate, PathRef path) {
  if (path.empty())
    return aggregate;
  Operation *source = aggregate.getDefiningOp();
  Type type = aggregate.getType();
  if (!source || isOpaqueStruct(type))
    return {};
  PathStep first = path.front();
  if (isa<ConstructOp>(source) && hasElement(type, first))
    return getPart(loc, source->getOperand(first.index), path.drop_front());
  if (auto splat = dyn_cast<SplatOp>(source)) {
    if (isa<MatrixType>(type) && path.size() == 1)
      return make<SplatOp>(loc, getElementTypeAt(type, 0), splat.getInput());
    return isa<ArrayType>(type)
               ? getPart(loc, splat.getInput(), path.drop_front())
               : splat.getInput();
  }
  if (auto swizzle = dyn_cast<SwizzleOp>(source);
      swizzle && hasElement(type, first))
    return getPart(loc, swizzle.getInput(),
                   PathStep(swizzle.getComponents()[first.index]));
  if (auto insert = dyn_cast<InsertOp>(source))
    return findInsertedPart(loc, insert, path);
  if (auto load = dyn_cast<LoadOp>(source))
    return narrowLoad(loc, load, path);
  if (auto detach = dyn_cast<DetachOp>(source);
      detach && isa<StructType>(type) && !holdsArray(type))
    return make<DetachOp>(loc, getPart(loc, detach.getInput(), path));
  if (auto outer = dyn_cast<ExtractOp>(source);
      outer && isa<StructType>(type) &&
      !holdsArray(outer.getAggregate().getType()))
    return getPart(loc, outer.getAggregate(),
                   concatenate(outer.getPath(), path));
  return {};
}

Value Simplifier::simplifyExtract(ExtractOp op) {
  Path path = op.getPath();
  Location loc = withoutValueNames(op.getLoc());
  if (resolveIndices(path, op.getAggregate().getType()))
    return getPart(loc, op.getAggregate(), path);
  findings.shortLoops |= !loops.empty() && !op.getIndices().empty();
  return findPart(loc, op.getAggregate(), path);
}

// Next to the struct's definition, one `extract` serves every branch, so a
// field that no branch changes is recognized as the same value in all of them.
void Simplifier::moveToDefinition(ExtractOp op) {
  Value aggregate = op.getAggregate();
  if (!isPlainStruct(aggregate.getType()) || !op.getIndices().empty() ||
      aggregate.getParentBlock() == op->getBlock() || getConstant(aggregate))
    return;
  Block *block = aggregate.getParentBlock();
  if (Operation *source = aggregate.getDefiningOp())
    op->moveAfter(source);
  else if (block == &function.front())
    op->moveBefore(pool.getEnd());
}

//===----------------------------------------------------------------------===//
// Building aggregates
//===----------------------------------------------------------------------===//

/// Whether an insert into `aggregate` should become a `construct` of its parts.
static bool isBuiltFromParts(Value aggregate) {
  Type type = aggregate.getType();
  Operation *source = aggregate.getDefiningOp();
  bool hasKnownParts =
      isa_and_present<ConstructOp, ConstantOp, SplatOp>(source);
  if (isa<StructType>(type))
    return isPlainStruct(type) &&
           (hasKnownParts || isSmall(type) || !holdsArray(type));
  return hasKnownParts && *getElementCount(type) <= smallArrayParts;
}

Value Simplifier::simplifyInsert(InsertOp op) {
  Location loc = withoutValueNames(op.getLoc());
  Value aggregate = op.getAggregate();
  Type type = op.getType();
  Path path = op.getPath();
  if (resolveIndices(path, type))
    return make<InsertOp>(loc, op.getValue(), aggregate, path);
  findings.shortLoops |= !loops.empty() && !op.getIndices().empty();

  if (hasElement(type, path.front()) && isBuiltFromParts(aggregate)) {
    auto parts = llvm::map_to_vector(
        llvm::seq(*getElementCount(type)), [&](int64_t index) {
          bool isReplaced = index == path.front().index && path.size() == 1;
          return isReplaced ? op.getValue()
                            : getPart(loc, aggregate, PathStep(index));
        });
    Value &changed = parts[path.front().index];
    if (path.size() > 1)
      changed = make<InsertOp>(loc, op.getValue(), changed,
                               PathRef(path).drop_front());
    return make<ConstructOp>(loc, type, parts);
  }

  if (auto earlier = aggregate.getDefiningOp<InsertOp>();
      earlier && earlier->hasOneUse() && earlier.getPath() == path)
    return make<InsertOp>(loc, op.getValue(), earlier.getAggregate(), path);
  // A part that is taken out, changed and put back is changed in place.
  if (auto inner = op.getValue().getDefiningOp<InsertOp>())
    if (auto part = inner.getAggregate().getDefiningOp<ExtractOp>();
        part && part.getAggregate() == aggregate && part.getPath() == path &&
        holdsArray(part.getType()))
      return make<InsertOp>(loc, inner.getValue(), aggregate,
                            concatenate(path, inner.getPath()));
  findings.aggregates |= isa<ArrayType>(type) && op.getIndices().empty();
  return {};
}

/// The aggregate that all `elements` are extracted from, or null. Their paths
/// must be one `prefix` followed by a constant index, which goes in `indices`.
static Value findCommonSource(ValueRange elements, Path &prefix,
                              SmallVectorImpl<int64_t> &indices) {
  Value source;
  for (Value element : elements) {
    auto part = element.getDefiningOp<ExtractOp>();
    if (!part || (source && part.getAggregate() != source))
      return {};
    Path path = part.getPath();
    PathStep last = path.pop_back_val();
    if (last.isDynamic() || (source && path != prefix))
      return {};
    source = part.getAggregate();
    prefix = path;
    indices.push_back(last.index);
  }
  return source;
}

Value Simplifier::simplifyConstruct(ConstructOp op) {
  Location loc = withoutValueNames(op.getLoc());
  Type type = op.getType();
  if (isa<VecType>(type) && op.getNumOperands() > 1 &&
      llvm::all_equal(op.getElements()))
    return make<SplatOp>(loc, type, op.getOperand(0));

  Path prefix;
  SmallVector<int64_t> indices;
  Value source = findCommonSource(op.getElements(), prefix, indices);
  // Rebuilding an array from its source would undo the splitting of aggregates.
  if (!source || isOpaqueStruct(type) || holdsArray(source.getType()))
    return {};
  Type whole = getTypeAtPath(source.getType(), prefix);
  if (whole == type && llvm::equal(indices, llvm::seq<int64_t>(indices.size())))
    return getPart(loc, source, prefix);
  if (isa<VecType>(whole) && isa<VecType>(type) && indices.size() > 1 &&
      llvm::all_of(indices,
                   [&](int64_t index) { return hasElement(whole, index); }))
    return make<SwizzleOp>(loc, getPart(loc, source, prefix), indices);
  return {};
}

Value Simplifier::simplifySwizzle(SwizzleOp op) {
  Location loc = withoutValueNames(op.getLoc());
  Value input = op.getInput();
  if (auto inner = input.getDefiningOp<SwizzleOp>())
    return make<SwizzleOp>(
        loc, inner.getInput(),
        llvm::map_to_vector<4>(op.getComponents(), [&](int64_t component) {
          return inner.getComponents()[component];
        }));
  if (!isa_and_present<ConstructOp, SplatOp>(input.getDefiningOp()))
    return {};
  return make<ConstructOp>(
      loc, op.getType(),
      llvm::map_to_vector<4>(op.getComponents(), [&](int64_t component) {
        return getPart(loc, input, PathStep(component));
      }));
}

Value Simplifier::simplifyAccess(AccessOp op) {
  Path path = op.getPath();
  bool changed = resolveIndices(path, op.getBase().getType().getValueType());
  if (auto outer = op.getBase().getDefiningOp<AccessOp>())
    return make<AccessOp>(op.getLoc(), outer.getBase(),
                          concatenate(outer.getPath(), path));
  return changed ? make<AccessOp>(op.getLoc(), op.getBase(), path) : Value();
}

Value Simplifier::simplifyAggregate(Operation *op) {
  return TypeSwitch<Operation *, Value>(op)
      .Case([&](ExtractOp extract) { return simplifyExtract(extract); })
      .Case([&](ConstructOp parts) { return simplifyConstruct(parts); })
      .Case([&](InsertOp insert) { return simplifyInsert(insert); })
      .Case([&](SwizzleOp swizzle) { return simplifySwizzle(swizzle); })
      .Case([&](AccessOp access) { return simplifyAccess(access); })
      .Default(Value());
}
