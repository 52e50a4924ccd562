// Sums float atomics across a subgroup whose lanes add to the same place.
//
// The gradient of a shared parameter is such an atomic, and a device serializes
// atomics on one address. The compiler seldom knows whether lanes share an
// address, so the code tests for it:
//
//     if WaveActiveAllEqual(index) { x = WaveActiveSum(x); leads = first lane }
//     if leads && x != 0 { atomic add buffer[index], x }
//
// One lane then adds for the others. That is unobservable if the entry point
// never reads the buffer. In a fragment shader the lane might be a helper,
// whose writes are dropped, so only compute shaders are changed.

#include "AlignLoop.h"
#include "ShaderDialect/Dialect/CallGraph.h"
#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/ResourceOps.h"
#include "ShaderDialect/Transforms/Optimize/Effects.h"
#include "ShaderDialect/Transforms/Optimize/Passes.h"
#include "ShaderDialect/Transforms/Optimize/ValueNames.h"

namespace mlir::slangir {
#define GEN_PASS_DEF_REDUCEATOMICSPASS
#include "ShaderDialect/Transforms/Optimize/Passes.h.inc"
} // namespace mlir::slangir

using namespace mlir;
using namespace mlir::slangir;

/// Values that are summed together share the work of finding the active lanes.
static constexpr size_t valuesPerSum = 4;

namespace {

/// A place in a buffer. Lanes with equal keys have the same address.
struct Address {
  StringAttr buffer;
  SmallVector<Value, 2> keys;
};

/// Neighbouring atomics with the same keys.
struct Batch {
  SmallVector<Value, 2> keys;
  SmallVector<AtomicOp> atomics;
};

} // namespace

//===----------------------------------------------------------------------===//
// Addresses
//===----------------------------------------------------------------------===//

/// Strips constant offsets and scales from `index`, so that `4 * (first + 1)`
/// and `4 * first` have the same key.
static Value getKey(Value index) {
  Operation *op = index.getDefiningOp();
  if (isa_and_present<CastOp>(op) && op->getOperand(0).getType().isInteger(32))
    return getKey(op->getOperand(0));
  if (!op || op->getNumOperands() != 2 || !getConstant(op->getOperand(1)))
    return index;
  if (isa<AddOp, SubOp, MulOp, ShlOp>(op))
    return getKey(op->getOperand(0));
  // A byte offset is divided to give an element's index.
  auto scaled = op->getOperand(0).getDefiningOp<MulOp>();
  bool isWhole = scaled && getConstantInteger(scaled.getRhs()) == 4;
  return isWhole && isa<ShrOp, DivOp>(op) ? getKey(scaled) : index;
}

/// The address of `ref`, whose buffer is null if it is in none.
static Address getAddress(Value ref) {
  Address address;
  Operation *op = ref.getDefiningOp();
  for (; isa_and_present<AccessOp, BufferRefOp, LoadOp>(op);
       op = op->getOperand(0).getDefiningOp())
    for (Value index : op->getOperands().drop_front())
      if (!getConstant(index))
        address.keys.push_back(getKey(index));
  auto global = dyn_cast_if_present<GlobalRefOp>(op);
  if (global && getAddressSpace(ref) == AddressSpace::Storage)
    address.buffer = global.getGlobalAttr().getAttr();
  return address;
}

static bool isAccumulation(Operation *op) {
  auto atomic = dyn_cast<AtomicOp>(op);
  return atomic && atomic.getKind() == AtomicKind::Add &&
         atomic.getType().isF32() && atomic->use_empty();
}

//===----------------------------------------------------------------------===//
// Rewriting
//===----------------------------------------------------------------------===//

static Value callIntrinsic(OpBuilder &builder, Location loc, Type type,
                           Intrinsic::ID intrinsic, ValueRange inputs) {
  return IntrinsicOp::create(builder, loc, type, intrinsic, inputs)
      .getResult(0);
}

