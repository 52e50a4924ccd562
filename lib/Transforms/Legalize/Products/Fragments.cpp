// Moves numbers between threads' own vectors and the layout of tensor cores.

#include "Fragments.h"

#include "Converge.h"
#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Transforms/Optimize/Regions.h"

using namespace mlir;
using namespace mlir::slangir;

static constexpr int64_t fragmentRows = WaveBuilder::quadSize;

static Type getPairType(Value scalar) {
  return VecType::get(scalar.getType(), 2);
}

Fragments::Key Fragments::getKey(ValueRange scalars) {
  return llvm::map_to_vector<columns>(
      scalars,
      [](Value scalar) -> const void * { return scalar.getAsOpaquePointer(); });
}

void Fragments::define(ValueRange scalars, const Fragment &fragment) {
  if (scalars.size() != columns)
    return;
  known[getKey(scalars)] = fragment;
  fromProducts[getKey(scalars)] = true;
}

//===----------------------------------------------------------------------===//
// Exchanges between lanes
//===----------------------------------------------------------------------===//

ValueList Fragments::transposePairs(ArrayRef<Value> pairs) {
  Type type = pairs.front().getType();
  auto transposeAs = [&](function_ref<Value(Value)> getWord) {
    return b.transposeQuads(llvm::map_to_vector(pairs, getWord));
  };
  if (getScalarType(type).isF16())
    return llvm::map_to_vector(
        transposeAs([&](Value pair) {
          return BitcastOp::create(b, b.thread.getType(), pair);
        }),
        [&](Value word) -> Value { return BitcastOp::create(b, type, word); });
  ValueList lefts =
      transposeAs([&](Value pair) { return b.getComponent(pair, 0); });
  ValueList rights =
      transposeAs([&](Value pair) { return b.getComponent(pair, 1); });
  for (auto [left, right] : llvm::zip(lefts, rights))
    left = b.makeVector({left, right});
  return lefts;
}

Fragment Fragments::exchange(ValueRange scalars) {
  ValueList padded(scalars), pairs;
  padded.resize(columns, createZero(b, b.getLoc(), scalars.front().getType()));
  for (int64_t pair : llvm::seq(fragmentRows))
    pairs.push_back(b.makeVector(ArrayRef(padded).slice(2 * pair, 2)));
  return transposePairs(pairs);
}

ValueList Fragments::toScalars(const Fragment &fragment) {
  ValueList scalars;
  for (Value pair : transposePairs(fragment))
    for (int64_t index : {0, 1})
      scalars.push_back(b.getComponent(pair, index));
  return scalars;
}

/// The fragment of eight copies of `scalar`.
Fragment Fragments::spread(Value scalar) {
  bool isShared = Invariants().contains(scalar);
  return llvm::map_to_vector(
      llvm::seq(fragmentRows), [&](int64_t row) -> Value {
        return SplatOp::create(b, getPairType(scalar),
                               isShared ? scalar : b.readInQuad(scalar, row));
      });
}

//===----------------------------------------------------------------------===//
// Computing on fragments
//===----------------------------------------------------------------------===//

static bool isScalar(Type type) { return type.isIntOrFloat(); }

/// Whether each of `scalars` comes from the same operation on scalars.
static bool areAlike(ValueRange scalars) {
  Operation *first = scalars.front().getDefiningOp();
  return first && first->getNumResults() == 1 && isHarmless(first) &&
         llvm::all_of(first->getOperandTypes(), isScalar) &&
         llvm::all_of(scalars, [&](Value scalar) {
           Operation *op = scalar.getDefiningOp();
           return op && op->getOperandTypes() == first->getOperandTypes() &&
                  OperationEquivalence::isEquivalentTo(
                      op, first, OperationEquivalence::ignoreValueEquivalence,
                      nullptr, OperationEquivalence::IgnoreLocations);
         });
}

static ValueList getOperands(ValueRange scalars, unsigned index) {
  return llvm::map_to_vector(scalars, [&](Value scalar) {
    return scalar.getDefiningOp()->getOperand(index);
  });
}

static ValueList getYielded(ValueRange results, Operation *yield) {
  return llvm::map_to_vector(results, [&](Value result) {
    return yield->getOperand(cast<OpResult>(result).getResultNumber());
  });
}

