// The adjoint that each primal value has gathered so far in a reverse sweep.

#include "Adjoints.h"

#include "ShaderDialect/Dialect/Constants.h"

namespace mlir::slangir::autodiff {

static bool isScalarMask(Value mask) {
  return !mask || !isAggregate(mask.getType());
}

/// The bit for the element of a `type` that `step` names, if that has one.
static Gaps getBit(Type type, PathStep step) {
  bool hasBit = !step.isDynamic() && getElementCount(type) <= 64;
  return hasBit ? Gaps(1) << step.index : 0;
}

/// The bits that a `type` uses.
static Gaps getBits(Type type) {
  return llvm::maskTrailingOnes<Gaps>(
      std::min<int64_t>(getElementCount(type).value_or(64), 64));
}

/// The gaps of a sum. One term fills the other's only where its mask holds.
static Gaps getGapsOfSum(const Adjoint &lhs, const Adjoint &rhs) {
  if (lhs.mask == rhs.mask)
    return lhs.gaps & rhs.gaps;
  if (lhs.mask && rhs.mask)
    return lhs.gaps | rhs.gaps;
  return lhs.mask ? rhs.gaps : lhs.gaps;
}

static MaskKind getKindOfSum(const Adjoint &lhs, const Adjoint &rhs) {
  return lhs.kind == rhs.kind ? lhs.kind : MaskKind::Rare;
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
  return Adjoint::unknown(resolve(adjoint, adjoint.value.getType()));
}

Adjoint Adjoints::restrict(Adjoint adjoint, Value condition, MaskKind kind) {
  if (adjoint.mask) {
    condition =
        (Term(builder, adjoint.mask) & Term(builder, condition)).getValue();
    kind = std::max(kind, adjoint.kind);
  }
  return {adjoint.value, condition, /*isClean=*/false, adjoint.gaps, kind};
}

// An outer derivative needs the slope even where this adjoint happens to be
// zero, so an inner one keeps its gaps, and `scale` tests each factor.
Adjoint Adjoints::maskGaps(Adjoint adjoint) {
  if (!adjoint.gaps || isInner || !isFloatShaped(adjoint.value.getType()))
    return adjoint;
  Value &test = tests[adjoint.value];
  if (!test || !test.getParentRegion()->isAncestor(
                   builder.getInsertionBlock()->getParent())) {
    Type type = adjoint.value.getType();
    test = CompareOp::create(builder, Predicate::NotEqual, adjoint.value,
                             createZero(builder, builder.getLoc(), type));
    // Drivers then drop the tests of the components that have no gap.
    if (isa<VecType>(type) && (~adjoint.gaps & getBits(type))) {
      auto isFilled = [&](int64_t index) -> Attribute {
        return builder.getBoolAttr(!(adjoint.gaps & getBit(type, index)));
      };
      Attribute filled = getAggregateConstant(
          builder.getContext(),
          llvm::map_to_vector(llvm::seq(cast<VecType>(type).getSize()),
                              isFilled));
      test = OrOp::create(
          builder, test,
          createConstant(builder, builder.getLoc(), test.getType(), filled));
    }
  }
  if (adjoint.isClean)
    return {adjoint.value, test, /*isClean=*/true, /*gaps=*/0,
            adjoint.mask ? std::max(adjoint.kind, MaskKind::Rare)
                         : MaskKind::Rare};
  adjoint.gaps = 0;
  return restrict(adjoint, test, MaskKind::Rare);
}

Adjoint Adjoints::scale(Adjoint adjoint, Value factor, Value product,
                        bool divides) {
  auto withProduct = [&] {
    return product.getType() == adjoint.value.getType()
               ? adjoint.moved(product)
               : adjoint.rearranged(product);
  };
  if (isConstantOf(factor, &APFloat::isFiniteNonZero))
    return withProduct();
  adjoint = maskGaps(adjoint);
  Adjoint scaled = withProduct();
  scaled.isClean = !scaled.mask;
  if (!scaled.gaps)
    return scaled;
  // The product is not tested for a NaN: a driver may have folded it to zero,
  // and the outer derivative would then meet the factor unguarded.
  Term isZero = equal(Term(builder, adjoint.value), 0), other(builder, factor);
  Term spoilsZero =
      isNaN(other) | (divides ? equal(other, 0) : isInfinite(other));
  return restrict(scaled, (!(isZero & spoilsZero)).getValue(), MaskKind::Rare);
}

Adjoint Adjoints::getPart(Adjoint adjoint, PathRef path, Type part) {
  Gaps bit = getBit(adjoint.value.getType(), path.front());
  Adjoint result =
      adjoint.rearranged(types.extract(builder, adjoint.value, path, part));
  if (bit && !(adjoint.gaps & bit))
    result.gaps = 0;
  if (!isScalarMask(adjoint.mask))
    result.mask = builder.createOrFold<ExtractOp>(adjoint.mask, path);
  return result;
}

Adjoint Adjoints::withoutPart(Adjoint adjoint, PathRef path, Type part) {
  Gaps bit = getBit(adjoint.value.getType(), path.front());
  adjoint.gaps |= bit ? bit : allGaps;
  return adjoint.moved(types.insert(builder, types.createZero(builder, part),
                                    adjoint.value, path));
}

/// Sums the parts of `value` whose primal type is `element`. `value` is the
/// tangent of a `whole`.
Value Adjoints::sumElements(Value value, Type whole, Type element) {
  if (whole == element)
    return value;
  if (auto product = value.getDefiningOp<MulOp>();
      product && isa<VecType>(whole))
    return dot({builder, product.getLhs()}, {builder, product.getRhs()})
        .getValue();
  Type part = getElementTypeAt(whole, 0);
  Value sum = reduceElements(
      builder, getElementCount(whole).value_or(0),
      types.createZero(builder, part), [&](PathStep index, Value partial) {
        return types.createSum(
            builder, part, partial,
            builder.createOrFold<ExtractOp>(value, PathRef(index)));
      });
  return sumElements(sum, part, element);
}

Adjoint Adjoints::sumCopies(Adjoint adjoint, Type whole, Type element) {
  adjoint = withScalarMask(adjoint);
  Adjoint sum = adjoint.rearranged(sumElements(adjoint.value, whole, element));
  if (~adjoint.gaps & getBits(whole))
    sum.gaps = 0;
  return sum;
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
  Gaps gaps = getGapsOfSum(earlier, adjoint);
  MaskKind kind = getKindOfSum(earlier, adjoint);
  if (earlier.mask == adjoint.mask)
    return set(primal,
               {types.createSum(builder, type, earlier.value, adjoint.value),
                adjoint.mask, earlier.isClean && adjoint.isClean, gaps, kind});
  Value lhs = resolve(earlier, type);
  Value rhs = resolve(adjoint, type);
  set(primal,
      {types.createSum(builder, type, lhs, rhs),
       either(earlier.mask, adjoint.mask), /*isClean=*/true, gaps, kind});
}

void Adjoints::addAt(Value primal, PathRef path, Type part, Adjoint adjoint) {
  adjoint = withScalarMask(adjoint);
  Adjoint earlier = withScalarMask(adjoints.lookup(primal));
  Value whole = resolve(earlier, primal.getType());
  Value sum = resolve(adjoint, part);
  if (earlier)
    sum = types.createSum(builder, part,
                          types.extract(builder, whole, path, part), sum);

  Adjoint result{types.insert(builder, sum, whole, path), adjoint.mask,
                 /*isClean=*/true, getBits(whole.getType()), adjoint.kind};
  if (path.size() == 1 && !adjoint.gaps)
    result.gaps &= ~getBit(whole.getType(), path.front());
  if (earlier) {
    result.gaps = getGapsOfSum(earlier, result);
    result.kind = getKindOfSum(earlier, adjoint);
    result.mask = either(earlier.mask, adjoint.mask);
  }
  set(primal, result);
}

void Adjoints::discard(Operation *op) {
  tests.clear();
  op->erase();
}

/// Restores the adjoints to their state before a branch, and returns those that
/// the branch changed. None of them belongs to a value inside the branch.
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
    Gaps gaps;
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
    Gaps gaps = 0;
    for (auto [block, adjoint] : llvm::zip(blocks, cases)) {
      builder.setInsertionPointToEnd(block);
      values.push_back(resolve(adjoint, primal.getType()));
      bool isMasked = adjoint.mask && isScalarMask(adjoint.mask);
      masks.push_back(isMasked ? adjoint.mask : (adjoint ? yes : no));
      gaps |= isScalarMask(adjoint.mask) ? adjoint.gaps : allGaps;
    }
    merged.push_back({primal, merger.add(values), std::nullopt, gaps});
    if (llvm::any_of(masks, [&](Value mask) { return mask != yes; }))
      merged.back().mask = merger.add(masks);
  }

  Values results = merger.finish(builder, blocks);
  for (auto [primal, value, mask, gaps] : merged) {
    nameDerivative(results[value], primal);
    set(primal, {results[value], mask ? results[*mask] : Value(),
                 /*isClean=*/true, gaps});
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