/// The subgroup's sum of each of `values`, then whether this is the first lane.
static SmallVector<Value> sumAcrossLanes(OpBuilder &builder, Location loc,
                                         ArrayRef<Value> values) {
  SmallVector<Value> sums;
  while (values.size() > 1) {
    ArrayRef<Value> some = values.take_front(valuesPerSum);
    values = values.drop_front(some.size());
    Type type = VecType::get(builder.getF32Type(), std::ssize(some));
    Value packed = ConstructOp::create(builder, loc, type, some);
    Value sum =
        callIntrinsic(builder, loc, type, Intrinsic::WaveActiveSum, packed);
    for (int64_t index : llvm::seq<int64_t>(std::ssize(some)))
      sums.push_back(ExtractOp::create(builder, loc, sum, PathStep(index)));
  }
  for (Value value : values)
    sums.push_back(callIntrinsic(builder, loc, value.getType(),
                                 Intrinsic::WaveActiveSum, value));
  sums.push_back(callIntrinsic(builder, loc, builder.getI1Type(),
                               Intrinsic::WaveIsFirstLane, {}));
  return sums;
}

/// Does `sumAcrossLanes` if all lanes have equal `keys`. Otherwise each lane
/// keeps its own values and adds them itself.
static SmallVector<Value> sumIfShared(OpBuilder &builder, Location loc,
                                      ArrayRef<Value> keys,
                                      SmallVector<Value> values) {
  Type boolean = builder.getI1Type();
  Value shared;
  for (Value key : keys) {
    Value equal = callIntrinsic(builder, loc, boolean,
                                Intrinsic::WaveActiveAllEqual, key);
    shared = shared ? AndOp::create(builder, loc, shared, equal) : equal;
  }
  if (!shared)
    return sumAcrossLanes(builder, loc, values);

  values.push_back(createInteger(builder, loc, boolean, 1));
  auto branch =
      IfOp::create(builder, loc, TypeRange(ValueRange(values)), shared);
  auto arm = OpBuilder::atBlockEnd(branch.getThenBlock());
  YieldOp::create(arm, loc,
                  sumAcrossLanes(arm, loc, ArrayRef(values).drop_back()));
  arm.setInsertionPointToEnd(branch.getElseBlock());
  YieldOp::create(arm, loc, values);
  return branch.getResults();
}

static void reduce(const Batch &batch) {
  OpBuilder builder(batch.atomics.back()->getNextNode());
  Location loc = withoutValueNames(batch.atomics.back()->getLoc());
  SmallVector<Value> sums = sumIfShared(
      builder, loc, batch.keys,
      llvm::map_to_vector(batch.atomics, [](AtomicOp atomic) -> Value {
        return atomic.getInputs().front();
      }));
  Value leads = sums.pop_back_val();
  Value zero = createZero(builder, loc, builder.getF32Type());
  for (auto [atomic, sum] : llvm::zip(batch.atomics, sums)) {
    Value matters =
        CompareOp::create(builder, loc, Predicate::NotEqual, sum, zero);
    OpBuilder::InsertionGuard outside(builder);
    createGuard(builder, loc, AndOp::create(builder, loc, leads, matters));
    atomic->moveBefore(YieldOp::create(builder, loc));
    atomic->setOperand(1, sum);
  }
}

//===----------------------------------------------------------------------===//
// The module
//===----------------------------------------------------------------------===//

namespace {

class AtomicReducer {
public:
  explicit AtomicReducer(ModuleOp module)
      : module(module), symbols(module), effects(symbols) {}
  LogicalResult run();

private:
  Attribute getMemory(StringAttr buffer) const;
  void excludeObserved(ArrayRef<FuncOp> functions, bool isCompute);
  /// Returns whether `block` holds or calls a candidate.
  bool findBatches(Block &block);