IfOp Fragments::getConvergedBranch(ValueRange scalars) const {
  auto branch = scalars.front().getDefiningOp<IfOp>();
  bool givesAll = llvm::all_of(
      scalars, [&](Value scalar) { return scalar.getDefiningOp() == branch; });
  return givesAll && converged.contains(branch) ? branch : nullptr;
}

bool Fragments::comesFromProduct(ValueRange scalars) {
  auto [answer, isNew] = fromProducts.try_emplace(getKey(scalars), false);
  if (!isNew || scalars.size() != columns || llvm::all_equal(scalars))
    return answer->second;
  if (IfOp branch = getConvergedBranch(scalars))
    for (Operation *yield : getYields(branch))
      answer->second |= comesFromProduct(getYielded(scalars, yield));
  else if (areAlike(scalars))
    for (unsigned index :
         llvm::seq(scalars[0].getDefiningOp()->getNumOperands()))
      answer->second |= comesFromProduct(getOperands(scalars, index));
  return answer->second;
}

Fragment Fragments::applyElementwise(ValueRange scalars, Operation *user) {
  Operation *op = scalars.front().getDefiningOp();
  SmallVector<Fragment, 3> operands;
  for (unsigned index : llvm::seq(op->getNumOperands()))
    operands.push_back(get(getOperands(scalars, index), user));
  auto apply = [&](Type type, function_ref<Value(Fragment &)> getOperand) {
    ValueList inputs = llvm::map_to_vector(operands, getOperand);
    Operation *copy = b.clone(*op);
    copy->setOperands(inputs);
    copy->getResult(0).setType(type);
    return copy->getResult(0);
  };
  return llvm::map_to_vector(
      llvm::seq(fragmentRows), [&](int64_t row) -> Value {
        // Rounding at once frees registers.
        if (isa<CastOp>(op) && op->getOperand(0).getType().isF32())
          b.setInsertionPointAfterValue(operands.front()[row]);
        if (!isa<CallOp, BitcastOp>(op))
          return apply(getPairType(scalars.front()),
                       [&](Fragment &operand) -> Value {
                         // One condition chooses a pair as a whole.
                         auto splat = operand[row].getDefiningOp<SplatOp>();
                         return splat && isa<SelectOp>(op) &&
                                        &operand == operands.begin()
                                    ? splat.getInput()
                                    : operand[row];
                       });
        return b.makeVector(
            llvm::map_to_vector(llvm::seq(2), [&](int side) -> Value {
              return apply(scalars.front().getType(), [&](Fragment &operand) {
                return b.getComponent(operand[row], side);
              });
            }));
      });
}

/// Variables leave `branch` and its results as they are.
Fragment Fragments::passThrough(IfOp branch, ValueRange scalars) {
  OpBuilder::InsertPoint user = b.saveInsertionPoint();
  b.setInsertionPoint(branch);
  Fragment variables;
  // As a word, a pair of halves stays in one register.
  Type pairType = getPairType(scalars.front());
  Type type = scalars.front().getType().isF16() ? b.thread.getType() : pairType;
  while (variables.size() < fragmentRows)
    variables.push_back(b.createVariable(type));
  for (Operation *yield : getYields(branch)) {
    Fragment yielded = get(getYielded(scalars, yield), yield);
    b.setInsertionPoint(yield);
    for (auto [pair, variable] : llvm::zip(yielded, variables))
      StoreOp::create(b, b.createOrFold<BitcastOp>(type, pair), variable);
  }
  b.restoreInsertionPoint(user);
  return llvm::map_to_vector(variables, [&](Value variable) -> Value {
    return b.createOrFold<BitcastOp>(pairType, LoadOp::create(b, variable));
  });
}

Fragment Fragments::get(ValueRange scalars, Operation *user) {
  Key key = getKey(scalars);
  if (auto found = known.find(key); found != known.end())
    return found->second;
  // As late as possible, but where every later user of the scalars can see it.
  while (llvm::none_of(scalars, [&](Value scalar) {
    return scalar.getParentBlock() == user->getBlock();
  }))
    user = user->getParentOp();
  OpBuilder::InsertionGuard guard(b);
  b.setInsertionPoint(user);
  if (scalars.size() == columns && llvm::all_equal(scalars))
    return known[key] = spread(scalars.front());
  if (!comesFromProduct(scalars))
    return known[key] = exchange(scalars);
  IfOp branch = getConvergedBranch(scalars);
  return known[key] = branch ? passThrough(branch, scalars)
                             : applyElementwise(scalars, user);
}
