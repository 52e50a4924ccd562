// The adjoint that each primal value has gathered so far in a reverse sweep.

#include "Adjoints.h"

#include "ShaderDialect/Dialect/Constants.h"

namespace mlir::slangir::autodiff {

static bool isScalarMask(Value mask) {
  return !mask || !isAggregate(mask.getType());
}

void Adjoints::set(Value primal, Adjoint adjoint) {
  if (branchDepth)
    log.emplace_back(primal, adjoints.lookup(primal));
  if (adjoint)
    adjoints[primal] = adjoint;
  else
    adjoints.erase(primal);
}

Adjoint Adjoints::take(Value primal) {
  Adjoint adjoint = adjoints.lookup(primal);
  if (adjoint)
    set(primal, {});
  return adjoint;
}

Value Adjoints::resolve(Adjoint adjoint, Type type) {
  if (adjoint && adjoint.isClean)
    return adjoint.value;
  Value zero = types.createZero(builder, type);
  return adjoint ? SelectOp::create(builder, adjoint.mask, adjoint.value, zero)
                 : zero;
}

Adjoint Adjoints::withScalarMask(Adjoint adjoint) {
  if (isScalarMask(adjoint.mask))
    return adjoint;
  return {resolve(adjoint, adjoint.value.getType())};
}

Adjoint Adjoints::restrict(Adjoint adjoint, Value condition) {
  if (adjoint.mask)
    condition =
        (Term(builder, adjoint.mask) & Term(builder, condition)).getValue();
  return {adjoint.value, condition, /*isClean=*/false};
}

Value Adjoints::either(Value lhs, Value rhs) {
  if (!lhs || !rhs)
    return {};
  if (lhs == rhs)
    return lhs;
  for (auto [negated, other] : {std::pair(lhs, rhs), std::pair(rhs, lhs)})
    if (auto complement = negated.getDefiningOp<NotOp>();
        complement && complement.getInput() == other)
      return {};
  return (Term(builder, lhs) | Term(builder, rhs)).getValue();
}

void Adjoints::add(Value primal, Adjoint adjoint) {
  if (!adjoint)
    return;
  Adjoint earlier = adjoints.lookup(primal);
  Type type = primal.getType();
  if (!earlier)
    return set(primal, adjoint);
  if (earlier.mask == adjoint.mask)
    return set(primal,
               {types.createSum(builder, type, earlier.value, adjoint.value),
                adjoint.mask, earlier.isClean && adjoint.isClean});
  Value lhs = resolve(earlier, type);
  Value rhs = resolve(adjoint, type);
  set(primal, {types.createSum(builder, type, lhs, rhs),
               either(earlier.mask, adjoint.mask)});
}

void Adjoints::addAt(Value primal, PathRef path, Type part, Adjoint adjoint) {
  adjoint = withScalarMask(adjoint);
  Adjoint earlier = withScalarMask(adjoints.lookup(primal));
  Value whole = resolve(earlier, primal.getType());
  Value sum = resolve(adjoint, part);
  if (earlier)
    sum = types.createSum(builder, part,
                          builder.createOrFold<ExtractOp>(whole, path), sum);
  set(primal, {InsertOp::create(builder, sum, whole, path),
               earlier ? either(earlier.mask, adjoint.mask) : adjoint.mask});
}

/// Undoes what a branch did, and returns the adjoints that it left. Those of
/// its own values were all taken.
Adjoints::Changes Adjoints::rollBack(size_t logSize) {
  Changes changes;
  for (auto &[primal, earlier] : llvm::drop_begin(log, logSize))
    if (Adjoint adjoint = adjoints.lookup(primal))
      changes[primal] = adjoint;
  while (log.size() > logSize) {
    auto [primal, earlier] = log.pop_back_val();
    if (earlier)
      adjoints[primal] = earlier;
    else
      adjoints.erase(primal);
  }
  return changes;
}

namespace {

/// The results of a branch op, each given by its value in every region.
class Merger {
public:
  /// The number of the result that has these values.
  unsigned add(ArrayRef<Value> values) {
    auto [entry, isNew] = numbers.try_emplace(Values(values), columns.size());
    if (isNew)
      columns.emplace_back(values);
    return entry->second;
  }

  /// Terminates the blocks, and returns the results.
  Values finish(Builder &builder, ArrayRef<Block *> blocks) {
    Values row;
    for (auto [index, block] : llvm::enumerate(blocks)) {
      row = llvm::map_to_vector(
          columns, [&](const Values &column) { return column[index]; });
      builder.setInsertionPointToEnd(block);
      YieldOp::create(builder, row);
    }
    Values results =
        addResults(blocks.front()->getParentOp(), ValueRange(row).getTypes());
    builder.setInsertionPointAfter(blocks.front()->getParentOp());
    return results;
  }

private:
  SmallVector<Values> columns;
  DenseMap<Values, unsigned> numbers;
};

} // namespace

void Adjoints::merge(ArrayRef<Block *> blocks, ArrayRef<Changes> changes) {
  SetVector<Value> primals;
  for (const Changes &changed : changes)
    primals.insert_range(llvm::make_first_range(changed));
  builder.setInsertionPoint(blocks.front()->getParentOp());
  Value no = createInteger(builder, builder.getLoc(), builder.getI1Type(), 0);
  Value yes = createInteger(builder, builder.getLoc(), builder.getI1Type(), 1);

  struct Merged {
    Value primal;
    unsigned value;
    std::optional<unsigned> mask;
  };
  Merger merger;
  SmallVector<Merged> merged;
  for (Value primal : primals) {
    auto cases = llvm::map_to_vector(changes, [&](const Changes &changed) {
      Adjoint adjoint = changed.lookup(primal);
      return adjoint ? adjoint : adjoints.lookup(primal);
    });
    if (blocks.size() > 1 && llvm::all_equal(cases)) {
      set(primal, cases.front());
      continue;
    }
    Values values;
    Values masks;
    for (auto [block, adjoint] : llvm::zip(blocks, cases)) {
      builder.setInsertionPointToEnd(block);
      values.push_back(resolve(adjoint, primal.getType()));
      bool isMasked = adjoint.mask && isScalarMask(adjoint.mask);
      masks.push_back(isMasked ? adjoint.mask : (adjoint ? yes : no));
    }
    merged.push_back({primal, merger.add(values), std::nullopt});
    if (llvm::any_of(masks, [&](Value mask) { return mask != yes; }))
      merged.back().mask = merger.add(masks);
  }

  Values results = merger.finish(builder, blocks);
  for (auto [primal, value, mask] : merged) {
    nameDerivative(results[value], primal);
    set(primal, {results[value], mask ? results[*mask] : Value()});
  }
}

void Adjoints::branch(Operation *op, function_ref<void(unsigned)> sweep) {
  Location loc = builder.getLoc();
  SmallVector<Block *, 2> blocks;
  SmallVector<Changes, 2> changes;
  for (Region &region : op->getRegions()) {
    blocks.push_back(&region.front());
    builder.setInsertionPointToEnd(blocks.back());
    size_t logSize = log.size();
    ++branchDepth;
    sweep(region.getRegionNumber());
    --branchDepth;
    changes.push_back(rollBack(logSize));
  }
  builder.setLoc(loc);
  merge(blocks, changes);
}

} // namespace mlir::slangir::autodiff