  ModuleOp module;
  SymbolTable symbols;
  EffectAnalysis effects;
  DenseSet<Operation *> candidates;
  /// The functions, and the loops, that hold or call a candidate.
  DenseSet<Operation *> accumulating;
  SmallVector<LoopOp> loops;
  SmallVector<Batch> batches;
};

} // namespace

/// A key for the memory of `buffer`. Buffers that may alias have the same key.
Attribute AtomicReducer::getMemory(StringAttr buffer) const {
  if (symbols.lookup<GlobalOp>(buffer)
          .getDecorations()
          .getResource()
          .getAliased())
    return UnitAttr::get(buffer.getContext());
  return buffer;
}

/// Drops the candidates for which one entry point, made of `functions`, could
/// observe that lanes were summed.
void AtomicReducer::excludeObserved(ArrayRef<FuncOp> functions,
                                    bool isCompute) {
  DenseSet<Attribute> observed;
  SmallVector<std::pair<Operation *, Attribute>> accumulations;
  for (FuncOp function : functions)
    function.walk([&](Operation *op) {
      if (!isa<LoadOp, StoreOp, AtomicOp>(op))
        return;
      StringAttr buffer = getAddress(op->getOperand(isa<StoreOp>(op))).buffer;
      if (buffer && isAccumulation(op))
        accumulations.emplace_back(op, getMemory(buffer));
      else if (buffer)
        observed.insert(getMemory(buffer));
    });
  for (auto [atomic, memory] : accumulations)
    if (!isCompute || observed.contains(memory))
      candidates.erase(atomic);
}

bool AtomicReducer::findBatches(Block &block) {
  bool found = false;
  bool isOpen = false;
  for (Operation &op : block) {
    for (Region &region : op.getRegions()) {
      if (!findBatches(region.front()))
        continue;
      found = true;
      if (auto loop = dyn_cast<LoopOp>(op))
        loops.push_back(loop);
    }
    if (auto call = dyn_cast<CallOp>(op))
      found |= accumulating.contains(effects.getCallee(call));
    if (!candidates.contains(&op)) {
      isOpen &= op.getNumRegions() == 0 && effects.getOwnEffects(&op).isPure();
      continue;
    }
    auto keys = getAddress(op.getOperand(0)).keys;
    if (!isOpen || batches.back().keys != keys ||
        batches.back().atomics.size() == 4 * valuesPerSum)
      batches.push_back({keys, {}});
    batches.back().atomics.push_back(cast<AtomicOp>(op));
    found = isOpen = true;
  }
  return found;
}

LogicalResult AtomicReducer::run() {
  module.walk([&](AtomicOp atomic) {
    auto [buffer, keys] = getAddress(atomic.getRef());
    if (buffer && isAccumulation(atomic) && llvm::all_of(keys, [](Value key) {
          return key.getType().isInteger(32);
        }))
      candidates.insert(atomic);
  });
  if (candidates.empty())
    return success();

  SetVector<FuncOp> reached;
  for (FuncOp function : module.getOps<FuncOp>()) {
    if (!function.isRoot())
      continue;
    CallGraph graph(function.getOperation(), symbols);
    if (failed(graph.verifyAcyclic()))
      return failure();
    SmallVector<FuncOp> functions = graph.getDefinitions();
    excludeObserved(functions,
                    function.getStage() &&
                        getStageInfo(*function.getStage()).hasWorkgroup);
    reached.insert_range(functions);
  }
  for (FuncOp function : reached)
    if (findBatches(function.front()))
      accumulating.insert(function);
  // Outer loops come first, before the inner ones gain subgroup operations.
  for (LoopOp loop : llvm::reverse(loops))
    alignCountdown(loop, effects);
  llvm::for_each(batches, reduce);
  return success();
}

namespace {
struct ReduceAtomics : slangir::impl::ReduceAtomicsPassBase<ReduceAtomics> {
  void runOnOperation() override {
    if (failed(AtomicReducer(getOperation()).run()))
      signalPassFailure();
  }
};
} // namespace
